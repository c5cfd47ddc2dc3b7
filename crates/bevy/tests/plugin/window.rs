//! The playground, played in a real window under Xvfb.

use std::io::{BufRead, BufReader};

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bevy::math::Vec2;
use bevy_tetravox::prelude::*;
use tempfile::TempDir;

use crate::app::TIMEOUT;

const WIDTH: usize = 480;
const HEIGHT: usize = 270;

struct Playground {
    folder: TempDir,
    display: String,
    /// The game, and Xvfb.
    processes: [Child; 2],
}

#[track_caller]
fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    while Instant::now() < deadline {
        match answer() {
            Some(answer) => return answer,
            None => std::thread::sleep(Duration::from_millis(100)),
        }
    }
    panic!("waited in vain for {what}");
}

impl Playground {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                &format!("{WIDTH}x{HEIGHT}x24"),
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("scripts/try-bevy installs Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let program = std::env::current_exe().unwrap().with_file_name("../examples/playground");
        let game = Command::new(program)
            .args(["world.tvx", "48"])
            .current_dir(&folder)
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", (WIDTH as f32 / 1280.0).to_string())
            .spawn()
            .expect("cargo builds the examples unless it is told which test to run");
        Self { folder, display, processes: [game, server] }
    }

    /// Runs xdotool commands, and says whether that has worked.
    fn send(&self, commands: &str) -> bool {
        Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .status()
            .unwrap()
            .success()
    }

    /// The middle of the pixels of some colour, if there are at least so many.
    fn find(&self, least: usize, has_color: impl Fn([i32; 3]) -> bool) -> Option<Vec2> {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 4 * WIDTH * HEIGHT..].as_chunks().0.iter().enumerate();
        let found =
            pixels.filter(|&(_, &[blue, green, red, _])| has_color([red, green, blue].map(i32::from)));
        let places = Vec::from_iter(found.map(|(at, _)| Vec2::new((at % WIDTH) as f32, (at / WIDTH) as f32)));
        (places.len() >= least).then(|| places.iter().sum::<Vec2>() / places.len() as f32)
    }

    /// Where the saved world has a block of a material.
    fn saved(&self, name: &str) -> Option<CellPos> {
        let path = self.folder.path().join("world.tvx");
        let edited = tetravox::store::info(&path).ok()?.bounds?;
        let (world, _) = tetravox::store::open_read_only(path).ok()?;
        let mut blocks = world.blocks(edited).ok()?;
        blocks.find(|(_, block)| world.materials().name(block.material()) == name).map(|(cell, _)| cell)
    }
}

impl Drop for Playground {
    fn drop(&mut self) {
        self.processes.iter_mut().for_each(|process| drop(process.kill().and_then(|()| process.wait())));
    }
}

#[test]
fn one_walks_builds_and_rolls_a_ball_in_the_playground() {
    let game = Playground::start();
    let is_grass = |[red, green, blue]: [i32; 3]| green > red + 10 && green > blue + 25;
    let is_sky = |[red, green, blue]: [i32; 3]| blue > green && green > red && red > 120;
    let is_brick = |[red, green, blue]: [i32; 3]| red > green + 25 && green >= blue;
    let is_ball =
        |[red, green, blue]: [i32; 3]| red > green + 60 && blue > green + 60 && (red - blue).abs() < 20;
    let grass = eventually("the meadow", || game.find(WIDTH * HEIGHT / 5, is_grass));
    assert!(game.find(WIDTH * HEIGHT / 10, is_sky).unwrap().y < grass.y);
    assert!(game.send("search --onlyvisible --name Click windowfocus --sync mousemove 240 135 click 1"));

    assert!(game.find(200, is_ball).is_none() && game.send("key e"));
    let thrown = eventually("the ball", || game.find(200, is_ball));
    eventually("its roll", || game.find(4, is_ball).filter(|rolled| rolled.distance(thrown) > 20.0));

    assert!(game.send("mousemove_relative 0 100"));
    eventually("the look down", || game.find(WIDTH * HEIGHT * 3 / 5, is_grass));
    assert!(game.find(1000, is_brick).is_none() && game.send("click 3"));
    eventually("the bricks", || game.find(1000, is_brick));
    let brick = eventually("the saved bricks", || game.saved("brick"));

    assert!(game.send("keydown a"));
    eventually("the walk", || game.find(100, is_brick).is_none().then_some(()));
    assert!(game.send("keyup a key 6"));
    let lamp = eventually("the saved lamp", || game.send("click 3 sleep 1").then(|| game.saved("lamp"))?);
    assert!(lamp.z > brick.z + 1, "{brick} {lamp}");
}
