use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::Shading;

use crate::{GPU, MAGENTA, Studio, assert_alike, materials, rgb, scatter};

#[test]
#[ignore = "needs a graphics adapter"]
fn culling_changes_no_pixel_of_the_hills() {
    let mut studio = Studio::new(World::new(Hills::new(5)).unwrap(), Quality::Low, Shading::Lit);
    studio.view.distance = 96.0;
    let ground = Hills::new(5).height_at(200.0, 90.0);
    for (height, towards) in [(12.0, [1.0, -0.5, 0.3]), (3.0, [-1.0, 0.0, -0.8]), (-25.0, [0.2, 0.1, 1.0])] {
        let eye = DVec3::new(200.3, ground + height, 90.7);
        studio.aim(eye, eye + DVec3::from(towards));
        let [culled, whole] = [true, false].map(|culls| {
            studio.renderer.set_culling(culls);
            studio.gpu()
        });
        assert_alike(&culled, &whole, 0, 0.0);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cave_is_drawn_only_once_it_can_be_seen() {
    let mut studio = Studio::new(World::new(Flat::new()).unwrap(), Quality::Low, Shading::Normals);
    studio.view.distance = 128.0;
    let look_down = |studio: &mut Studio| {
        (studio.aim([16.2, 5.0, 16.3], [16.0, -50.0, 15.0]).gpu(), studio.renderer.figures().faces)
    };
    let (_, bare) = look_down(&mut studio);
    let (cave, [brick]) = (Region::new([8, -58, 8], [24, -50, 24]), materials(&mut studio.world, ["brick"]));
    studio.world.fill(cave, Block::AIR).unwrap();
    scatter(&mut studio.world, cave, &[brick]);
    assert_eq!(look_down(&mut studio).1, bare);
    studio.world.fill(Region::new([12, -50, 12], [20, -1, 20]), Block::AIR).unwrap();
    let (picture, faces) = look_down(&mut studio);
    assert!(faces > bare + 1000);
    assert_alike(&picture, &studio.cpu(), 2, 0.01);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn buffers_level_off_over_a_flight_of_100_000_blocks() {
    // Each chunk at ground level holds about 8,000 faces, so the stops of the flight make millions.
    let stone = Block::cube(tetravox::materials::builtin().get("stone").unwrap());
    let studs = Chunk::from_fn(|cell| if cell.to_ivec3() % 3 == IVec3::ONE { stone } else { Block::AIR });
    let world =
        World::new(move |at: ChunkPos| if at.y == 0 && at.z == 0 { studs.clone() } else { Chunk::AIR })
            .unwrap();
    let mut studio = Studio::new(world, Quality::Low, Shading::Normals);
    studio.view.distance = 32.0;
    for x in (0..=100_000).step_by(250).map(f64::from) {
        studio.aim([x, 40.0, 16.0], [x + 9.0, 0.0, 16.0]);
        GPU.queue().submit([]);
        assert!(studio.renderer.figures().face_bytes <= 8 << 20);
    }
    assert_alike(&studio.gpu(), &studio.cpu(), 2, 0.25);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_budget_leaves_out_the_far_ground_until_it_is_raised() {
    let mut studio = Studio::new(World::new(Flat::new()).unwrap(), Quality::Low, Shading::Normals);
    let look = |studio: &mut Studio, budget: usize| {
        studio.renderer.set_mesh_budget(budget);
        let picture = studio.aim([16.0, 9.0, 16.0], [16.0, 0.0, -16.0]).gpu();
        let is_ground = |z: f64| studio.color_at(&picture, [16.0, 0.0, z]) != rgb(MAGENTA);
        ([4.0, -16.0].map(is_ground), studio.renderer.figures().budget_cutoff.is_some())
    };
    // A chunk of flat ground is one face, of 16 or 32 bytes.
    assert_eq!(look(&mut studio, 0), ([false, false], true));
    assert_eq!(look(&mut studio, 32), ([true, false], true));
    assert_eq!(look(&mut studio, 1 << 20), ([true, true], false));
}
