use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_physics::{Body, Intent, overlaps};
use tetravox_terrain::Hills;
use tetravox_world::World;

use crate::run;

/// It plays as a person would: straight on, and when something is in the way, with a jump and then around.
#[test]
fn a_body_crosses_the_hills() {
    for (seed, heading) in [(1, DVec3::X), (2, DVec3::NEG_Z), (7, DVec3::new(-0.6, 0.0, 0.8))] {
        let mut world = World::new(Hills::new(seed)).unwrap();
        let start = world.generator().spawn();
        let mut body = Body::new(start).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut intent, mut hindered) = (Intent::towards(heading), 0);
        let mut climbed = 0.0;
        for _ in 0..240 {
            let (before, cell) = (body.position(), CellPos::containing(body.position()));
            world.load(Region::new(cell + IVec3::new(-4, -32, -4), cell + IVec3::splat(6))).unwrap();
            let path = run(&mut body, &world, intent, 30);
            assert!(path.iter().all(|body| !overlaps(&world, body.aabb()).unwrap()));
            let is_hindered = (body.position() - before).dot(intent.direction) < 1.0;
            let aside = heading.cross(DVec3::Y) * if random.bool() { 1.0 } else { -1.0 };
            intent.direction = if is_hindered && intent.jump { aside } else { heading };
            intent.jump = is_hindered;
            hindered += usize::from(is_hindered);
            climbed += (body.position().y - before.y).abs();
        }
        assert!(climbed > 20.0, "seed {seed} is too flat to be a test");
        let distance = (body.position() - start).dot(heading);
        assert!(distance > 450.0, "seed {seed}: {distance} blocks, hindered {hindered} times, at {body:?}");
    }
}
