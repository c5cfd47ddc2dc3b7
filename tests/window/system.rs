//! What the game runs on. `scripts/try-wayland` and `scripts/try-windows` choose another than X11.

use std::ffi::OsString;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::desk::eventually;

const SWAY_SETTINGS: &str = "output * resolution 1280x720\ndefault_border none\nxwayland disable\n";
/// sway refuses to run as root.
const NOBODY: u32 = 65_534;

pub(crate) enum System {
    X11,
    /// sway, in a window of the display, and its socket.
    Wayland(Child, PathBuf),
    /// The Windows program, under Wine.
    Wine(OsString),
}

impl System {
    pub(crate) fn start(display: &str, home: &Path) -> Self {
        match std::env::var_os("TETRAVOX_WINDOWS_PROGRAM") {
            Some(program) => Self::Wine(program),
            None if std::env::var_os("TETRAVOX_WAYLAND").is_some() => Self::start_sway(display, home),
            None => Self::X11,
        }
    }

    fn start_sway(display: &str, home: &Path) -> Self {
        let (folder, mut sway) = (home.join("sway"), Command::new("sway"));
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("config"), SWAY_SETTINGS).unwrap();
        if rustix::process::geteuid().is_root() {
            std::fs::set_permissions(home, PermissionsExt::from_mode(0o755)).unwrap();
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        sway.arg("--config").arg(folder.join("config")).env("XDG_RUNTIME_DIR", &folder).stderr(Stdio::null());
        sway.envs([("DISPLAY", display), ("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")]);
        let (sway, socket) =
            (sway.spawn().expect("scripts/try-wayland installs sway"), folder.join("wayland-1"));
        eventually("sway's socket", || socket.exists().then_some(()));
        Self::Wayland(sway, socket)
    }

    pub(crate) fn program(&self) -> &str {
        if matches!(self, Self::Wine(_)) { "wine" } else { env!("CARGO_BIN_EXE_tetravox") }
    }

    pub(crate) fn first_argument(&self) -> Option<&OsString> {
        if let Self::Wine(program) = self { Some(program) } else { None }
    }

    pub(crate) fn wayland_socket(&self) -> Option<&Path> {
        if let Self::Wayland(_, socket) = self { Some(socket) } else { None }
    }

    /// A pattern for the title of the X11 window that takes the input, and how many matches come before it.
    pub(crate) fn window_search(&self) -> (&str, usize) {
        // sway's has no title, like the root window.
        if matches!(self, Self::Wayland(..)) { ("^$", 1) } else { ("^Tetravox", 0) }
    }

    pub(crate) fn process(&mut self) -> Option<&mut Child> {
        if let Self::Wayland(sway, _) = self { Some(sway) } else { None }
    }
}
