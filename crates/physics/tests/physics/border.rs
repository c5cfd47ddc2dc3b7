use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Chunk, Region};
use tetravox_physics::{Body, Intent, Mode};
use tetravox_world::{Area, World};

use crate::run;

#[test]
fn no_body_leaves_the_world_in_any_mode() {
    for (way, mode) in [IVec3::ONE, IVec3::NEG_ONE]
        .into_iter()
        .flat_map(|way| [Mode::Walk, Mode::Fly, Mode::NoClip].map(|mode| (way, mode)))
    {
        let start = (way * (CellPos::LIMIT - 3)).as_dvec3();
        let (mut world, mut body) = (World::new(|_| Chunk::AIR).unwrap(), Body::new(start).unwrap());
        world.add_viewer(Area::sphere(start, 64.0));
        world.finish_loading();
        body.set_mode(mode);
        for body in run(&mut body, &world, Intent::towards(way.as_dvec3()), 120) {
            let points = [body.aabb().min() + 1e-5, body.aabb().max() - 1e-5, body.drawn_eye()];
            assert!(
                points.into_iter().all(|point| Region::WORLD.contains(CellPos::containing(point))),
                "{body:?}"
            );
        }
        assert!((body.position() - start).dot(way.as_dvec3() * DVec3::X) > 2.0, "{mode:?} stopped short");
        assert_eq!(body.is_on_ground(), mode == Mode::Walk && way.y < 0);
    }
}
