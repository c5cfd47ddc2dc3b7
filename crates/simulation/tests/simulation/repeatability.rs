use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, PlacedProp, Region};
use tetravox_physics::Body;
use tetravox_shape::Solid;
use tetravox_simulation::{FixedStep, Simulation, SimulationError, Trigger};

use tetravox_terrain::Flat;
use tetravox_world::{Area, Workers, World};

const SCENE: [[i32; 3]; 2] = [[-30, -12, -30], [30, 40, 30]];

fn with_rules(world: &mut World) -> Simulation {
    world.add_viewer(Area::region(Region::new(SCENE[0], SCENE[1])).unwrap());
    world.finish_loading();
    let (mut simulation, moss) = (Simulation::new(world).unwrap(), world.material("moss").unwrap());
    simulation.on(Trigger::Neighbour, moss, |update| {
        let delay = 2 + (update.random() * 6.0) as u32;
        Ok(update.schedule(update.cell(), delay)?)
    });
    simulation.on(Trigger::Scheduled, moss, move |update| Ok(update.set(update.cell() + IVec3::Y, moss)?));
    simulation
}

/// A flood over rough ground, a spring, falling sand, crops, a stalk that grows, and walkers among them.
fn start(world: &mut World) -> Simulation {
    let (mut simulation, mut random) = (with_rules(world), fastrand::Rng::with_seed(5));
    let [water, stone, sand, moss] =
        ["water", "stone", "sand", "moss"].map(|name| world.material(name).unwrap());
    let (wheat, solids) = (world.prop("wheat").unwrap(), Vec::from_iter(Solid::all()));
    world.fill(Region::new([-20, -6, -8], [20, -1, 8]), Block::AIR).unwrap();
    for cell in Region::new([-10, -6, -8], [20, -5, 8]).cells().filter(|_| random.bool()) {
        let solid = solids[(cell.x * 977 + cell.z * 131 + cell.y).rem_euclid(39_000) as usize];
        world.set(cell, Block::from_solid(solid, stone, Default::default())).unwrap();
    }
    world.fill(Region::new([-20, -6, -8], [-12, -1, 8]), water).unwrap();
    world.set([15, 2, 0], Block::spring(water)).unwrap();
    world.fill(Region::new([2, 20, 0], [3, 40, 1]), sand).unwrap();
    world
        .fill(
            Region::new([-20, 0, 12], [20, 0, 20]),
            world.materials().prop_block(PlacedProp::new(wheat).in_state(1)),
        )
        .unwrap();
    world.set([0, 0, -20], moss).unwrap();
    for number in 0..12 {
        let body = Body::new([f64::from(number) - 6.0, 0.0, -14.0]).unwrap();
        simulation.entities().spawn(body).go_to([6.0 - f64::from(number), 0.0, 25.0]);
    }
    simulation
}

fn outcome(world: &mut World, simulation: &mut Simulation, ticks: usize) -> (Vec<String>, Vec<DVec3>) {
    (0..ticks).for_each(|_| drop(simulation.tick(world).unwrap()));
    let feet = simulation.entities().iter_mut().map(|entity| entity.body.position()).collect();
    // Handles differ from run to run.
    let described = |(cell, block): (_, Block)| {
        let names = [block.material(), block.fill()].map(|material| world.materials().name(material));
        format!(
            "{cell} {} {names:?} {} {:?}",
            block.solid(),
            block.liquid_volume(),
            block.prop().map(PlacedProp::state)
        )
    };
    let is_built = |(cell, _): &(CellPos, Block)| cell.y >= 0 || cell.y > -7 && cell.z.abs() < 9;
    (world.blocks(Region::new(SCENE[0], SCENE[1])).unwrap().filter(is_built).map(described).collect(), feet)
}

fn create(path: &Path) -> World {
    tetravox_store::create(path, Flat::new()).unwrap().0
}

#[test]
fn any_number_of_threads_gives_the_same_world() {
    let workers =
        [Workers::without_threads(Duration::ZERO), Workers::new(1).unwrap(), Workers::new(5).unwrap()];
    let [first, second, third] = workers.map(|workers| {
        let mut world = World::builder(Flat::new()).workers(workers).build().unwrap();
        let mut simulation = start(&mut world);
        outcome(&mut world, &mut simulation, 120)
    });
    assert!(first == second && first == third);
}

#[test]
fn a_save_in_mid_flow_resumes_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = create(&folder.path().join("straight.tvx"));
    let mut simulation = start(&mut world);
    let expected = outcome(&mut world, &mut simulation, 120);

    let path = folder.path().join("broken.tvx");
    let mut world = create(&path);
    let mut simulation = start(&mut world);
    for ticks in [0, 1, 6, 23, 30, 37] {
        assert!(outcome(&mut world, &mut simulation, ticks) != expected);
        world.save().unwrap();
        drop(world);
        world = tetravox_store::open(&path).unwrap().0;
        simulation = with_rules(&mut world);
    }
    let found = outcome(&mut world, &mut simulation, 23);
    assert_eq!(found.0.iter().zip(&expected.0).find(|(found, expected)| found != expected), None);
    assert_eq!(found.0.len(), expected.0.len());
    assert_eq!(found.1, expected.1);
}

#[test]
fn water_waits_at_a_chunk_that_is_not_loaded_and_goes_on_when_it_is() {
    let mut world = World::new(Flat::new()).unwrap();
    let (water, mut simulation) = (world.material("water").unwrap(), Simulation::new(&mut world).unwrap());
    world.fill(Region::new([28, -2, 0], [35, -2, 0]), Block::AIR).unwrap();
    world.fill(Region::new([28, -2, 0], [31, -2, 0]), water).unwrap();
    for (end, level) in [(8, 1.0), (40, 0.5)] {
        world.add_viewer(Area::region(Region::new([8, -8, 8], [end, -8, 8])).unwrap());
        world.finish_loading();
        (0..200).for_each(|_| drop(simulation.tick(&mut world).unwrap()));
        assert!(
            (world.block([28, -2, 0]).unwrap().liquid_height() - level).abs() < 0.01
                && simulation.is_at_rest()
        );
    }
}

#[test]
fn the_loop_ticks_until_it_is_told_to_stop_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let mut world = create(&folder.path().join("world.tvx"));
    let mut simulation = start(&mut world);
    let rules = |_: &mut World, simulation: &mut Simulation, _| {
        Ok::<_, SimulationError>(if simulation.ticks() < 4 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    };
    simulation.run(&mut world, rules).unwrap();
    assert!(simulation.ticks() == 4 && !world.has_unsaved_changes());

    let mut clock = FixedStep::new(Simulation::TICK);
    assert_eq!((0..600).map(|_| clock.advance(1.0 / 60.0)).sum::<u32>(), 200);
    assert_eq!([f64::NAN, -1.0, 100.0].map(|seconds| clock.advance(seconds)), [0, 0, 5]);
}
