//! Runs a transcript in a folder of its own. The top of `transcript.txt` explains the marks.

use std::fs::{self, File};

use serde_json::Value;

use crate::folder::Folder;
use crate::subset;

struct Line<'a> {
    number: usize,
    mark: &'a str,
    text: &'a str,
}

pub fn replay(transcript: &str) {
    let lines = transcript.lines().zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let lines = Vec::from_iter(lines.map(|(line, number)| {
        let (mark, text) = line.split_once(' ').unwrap_or((line, ""));
        Line { number, mark, text }
    }));
    assert!(!lines.is_empty());
    let folder = Folder::new();
    for run in lines.chunk_by(|_, next| next.mark != "$") {
        replay_run(&folder, &run[0], &run[1..]);
    }
}

fn replay_run(folder: &Folder, command: &Line, lines: &[Line]) {
    let marked = |mark| lines.iter().filter(move |line| line.mark == mark);
    let input = folder.path("standard-input");
    fs::write(&input, String::from_iter(marked("<").map(|line| format!("{}\n", line.text)))).unwrap();
    let arguments = command.text.strip_prefix("tetravox").unwrap();
    let output = folder.program(arguments).stdin(File::open(input).unwrap()).output().unwrap();

    let place = format!("line {}, `{}`", command.number, command.text);
    let status = marked("exit").next().expect(&place).text.parse().ok();
    assert_eq!(output.status.code(), status, "{place}: {}", String::from_utf8_lossy(&output.stderr));
    for file in marked("file") {
        assert!(
            fs::metadata(folder.path(file.text)).is_ok_and(|file| file.len() > 0),
            "{place}: {}",
            file.text
        );
    }
    compare_output(&place, lines, &String::from_utf8(output.stdout).unwrap());
}

fn compare_output(place: &str, lines: &[Line], output: &str) {
    let mut left = Vec::from_iter(output.lines());
    let mut may_say_more = false;
    for group in lines.chunk_by(|line, next| line.mark == next.mark) {
        for (done, line) in group.iter().enumerate() {
            let reach = match line.mark {
                ">" => 1,
                "~" => group.len() - done,
                "+" => left.len(),
                "*" => {
                    assert!(!left.is_empty(), "{place}: it printed nothing");
                    may_say_more = true;
                    continue;
                }
                "<" | "exit" | "file" => continue,
                mark => panic!("line {}: there is no mark {mark:?}", line.number),
            };
            may_say_more |= line.mark == "+";
            let recorded: Value = serde_json::from_str(line.text).unwrap();
            let fits =
                |text: &&str| serde_json::from_str(text).is_ok_and(|found| subset::holds(&recorded, &found));
            let Some(found) = left.iter().take(reach).position(fits) else {
                panic!("{place}: line {} has {recorded}, but next came {:?}", line.number, left.first());
            };
            left.remove(found);
        }
    }
    assert!(may_say_more || left.is_empty(), "{place}: it also printed {left:?}");
}
