use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_edit::{ActionError, Plan, Relief, Sweep, highest_flood_level};
use tetravox_world::World;

use crate::kit::{below, build, fill, meadow, named, walls_of_water};

fn around() -> Region {
    Region::new([-40, -12, -40], [40, 8, 40])
}

fn hollow() -> World {
    let mut world = meadow();
    build(&mut world, |world| Relief::Lower(4).plan(world, DVec3::ZERO, 9));
    world
}

fn flood(world: &World, cell: [i32; 3]) -> Result<Plan, ActionError> {
    Plan::flood(world, cell, named(world, "water"))
}

fn volume(world: &World) -> f64 {
    world
        .blocks(around())
        .unwrap()
        .map(|(_, block)| f64::from(block.solid_where(Material::is_liquid).volume()) / 384.0)
        .sum()
}

#[test]
fn a_flood_has_the_volume_of_its_hollow_and_draining_leaves_the_ground_as_it_was() {
    let mut world = hollow();
    let dry = world.read_grid(around()).unwrap();
    let samples = Region::new([-48, 0, -48], [47, 0, 47]).cells();
    let room: f64 =
        samples.map(|at| (-1.0 - below(&world, at.center() / 4.0).unwrap().0).max(0.0) / 16.0).sum();
    build(&mut world, |world| flood(world, [0, -2, 0]));
    assert!((volume(&world) / room - 1.0).abs() < 0.01, "{} for {room}", volume(&world));
    assert_eq!(highest_flood_level(&world, [0, -4, 0]), Some(CellPos::new(0, -1, 0)));
    build(&mut world, |world| flood(world, [0, -1, 0]));
    assert_eq!(walls_of_water(&world, around()), []);
    build(&mut world, |world| Plan::drain(world, [1, 3, 1]));
    assert!(world.read_grid(around()).unwrap() == dry);
    assert!(matches!(Plan::drain(&world, [0, -2, 0]), Err(ActionError::NothingToDrain(_))));
}

#[test]
fn a_basin_of_slanted_walls_holds_and_a_gap_in_it_is_named() {
    let mut world = meadow();
    let corners = [[-9.0, 0.0, 0.0], [1.0, 0.0, -8.0], [9.0, 0.0, 2.0], [0.0, 0.0, 9.0], [-9.0, 0.0, 0.0]];
    build(&mut world, |world| Sweep::wall(corners, 1.0, 3.0).plan(world, named(world, "brick")));
    assert!(flood(&world, [0, 2, 0]).unwrap().blocks().all(|(cell, _)| cell.x.abs() + cell.z.abs() < 13));
    for y in [0, 1] {
        let mut world = world.fork().unwrap();
        fill(&mut world, [2, y, -3], [8, y, -3], "air");
        let Err(ActionError::WouldEscape(leak)) = flood(&world, [-3, 2, 1]) else { panic!("it stays") };
        assert!(leak.center().distance(DVec3::new(5.0, f64::from(y) + 0.5, -2.5)) < 2.0, "{leak}");
    }
}

#[test]
fn a_flood_that_cannot_be_is_refused_with_its_cause() {
    let mut world = hollow();
    assert!(
        matches!(flood(&world, [0, 0, 0]), Err(ActionError::WouldEscape(cell)) if cell.center().length() < 20.0)
    );
    assert!(matches!(flood(&world, [0, -9, 0]), Err(ActionError::NoRoom(_))));
    assert!(matches!(Plan::flood(&world, [0, -2, 0], named(&world, "sand")), Err(ActionError::NotALiquid)));
    fill(&mut world, [0, 20, 0], [300, 20, 0], "water");
    assert!(matches!(Plan::drain(&world, [0, 20, 0]), Err(ActionError::TooMuchToDrain)));
}

#[test]
fn water_follows_ground_that_is_lowered_beside_it() {
    let mut world = hollow();
    build(&mut world, |world| flood(world, [0, -1, 0]));
    let before = volume(&world);
    build(&mut world, |world| Relief::Lower(3).plan(world, DVec3::X * 12.0, 6));
    assert_eq!(walls_of_water(&world, around()), []);
    assert!(
        volume(&world) > before + 50.0
            && world.block([14, -1, 0]) == Some(Block::cube(named(&world, "water")))
    );
}

#[test]
fn a_shore_stays_if_the_water_would_run_out() {
    let mut world = hollow();
    build(&mut world, |world| flood(world, [0, -1, 0]));
    fill(&mut world, [16, -3, -64], [63, -1, 63], "air");
    let before = volume(&world);
    build(&mut world, |world| Relief::Lower(4).plan(world, DVec3::X * 12.0, 7));
    assert_eq!((walls_of_water(&world, around()), volume(&world)), (vec![], before));
    assert!(below(&world, [14.5, 9.0, 0.0]).unwrap().0 < -1.0);
}
