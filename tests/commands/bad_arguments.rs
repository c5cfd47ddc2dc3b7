//! Every subcommand with each of its words left out or replaced, and with nowhere to write.

use std::ffi::OsString;
use std::process::{Command, Stdio};

use crate::program::{Folder, Run};

/// Each is sound as it stands. An underscore stands for a space within a word.
const LINES: [&str; 13] = [
    "new Ünï_new --preset hills --seed 1",
    "info my_世界 --json",
    "check my_世界 --repair",
    "edit my_世界 a_script --materials own_things",
    "render my_世界 --out a_b.png --cpu --size 4x4 --view-distance 16 --camera 0,2,0 --look-at 1,0,0 --time 9",
    "import a_build.tvb my_世界 --at 0,0,0 --height 4 --size 4 --material brick --json",
    "export my_世界 a_b.glb --from 0,-1,0 --to 1,0,1",
    "import a_build.tvb my_世界 --heights grey --from 0,0,0 --to 1,1,1 --prop stump",
    "render my_世界 --out a_b.png --cpu --size 4x4 --view-distance 16 --weather rain",
    "copy my_世界 a_copy",
    "shapes slope --json",
    "completions bash",
    "--help",
];
/// These get as far as asking for a display or an adapter.
const GRAPHICAL: [&str; 2] = [
    "play my_世界 --preset flat --seed 1 --view-distance 16 --quality low",
    "bench --size 4x4 --seconds 1 --speed 1 --models 1 --props 1 --scale 1",
];

fn odd_words() -> Vec<OsString> {
    let numbers = ["-1", "0", "nan", "-inf", "99999999999999999999", "4294967295", "4294967295x4294967295"];
    let points = ["nan,nan,nan", "2147483647,-2147483648,0", "1073741824,1073741824,1073741824"];
    let texts = ["", ".", "é 世界\n", "missing/folder.vox", &"long".repeat(100)];
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut words = Vec::from_iter(numbers.iter().chain(&points).chain(&texts).map(OsString::from));
    #[cfg(unix)]
    words.push(std::os::unix::ffi::OsStringExt::from_vec(b"\xff\xfe.obj".to_vec()));
    words
}

fn furnished() -> Folder {
    let folder = Folder::with_world();
    folder.run("export w b.tvb --from 0,-1,0 --to 1,0,1").text();
    std::fs::rename(folder.path("b.tvb"), folder.path("a build.tvb")).unwrap();
    std::fs::rename(folder.path("w"), folder.path("my 世界")).unwrap();
    std::fs::write(folder.path("a script"), "set 0 0 0 jelly\nget 0 0 0").unwrap();
    std::fs::create_dir(folder.path("own things")).unwrap();
    std::fs::write(folder.path("own things/materials.toml"), "[jelly]").unwrap();
    folder
}

fn words(line: &str) -> Vec<OsString> {
    line.split(' ').map(|word| word.replace('_', " ").into()).collect()
}

fn command(folder: &Folder, words: &[OsString]) -> Command {
    let mut command = folder.command();
    command.args(words).env("WGPU_BACKEND", "none").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("XDG_DATA_HOME", folder.path("data")).stdin(Stdio::null());
    command
}

#[track_caller]
fn ends_in_order(mut command: Command) -> Run {
    let run = Run::of(command.spawn().unwrap());
    let is_explained = matches!(run.status, Some(1 | 2)) && run.stderr.contains("error: ");
    assert!(
        (run.status == Some(0) || is_explained) && !run.stderr.contains("panicked"),
        "{command:?}: {run:?}"
    );
    run
}

#[test]
fn paths_may_have_spaces_and_any_letters() {
    let folder = furnished();
    for line in LINES {
        ends_in_order(command(&folder, &words(line))).text();
    }
}

#[test]
fn any_word_left_out_or_replaced_gives_a_result_or_a_message() {
    // Elsewhere there is always a display, and the game would start.
    let graphical = GRAPHICAL.iter().filter(|_| cfg!(target_os = "linux"));
    for sound in LINES.iter().chain(graphical).map(|line| words(line)) {
        let folder = furnished();
        for place in 1..sound.len() {
            let is_flag = sound[place].to_string_lossy().starts_with("--");
            for odd in odd_words().into_iter().filter(|_| !is_flag).map(Some).chain([None]) {
                let mut words = sound.clone();
                words.splice(place..=place, odd);
                ends_in_order(command(&folder, &words));
            }
        }
        ends_in_order(command(&folder, &words("check my_世界"))).text();
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = furnished();
    for line in LINES {
        let mut command = command(&folder, &words(line));
        command.stdout(std::io::pipe().unwrap().1).stderr(std::io::pipe().unwrap().1);
        ends_in_order(command).text();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let folder = furnished();
    for line in
        ["info my_世界", "edit my_世界 a_script --materials own_things", "shapes slope", "completions zsh"]
    {
        let mut command = command(&folder, &words(line));
        command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap());
        ends_in_order(command).fails(1, "No space left");
    }
}

/// Not even root can make a file in `/proc`.
#[test]
#[cfg(target_os = "linux")]
fn an_unwritable_folder_is_named() {
    let folder = furnished();
    let lines = [
        "new /proc/a",
        "import a_build.tvb /proc/a",
        "export my_世界 /proc/a.obj --from 0,-1,0 --to 1,0,1",
        "render --cpu --preset void --size 4x4 --out /proc/a.png",
    ];
    for line in lines {
        ends_in_order(command(&folder, &words(line))).fails(1, "/proc/a");
    }
}
