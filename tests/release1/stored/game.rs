//! The real game, on a virtual display, with the settings and the world of release 1.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::world::{first_player, player};
use crate::folder::Folder;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends its process when the test does, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

fn start_display() -> (Running, String) {
    let arguments = "-displayfd 1 -screen 0 640x360x24 -nolisten tcp -noreset".split(' ');
    let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let (mut server, mut number) = (Running(server.expect("Xvfb is installed")), String::new());
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_takes_the_settings_without_a_warning_and_takes_up_the_player() {
    let folder = Folder::new();
    let (settings, log) = (folder.path("config/tetravox/settings.toml"), folder.path("log"));
    fs::create_dir_all(settings.parent().unwrap()).unwrap();
    fs::copy(folder.path("settings.toml"), &settings).unwrap();
    let (_server, display) = start_display();
    let mut game = folder.program("play world.tvx");
    game.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", folder.path(""));
    game.env("WINIT_X11_SCALE_FACTOR", "0.5").stderr(File::create(&log).unwrap());
    let mut game = Running(game.spawn().unwrap());

    // The settings bind 0 to the fourth slot. It is pressed until the window is there to take it.
    let (start, messages) = (Instant::now(), || fs::read_to_string(&log).unwrap());
    let saved = loop {
        let press = "search --onlyvisible --name ^Tetravox windowfocus key --window 0 0".split(' ');
        Command::new("xdotool").args(press).env("DISPLAY", &display).output().expect("xdotool is installed");
        std::thread::sleep(Duration::from_millis(300));
        let saved =
            tetravox::store::open_read_only(folder.path("world.tvx")).map(|(world, _)| player(&world));
        if let Some(saved) = saved.ok().filter(|saved| saved["slot"] == 3) {
            break saved;
        }
        let is_running = game.0.try_wait().unwrap().is_none();
        assert!(is_running && start.elapsed() < PATIENCE, "the rebound key did nothing: {}", messages());
    };
    let is_warning = |line: &str| line.starts_with("warning") || line.contains("settings.toml");
    assert!(!messages().lines().any(is_warning), "{}", messages());

    // The game has written the player again from what it understood. Its clock has run on meanwhile.
    let mut expected = first_player();
    let hours = saved["hour"].as_f64().unwrap() - expected["hour"].as_f64().unwrap();
    (expected["slot"], expected["hour"]) = (3.into(), saved["hour"].clone());
    assert!((-0.01..1.0).contains(&hours) && crate::subset::holds(&expected, &saved), "{saved}");
}
