use glam::DVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_edit::Brush;
use tetravox_physics::{Body, Intent};
use tetravox_shape::Face;
use tetravox_world::World;

use crate::void;

const SIDES: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];

fn on_a_floor(brush: Brush) -> World {
    let (mut world, brick) = void();
    world.fill(Region::new([-16, -1, -16], [15, -1, 15]), brick).unwrap();
    brush.add(&world, brick).unwrap().apply(&mut world).unwrap();
    world
}

/// Where a body that steers by a rule, and never jumps, first stands at its highest.
fn summit(world: &World, start: DVec3, way: impl Fn(DVec3) -> DVec3) -> DVec3 {
    let mut body = Body::new(start).unwrap();
    let step = |highest: DVec3, _| {
        body.step(world, Intent::towards(way(body.position()).normalize()));
        if body.position().y > highest.y { body.position() } else { highest }
    };
    (0..1500).fold(start, step)
}

#[test]
fn stairs_are_climbed_towards_their_side_and_end_in_a_landing() {
    for side in SIDES {
        let brush = Brush::stairs(Region::new([-2, 0, -2], [1, 2, 1]), side);
        let way = side.normal().as_dvec3();
        for brush in [brush, brush.hollow()] {
            let world = on_a_floor(brush);
            assert_eq!(summit(&world, way * -4.0, |_| way).y, 3.0, "{side:?}");
            assert!(!world.block(CellPos::containing((way * 1.5).with_y(2.5))).unwrap().is_shaped());
        }
    }
}

#[test]
fn spirals_of_any_width_are_climbed_to_their_top() {
    for (width, side) in (3..=12).zip(SIDES.into_iter().cycle()) {
        let world = on_a_floor(Brush::spiral(Region::new([0; 3], [width - 1, 9, width - 1]), side));
        let (newel, radius) = (DVec3::splat(f64::from(width) / 2.0).with_y(0.0), f64::from(width + 2) / 4.0);
        let around = |at: DVec3| {
            let outwards = (at - newel).with_y(0.0);
            DVec3::Y.cross(outwards.normalize()) + outwards.normalize() * 3.0 * (radius - outwards.length())
        };
        // Ten blocks are two and a half turns, so the lowest tread is opposite the highest.
        let start = newel + DVec3::Y.cross(side.normal().as_dvec3()) * radius;
        assert_eq!(summit(&world, start, around).y, 10.0, "{width} wide");
    }
}
