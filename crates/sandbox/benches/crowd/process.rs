//! A server's process, and what the system tells of it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use tetravox::net::Invite;

const PROGRAM: &str = env!("CARGO_BIN_EXE_tetravox");

/// Dropping it kills it.
pub(crate) struct Served {
    pub invite: Invite,
    child: Child,
    _folder: Option<TempDir>,
}

impl Served {
    /// The world that a new player gets: the wilds, living, with the hamlet.
    pub(crate) fn default_world() -> Self {
        let folder = TempDir::new().unwrap();
        let world = folder.path().join("w").display().to_string();
        let hamlet = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/showcase/hamlet.txt");
        for arguments in [&["new", &world, "--preset", "wilds"][..], &["edit", &world, hamlet]] {
            assert!(Command::new(PROGRAM).args(arguments).status().unwrap().success());
        }
        Self::start(&world, Some(folder))
    }

    pub(crate) fn start(world: &str, folder: Option<TempDir>) -> Self {
        let mut command = Command::new(PROGRAM);
        let mut child = command
            .args(["serve", world])
            .env("TETRAVOX_LOG", "error")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { invite: line.parse().unwrap(), child, _folder: folder }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn peak_mebibytes(&self) -> u64 {
        number_after(&format!("/proc/{}/status", self.id()), "VmHWM:", 0) / 1024
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

fn number_after(file: &str, mark: &str, skipped: usize) -> u64 {
    let text = std::fs::read_to_string(file).unwrap();
    text.rsplit_once(mark).unwrap().1.split_whitespace().nth(skipped).unwrap().parse().unwrap()
}

/// In user mode and in the kernel together.
pub(crate) fn processor_seconds(process: u32) -> f64 {
    [11, 12].map(|field| number_after(&format!("/proc/{process}/stat"), ")", field)).iter().sum::<u64>()
        as f64
        / 100.0
}

pub(crate) fn loopback_bytes() -> u64 {
    number_after("/proc/net/dev", "lo:", 0)
}
