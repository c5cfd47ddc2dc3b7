use std::fs;
use std::io::Write;

use crate::program::{Folder, Run, ask};

#[test]
fn edits_print_nothing_and_are_saved_at_the_end() {
    let folder = Folder::with_world();
    let run = folder.feed("edit w", "set -1 0 -1 brick\nfill 1 0 0 2 0 0 glass\nundo\nredo\ntp 1 2 3");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (Some(0), "", ""));
    assert_eq!(folder.materials_at(&["-1 0 -1", "2 0 0"]), ["brick", "glass"]);
    assert_eq!(folder.files().len(), 1);
}

#[test]
fn queries_alone_leave_the_file_as_it_was() {
    let folder = Folder::with_world();
    let before = folder.files();
    assert_eq!(folder.feed("edit w", "get 0 0 0\nlight 0 0 0\nsave").json().len(), 3);
    assert!(folder.files() == before);
}

#[test]
fn a_bad_line_is_named_and_drops_what_came_after_the_last_save() {
    let folder = Folder::with_world();
    let run =
        folder.feed("edit w", "set 0 0 0 brick\r\nsave\r\n\r\nset 1 0 0 brick\r\nset 2 0 0 brik\r\nsave\r\n");
    run.fails(1, "line 5: there is no material \"brik\": did you mean brick?");
    assert_eq!((&*run.stdout, run.stderr.lines().count()), ("{\"saved\":true}\n", 1));
    assert_eq!(folder.materials_at(&["0 0 0", "1 0 0"]), ["brick", "air"]);
}

#[test]
fn a_script_saved_on_windows_runs() {
    let folder = Folder::with_world();
    let text = "\u{feff}# a hut\r\nSET\t0,0,0\tPlanks\r\n";
    fs::write(folder.path("hut.txt"), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)))
        .unwrap();
    folder.run("edit w hut.txt").text();
    assert_eq!(folder.materials_at(&["0 0 0"]), ["planks"]);
    folder.run("edit w shed.txt").fails(1, "shed.txt");
    folder.run("edit w w").fails(1, "line 1: this is not text");
}

#[test]
fn lines_run_as_they_arrive_and_others_see_only_saves() {
    let folder = Folder::with_world();
    let saved_chunks = || folder.run("info w --json").json()[0]["chunks"].clone();
    let mut editor = folder.start("edit w");
    assert!(ask(&mut editor, "set 0 0 0 brick\nget 0 0 0").contains("brick"));
    assert_eq!(saved_chunks(), 0);
    folder.run("edit w").fails(1, "in use by another program");
    folder.run("check w --repair").fails(1, "in use by another program");
    assert_eq!(ask(&mut editor, "save"), "{\"saved\":true}");
    assert_eq!(saved_chunks(), 1);
    folder.run("check w").text();
    Run::of(editor).text();
}

#[test]
fn a_closed_pipe_loses_no_edit() {
    let folder = Folder::with_world();
    let mut editor = folder.start("edit w");
    editor.stdout = None;
    editor
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"blocks 0 -1 0 500 -500 500\nget 0 0 0\nset 0 0 0 brick")
        .unwrap();
    Run::of(editor).text();
    assert_eq!(folder.materials_at(&["0 0 0"]), ["brick"]);
}

#[cfg(unix)]
#[test]
fn an_interruption_drops_what_came_after_the_last_save() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::with_world();
        let mut editor = folder.start("edit w");
        ask(&mut editor, "set 0 0 0 brick\nsave");
        ask(&mut editor, "set 1 0 0 brick\nget 1 0 0");
        kill_process(Pid::from_child(&editor), signal).unwrap();
        // The input ends at once, as it does when Ctrl-C hits a whole pipeline.
        Run::of(editor).fails(1, "interrupted after line 4");
        assert_eq!(folder.files().len(), 1);
        assert_eq!(folder.materials_at(&["0 0 0", "1 0 0"]), ["brick", "air"]);
    }
}

#[test]
fn a_read_only_world_answers_queries_and_refuses_to_save() {
    let folder = Folder::with_world();
    let mut permissions = folder.path("w").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("w"), permissions).unwrap();
    assert_eq!(folder.materials_at(&["0 0 0"]), ["air"]);
    let run = folder.feed("edit w", "set 0 0 0 brick\nsave");
    run.fails(1, "read-only");
    assert_eq!(run.stdout, "");
}

#[cfg(unix)]
#[test]
fn a_save_into_a_file_that_has_been_replaced_is_refused_and_names_the_rescue() {
    let folder = Folder::with_world();
    folder.run("new other --preset void").text();
    let (mut editor, other) = (folder.start("edit w"), fs::read(folder.path("other")).unwrap());
    ask(&mut editor, "set 0 0 0 brick\nsave");
    fs::rename(folder.path("other"), folder.path("w")).unwrap();
    editor.stdin.as_mut().unwrap().write_all(b"set 99 0 0 lamp\nsave").unwrap();
    let run = Run::of(editor);
    run.fails(1, "w-rescued");
    assert!(
        run.stdout.is_empty()
            && !run.stderr.contains("dropped")
            && fs::read(folder.path("w")).unwrap() == other
    );
    fs::rename(folder.path("w-rescued"), folder.path("w")).unwrap();
    assert_eq!(folder.materials_at(&["0 0 0", "99 0 0", "0 -1 0"]), ["brick", "lamp", "grass"]);
}

#[cfg(unix)]
#[test]
fn a_long_command_shows_its_progress_and_an_interruption_cancels_it() {
    use std::io::{BufRead, BufReader, Read};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    folder.run("new w").text();
    let (before, mut editor) = (folder.files(), folder.start("edit w"));
    writeln!(editor.stdin.as_mut().unwrap(), "fill 0 0 0 5790 0 5790 stone").unwrap();
    let (mut messages, mut text) = (BufReader::new(editor.stderr.take().unwrap()), String::new());
    messages.read_line(&mut text).unwrap();
    assert!(text.starts_with("loading") && text.ends_with("%\n"), "{text}");
    kill_process(Pid::from_child(&editor), Signal::INT).unwrap();
    messages.read_to_string(&mut text).unwrap();
    assert!(text.contains("line 1: interrupted") && editor.wait().unwrap().code() == Some(1), "{text}");
    assert!(folder.files() == before);
}
