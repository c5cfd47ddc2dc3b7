use serde_json::Value;
use tetravox::prelude::*;

use crate::desk::{Desk, built, eye, player};

const WORLD: &str = "w.tvx";
const FLAT: &str = "play w.tvx --preset flat --view-distance 48";
const SETTINGS_PAGE: [f64; 2] = [676.0, 152.0];
const TIME_PASSES: [f64; 2] = [750.0, 549.0];
const WORLD_LIVES: [f64; 2] = [850.0, 549.0];

/// Builds a full tank, and gives its blocks.
fn build_tank(desk: &Desk) -> Vec<(CellPos, Block)> {
    desk.console("walls 0 0 -8 4 1 -4 brick");
    desk.console("fill 1 0 -7 3 1 -5 water");
    desk.saved(WORLD, "the tank", |world| Some(built(world)).filter(|blocks| blocks.len() == 50))
}

fn has_leaked(world: &World) -> bool {
    world.read_block([6, 0, -6]).unwrap().liquid_height() > 0.0
}

fn data(world: &World, key: &str) -> Option<Value> {
    serde_json::from_slice(&world.data(key).ok()??).ok()
}

/// The kinds of the saved animals.
fn animals(world: &World) -> Vec<Value> {
    let keys = world.data_keys("tetravox.entity.").unwrap();
    keys.iter().filter_map(|key| Some(data(world, key)?["data"]["sandbox.animal"]["kind"].take())).collect()
}

/// Plays for two seconds, and gives the hour of a save after that.
fn play_a_while(desk: &Desk, slot: usize) -> f64 {
    desk.send(&format!("sleep 2 key {slot}"));
    desk.saved(WORLD, "the slot", |world| {
        player(world).filter(|player| player["slot"] == slot - 1)?["hour"].as_f64()
    })
}

fn switch(desk: &Desk, checkbox: [f64; 2]) {
    desk.send("key Escape");
    desk.let_appear();
    desk.click(SETTINGS_PAGE);
    desk.let_appear();
    desk.click(checkbox);
    desk.let_appear();
    desk.send("key Escape");
}

#[test]
#[ignore = "needs a display"]
fn a_new_world_has_floods_that_undo_takes_back_animals_and_a_day_that_stays_stopped() {
    let mut desk = Desk::new();
    desk.start(FLAT);
    desk.saved(WORLD, "the first frames", eye);
    let tank = build_tank(&desk);
    desk.console("set 4 0 -6 air");
    desk.saved(WORLD, "the flood", |world| has_leaked(world).then_some(()));
    desk.send("key z");
    desk.saved(WORLD, "the tank as it was", |world| (built(world) == tank).then_some(()));
    desk.saved(WORLD, "every kind of animal", |world| {
        let kinds = animals(world);
        ["sheep", "deer", "rabbit", "bird"].iter().all(|&kind| kinds.contains(&kind.into())).then_some(())
    });

    assert!(play_a_while(&desk, 2) < play_a_while(&desk, 3));
    switch(&desk, TIME_PASSES);
    let stopped = play_a_while(&desk, 4);
    assert!(desk.signal("TERM").success());
    desk.start(FLAT);
    assert_eq!(play_a_while(&desk, 5), stopped);
}

#[test]
#[ignore = "needs a display"]
fn an_old_world_stays_still_until_it_is_switched_on() {
    let mut desk = Desk::new();
    tetravox::store::create(desk.path(WORLD), Flat::new()).unwrap();
    desk.start(FLAT);
    desk.saved(WORLD, "the first frames", eye);
    build_tank(&desk);
    desk.console("tick 1");
    desk.console("set 4 0 -6 air");
    play_a_while(&desk, 2);
    let still = desk.saved(WORLD, "the world", |world| Some((built(world).len(), animals(world).len())));
    assert_eq!(still, (49, 0));

    switch(&desk, WORLD_LIVES);
    desk.saved(WORLD, "the flood and animals", |world| {
        (has_leaked(world) && !animals(world).is_empty()).then_some(())
    });
    switch(&desk, WORLD_LIVES);
    desk.saved(WORLD, "a still world without animals", |world| {
        (data(world, "sandbox.rules")?["lives"] == false && animals(world).is_empty()).then_some(())
    });
}
