//! Running the program in a folder of its own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with a flat world called `w`.
    pub(crate) fn with_world() -> Self {
        let folder = Self::new();
        folder.run("new w --preset flat").text();
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The name and bytes of every file, in order.
    pub(crate) fn files(&self) -> Vec<(String, Vec<u8>)> {
        let names =
            fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut files = Vec::from_iter(names.map(|name| (name.clone(), fs::read(self.path(&name)).unwrap())));
        files.sort();
        files
    }

    /// The materials of cells of the world `w`.
    pub(crate) fn materials_at(&self, cells: &[&str]) -> Vec<Value> {
        let script: String = cells.iter().map(|cell| format!("get {cell}\n")).collect();
        self.feed("edit w", script).json().iter().map(|block| block["material"].clone()).collect()
    }

    /// The program, with three pipes. Whatever it keeps for its user goes into the folder.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tetravox"));
        command
            .current_dir(self.0.path())
            .env("XDG_DATA_HOME", self.path("data"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// The arguments are split at spaces.
    pub(crate) fn start(&self, arguments: &str) -> Child {
        self.command().args(arguments.split_whitespace()).spawn().unwrap()
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.start(arguments);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The program may stop before it has read everything.
            scope.spawn(move || drop(stdin.write_all(input)));
            Run::of(child)
        })
    }
}

/// Gives a running `edit` lines that have one answer in all, and waits for it.
pub(crate) fn ask(editor: &mut Child, lines: &str) -> String {
    writeln!(editor.stdin.as_mut().unwrap(), "{lines}").unwrap();
    BufReader::new(editor.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

impl Run {
    pub(crate) fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub(crate) fn json(self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn fails(&self, status: i32, words: &str) {
        assert!(self.status == Some(status) && self.stderr.contains(words), "wanted {words:?}: {self:?}");
    }
}
