use tetravox::edit::Family;
use tetravox::prelude::*;

use crate::desk::{Desk, built, eventually, eye, player};

const FLAT: &str = "play w.tvx --preset flat --view-distance 32";

/// A game that has loaded and has the mouse, with the eye over the middle of a cell.
fn playing() -> Desk {
    let mut desk = Desk::new();
    desk.start(FLAT);
    desk.saved("w.tvx", "the first frames", eye);
    desk.send("click 1");
    desk
}

#[test]
#[ignore = "needs a display"]
fn a_player_flies_looks_places_turns_picks_and_removes() {
    let desk = playing();
    let start = desk.saved("w.tvx", "the player", eye);
    desk.send("keydown w keydown space");
    desk.saved("w.tvx", "flying north and up", |world| {
        eye(world).filter(|eye| eye.z < start.z - 1.0 && eye.y > start.y + 1.0)
    });
    desk.send("keyup w keyup space mousemove_relative 0 450 mousemove_relative 0 450");
    desk.saved("w.tvx", "looking down", |world| {
        player(world)?["pitch"].as_f64().filter(|&pitch| pitch < -1.5)
    });
    desk.console("tp 2.5 6 -3.5");

    desk.send("key 2 click 3");
    let (cell, slope) = desk.saved("w.tvx", "a placed block", |world| built(world).pop());
    assert_eq!((cell, Family::of(slope.shape())), (CellPos::new(2, 0, -4), Some(Family::Slope)));
    desk.send("key 9 click 2 click 1");
    desk.saved("w.tvx", "its removal", |world| built(world).is_empty().then_some(()));

    // The same by keys alone, with the slope that was picked.
    desk.send("key f e");
    let (_, flipped) = desk.saved("w.tvx", "a flipped block", |world| built(world).pop());
    assert_eq!(flipped, slope.transformed(Symmetry::mirror(Axis::Y)));
    desk.send("key q z z z");
    desk.saved("w.tvx", "undoing", |world| (built(world) == [(cell, slope)]).then_some(()));
}

#[test]
#[ignore = "needs a display"]
fn drawing_goes_on_after_resizing_and_minimising() {
    let desk = playing();
    let window = &desk.window;
    desk.send(&format!("windowsize {window} 1 1 sleep 0.5 windowunmap --sync {window} sleep 0.5"));
    desk.send(&format!(
        "windowmap --sync {window} windowsize --sync {window} 500 333 windowfocus --sync {window} key F2"
    ));
    let size = eventually("a screenshot", || {
        let bytes = std::fs::read(desk.path("data/tetravox/pictures/tetravox.png")).ok()?;
        let image = tetravox::materials::Image::decode(&tetravox::chunk::Texture::from_png(bytes)).ok()?;
        Some([image.width(), image.height()])
    });
    assert_eq!(size, [500, 333]);
}

#[test]
#[ignore = "needs a display"]
fn a_menu_releases_held_keys_and_a_signal_saves_the_place_to_come_back_to() {
    let mut desk = playing();
    desk.send("keydown w key Escape Escape");
    desk.console("tp 5 7 -9");
    desk.send("key 4");
    desk.saved("w.tvx", "the slot", |world| (player(world)?["slot"] == 3).then_some(()));
    desk.send("keyup w");
    assert!(desk.signal("TERM").success());
    assert_eq!(desk.saved("w.tvx", "the place", eye), DVec3::new(5.0, 7.0, -9.0));

    desk.start(FLAT);
    desk.send("key bracketright");
    desk.saved("w.tvx", "the next slot", |world| (player(world)?["slot"] == 4).then_some(()));
    assert!(desk.signal("INT").success());
    assert_eq!(desk.saved("w.tvx", "the place", eye), DVec3::new(5.0, 7.0, -9.0));
}

#[test]
#[ignore = "needs a display"]
fn keys_stay_in_place_on_a_french_keyboard_and_lost_focus_releases_them() {
    let desk = playing();
    let window = &desk.window;
    desk.use_layout("fr");
    // The key above S, which is Z here.
    desk.send("keydown 25");
    desk.saved("w.tvx", "flying north", |world| eye(world).filter(|eye| eye.z < -1.0));
    desk.send(&format!("windowunmap --sync {window} keyup 25 windowmap --sync {window}"));
    desk.send(&format!("windowfocus --sync {window}"));

    // The keys 2 and 3. A player who is still flying never has the same place in two saves.
    let mut places = [(11, 1), (12, 2)].into_iter().cycle().map(|(key, slot)| {
        desk.send(&format!("key {key}"));
        desk.saved("w.tvx", "the slot", |world| eye(world).filter(|_| player(world).unwrap()["slot"] == slot))
    });
    eventually("standing still", || (places.next() == places.next()).then_some(()));
}

#[test]
#[ignore = "needs a display"]
fn without_an_adapter_play_says_how_to_get_one() {
    let output = Desk::new().program(FLAT).env("WGPU_BACKEND", "metal").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("mesa-vulkan-drivers"), "{output:?}");
}
