use glam::DVec3;
use tetravox_chunk::{Block, Ray, Region};
use tetravox_edit::{Relief, Selection};
use tetravox_shape::{Axis, Shape, Symmetry};
use tetravox_world::World;

use crate::kit::meadow;

fn stroke(world: &mut World, relief: Relief) {
    relief.plan(world, DVec3::ZERO, 8).unwrap().apply(world).unwrap();
}

/// The height and the material of the ground along the x axis.
fn profile(world: &World) -> Vec<(f64, &str)> {
    let probe = |quarter: i32| {
        let down = Ray::new([f64::from(quarter) / 4.0 + 0.001, 20.0, 0.001], DVec3::NEG_Y).unwrap();
        let hit = world.cast(down, 50.0).unwrap().unwrap();
        (((20.0 - hit.distance) * 4.0).round() / 4.0, world.materials().name(hit.into))
    };
    (-48..=48).map(probe).collect()
}

fn is_gentle(world: &World) -> bool {
    profile(world).windows(2).all(|pair| (pair[0].0 - pair[1].0).abs() <= 0.5)
}

#[test]
fn hills_and_hollows_are_round_gentle_and_keep_their_grass() {
    for (relief, height) in [(Relief::Raise(1), 1.0), (Relief::Raise(4), 4.0), (Relief::Lower(3), -3.0)] {
        let mut world = meadow();
        stroke(&mut world, relief);
        let profile = profile(&world);
        assert_eq!([profile[0].0, profile[48].0], [0.0, height]);
        assert!(is_gentle(&world) && profile.iter().all(|&(_, material)| material == "grass"));
        let all = Selection::new(Region::new([-12; 3], [11; 3])).unwrap().copy(&world).unwrap();
        assert!(all.transformed(Symmetry::turn(Axis::Y)) == all);
    }
}

#[test]
fn smoothing_turns_a_step_into_a_slope_and_leaves_a_plain_alone() {
    let mut world = meadow();
    assert!(Relief::Smooth.plan(&world, DVec3::ZERO, 8).unwrap().is_empty());
    let grass = world.material("grass").unwrap();
    world.fill(Region::new([0, 0, -32], [31, 1, 31]), grass).unwrap();
    assert!(!is_gentle(&world));
    stroke(&mut world, Relief::Smooth);
    assert!(is_gentle(&world));
}

#[test]
fn a_hollow_under_water_fills_and_a_roof_overhead_is_left_alone() {
    let mut world = meadow();
    let [water, brick] = ["water", "brick"].map(|name| world.material(name).unwrap());
    world.fill(Region::new([-32, 0, -32], [31, 1, 31]), water).unwrap();
    world.fill(Region::new([-32, 6, -32], [31, 6, 31]), Block::new(Shape::SLAB, brick)).unwrap();
    let plan = Relief::Lower(4).plan(&world, DVec3::ZERO, 8).unwrap();
    assert_eq!((plan.get([0, -3, 0]), plan.region().unwrap().max().y), (Some(water.into()), -1));
    assert!(
        plan.blocks()
            .all(|(_, block)| !block.is_air() && block.solid_where(|part| part.is_air()).volume() % 384 == 0)
    );
}
