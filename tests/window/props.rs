use tetravox::prelude::*;

use crate::builder::{Builder, WORLD};
use crate::desk::{Desk, eye, player};

/// Takes a piece into the slot at hand by searching the catalogue.
fn hold(desk: &Desk, search: &str) {
    desk.send("key b");
    desk.let_appear();
    desk.send("key slash");
    desk.let_appear();
    desk.enter(search);
    desk.let_appear();
}

#[track_caller]
fn await_prop(desk: &Desk, cell: [i32; 3], name: &str) {
    desk.saved(WORLD, name, |world| {
        let placed = world.read_block(cell).ok()?.prop()?;
        (world.materials().prop_definition(placed.prop()).name == name).then_some(())
    });
}

#[test]
#[ignore = "needs a display"]
fn a_door_is_found_placed_opened_and_walked_through_to_a_sign() {
    let mut desk = Desk::new();
    desk.start(&format!("play {WORLD} --preset flat --view-distance 32"));
    desk.saved(WORLD, "the first frames", eye);
    desk.console("tp 0.5 1.62 2.9");
    desk.send("click 1 key n mousemove_relative 0 130");
    let pitch = desk
        .saved(WORLD, "looking down", |world| player(world)?["pitch"].as_f64().filter(|&pitch| pitch < -0.2));
    let ahead = 1.62 / -pitch.tan();
    desk.console(&format!("tp 0.5 1.62 {}", 0.5 + ahead));
    hold(&desk, "door");
    desk.send("key e");
    await_prop(&desk, [0, 1, 0], "door");
    desk.console("fill -1 0 -4 1 2 -4 brick");

    desk.send("key e keydown w");
    desk.saved(WORLD, "the far side of the door", |world| eye(world).filter(|eye| eye.z < -2.6));
    desk.send("keyup w");
    hold(&desk, "wall sign");
    desk.send("key e");
    desk.let_appear();
    desk.enter("Mind the step");
    await_prop(&desk, [0, 1, -3], "wall_sign:Mind the step");
}

#[test]
#[ignore = "needs a display"]
fn a_selection_is_shrunk_placed_and_updated() {
    let mut builder = Builder::new();
    builder.desk.console("fill 0 0 -11 1 1 -10 brick");
    builder.built("the bricks", Region::new([0, 1, -10], [0, 1, -10]), |blocks| !blocks[0].is_air());
    builder.tool("Select");
    builder.drag([-1.5, 0.0, -7.5], [4.5, 0.0, -16.5]);
    builder.desk.let_appear();
    builder.press([1133.0, 430.0]);
    builder.desk.let_appear();
    builder.desk.enter("my block");
    // Keys take no frame each while the field has the focus, so the click could still land on the panel.
    builder.desk.saved(WORLD, "the prop in hand", |world| player(world)?["hotbar"][8].get("prop").map(drop));
    builder.desk.let_appear();
    builder.click([-3.5, 0.0, -9.5]);
    await_prop(&builder.desk, [-4, 0, -10], "my_block");

    let top = |world: &World| {
        Some(world.read_cast(Ray::new([-3.4, 2.0, -9.4], DVec3::NEG_Y)?, 9.0).ok()??.distance)
    };
    assert_eq!(builder.desk.saved(WORLD, "the copy", top), 1.0);
    builder.desk.console("fill 0 1 -11 1 1 -10 air");
    builder.built("the change", Region::new([0, 1, -10], [0, 1, -10]), |blocks| blocks[0].is_air());
    builder.press([1130.0, 457.0]);
    builder.desk.saved(WORLD, "the copy to follow", |world| top(world).filter(|&distance| distance == 1.5));
}
