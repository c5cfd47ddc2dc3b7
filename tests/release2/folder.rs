//! A temporary folder with copies of the files of release 2, so that no test can change the originals.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

macro_rules! files {
    ($($name:literal,)*) => { &[$(($name, include_bytes!(concat!("files/", $name))),)*] };
}

const FILES: &[(&str, &[u8])] = files![
    "build.tvb",
    "materials/materials.toml",
    "materials/props/lamp_board.toml",
    "materials/props/rope.toml",
    "wilds.tvx",
    "world.tvx",
];

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir_all(folder.path("materials/props")).unwrap();
        for (name, bytes) in FILES {
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program, with this folder for its own. The arguments are split at spaces.
    pub fn program(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tetravox"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_CONFIG_HOME", self.path("config"));
        command
    }
}
