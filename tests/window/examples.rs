//! The examples, as `cargo test` builds them when no target is named.

use std::path::{Path, PathBuf};

use tetravox::chunk::Texture;
use tetravox::materials::Image;

use crate::desk::{Desk, eventually};

type Color = [i32; 3];
/// Something to be seen, the fewest pixels that it has, and its colours.
type Kind = (&'static str, usize, fn(Color) -> bool);

pub(crate) fn example_path(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_BIN_EXE_tetravox")).with_file_name("examples").join(name);
    assert!(path.exists(), "run tests/run, which builds the example {name} first");
    path
}

/// Starts an example, and waits until its window has at least so many pixels of each kind.
fn shows(name: &str, kinds: &[Kind]) {
    let mut desk = Desk::new();
    desk.launch(desk.command(example_path(name)));
    for &(what, pixels, is_of_kind) in kinds {
        let count = || desk.screen().into_iter().filter(|pixel| is_of_kind(pixel.map(i32::from))).count();
        eventually(what, || (count() >= pixels).then_some(()));
    }
}

fn is_sky([red, green, blue]: Color) -> bool {
    blue > 200 && blue > green && green > red + 15
}

#[test]
#[ignore = "needs Xvfb"]
fn hello_shows_grass_sky_and_a_brick() {
    let is_grass = |[red, green, blue]: Color| green > red && green > blue + 30;
    let is_brick = |[red, green, blue]: Color| red > green + 40 && red > blue + 40;
    shows("hello", &[("sky", 20_000, is_sky), ("grass", 40_000, is_grass), ("a brick", 300, is_brick)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn custom_terrain_shows_red_dunes() {
    shows("custom_terrain", &[("sky", 20_000, is_sky), ("sand", 40_000, |[red, green, _]| red > green + 50)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn custom_shader_shows_lava_a_flag_and_sonar_rings() {
    let is_flame = |[red, green, blue]: Color| red > 240 && green > 200 && blue < 90;
    let is_flag = |[red, green, blue]: Color| blue > 120 && red < 50 && green < 90;
    let is_ring = |[red, green, blue]: Color| red < 20 && green > 230 && blue > 240;
    shows("custom_shader", &[("lava", 300, is_flame), ("a flag", 300, is_flag), ("rings", 1000, is_ring)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn headless_takes_the_two_coins_on_its_way() {
    let output = Desk::new().command(example_path("headless")).env_remove("DISPLAY").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "score: 6, coins left: 1\n");
}

#[test]
#[ignore = "needs Xvfb and a graphics adapter"]
fn own_renderer_has_a_pillar_before_its_sheet_and_one_behind() {
    let desk = Desk::new();
    assert!(desk.command(example_path("own_renderer")).output().unwrap().status.success());
    let [front, above] = ["front.png", "above.png"]
        .map(|name| Image::decode(&Texture::from_png(std::fs::read(desk.path(name)).unwrap())).unwrap());
    let is_sheet = |pixel: &[u8; 4]| *pixel == [255, 255, 0, 255];
    let middle_row = &front.pixels()[200 * 640..][..640];
    let stretches =
        middle_row.chunk_by(|a, b| is_sheet(a) == is_sheet(b)).filter(|pixels| is_sheet(&pixels[0]));
    assert_eq!(stretches.count(), 2);
    assert!(above.pixels().iter().any(is_sheet) && above.pixels() != front.pixels());
}

#[test]
fn the_guide_shows_all_of_tag_in_under_100_lines() {
    let (example, guide) =
        (include_str!("../../examples/tag.rs"), include_str!("../../docs/games/multiplayer.md"));
    let code = example.lines().skip(2).flat_map(|line| [line, "\n"]).collect::<String>();
    assert!(guide.replace('\r', "").contains(&code) && example.lines().count() < 100);
}
