//! Large jobs stay within 300 MB.
#![cfg(target_os = "linux")]

use crate::program::{Folder, ask};

const MOST_KILOBYTES: u64 = 300_000_000 / 1024;

/// Runs lines that give one answer, and checks the most memory that the program has had.
#[track_caller]
fn answer_within_the_limit(lines: &str) -> String {
    let folder = Folder::with_world();
    let mut editor = folder.start("edit w");
    let answer = ask(&mut editor, lines);
    assert_eq!(ask(&mut editor, "save"), r#"{"saved":true}"#);
    let status = std::fs::read_to_string(format!("/proc/{}/status", editor.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    assert!(peak.trim().parse::<u64>().unwrap() < MOST_KILOBYTES, "{peak} kB");
    assert!(editor.wait().unwrap().success());
    answer
}

#[test]
fn the_largest_stack() {
    let answer = answer_within_the_limit(
        "fill 1 1 1 512 512 512 stone\nstack 1 1 1 512 512 512 west\ncount -511 1 1 0 512 512",
    );
    assert!(answer.starts_with(r#"{"blocks":134217728,"#), "{answer}");
}

#[test]
fn the_widest_fill() {
    let answer = answer_within_the_limit("fill 0 0 0 5790 0 5790 stone\nundo\nredo\ncount 0 0 0 5790 1 5790");
    assert!(answer.starts_with(r#"{"blocks":33535681,"#), "{answer}");
}

#[test]
fn an_export_of_too_many_triangles_is_refused_before_they_are_made() {
    let folder = Folder::with_world();
    folder.feed("edit w", "fill 0 0 0 199 199 199 stone chamfer").text();
    for file in ["a.glb", "a.obj", "a.stl"] {
        let mut capped = std::process::Command::new("sh");
        capped.args([
            "-c",
            &format!(
                r#"ulimit -d {MOST_KILOBYTES}; exec "$0" export w {file} --from 0,0,0 --to 199,199,199"#
            ),
        ]);
        capped.arg(env!("CARGO_BIN_EXE_tetravox")).current_dir(folder.path(""));
        let output = capped.output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("too large"), "{output:?}");
    }
}
