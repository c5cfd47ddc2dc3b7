//! What must never happen to a body.

use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Chunk, Region};
use tetravox_physics::{Body, Intent, Mode, overlaps};
use tetravox_shape::Shape;
use tetravox_world::World;

use crate::{EAST, fill, floor, is_inside_solid, run, scatter, standing};

fn whim(random: &mut fastrand::Rng) -> Intent {
    let mut intent = Intent::towards([(); 3].map(|()| f64::from(random.i8(-2..=2)) / 2.0));
    (intent.jump, intent.crouch, intent.sprint) = (random.u8(..3) == 0, random.u8(..6) == 0, random.bool());
    intent
}

#[test]
fn a_body_waits_for_unloaded_ground() {
    let mut world = World::new(|_| Chunk::AIR).unwrap();
    let mut body = Body::new([5.0, 40.0, 5.0]).unwrap();
    run(&mut body, &world, Intent::towards(EAST), 120);
    assert_eq!(body.position(), DVec3::new(5.0, 40.0, 5.0));
    world.load(CellPos::new(5, 40, 5).into()).unwrap();
    run(&mut body, &world, Intent::default(), 120);
    assert_eq!(body.position().y, 32.0);
    fill(&mut world, [0, 20, 0], [9, 20, 9], "cube");
    run(&mut body, &world, Intent::default(), 120);
    assert_eq!(body.position().y, 21.0);
}

#[test]
fn a_thin_wall_holds_at_any_frame_rate_and_speed() {
    let mut world = floor();
    fill(&mut world, [3, 0, -9], [3, 20, 9], "x1/y4/z4");
    for micros in [100, 1_000, 16_667, 33_000, 250_000, 1_000_000] {
        for (mode, speed) in [(Mode::Walk, 0.0), (Mode::Walk, 1e6), (Mode::Fly, 1e6)] {
            let mut body = standing(&world, [0.0; 3]);
            body.set_mode(mode);
            body.set_velocity(EAST * speed);
            for _ in 0..2_000_000 / micros {
                body.advance(&world, Intent::towards(EAST), micros as f64 / 1e6);
            }
            assert!((body.position().x - 2.7).abs() < 1e-9, "{micros} µs: {}", body.position());
        }
    }
}

#[test]
fn no_ramp_is_sunk_into_even_along_a_wall() {
    for (run_length, rise) in (1..=4).flat_map(|length| (1..=4).map(move |rise| (length, rise))) {
        let mut world = floor();
        fill(&mut world, [0, 0, -9], [0, 0, 9], &format!("x{}+{run_length}f/y0+{rise}/z4", 4 - run_length));
        fill(&mut world, [-9, 0, 1], [9, 4, 1], "cube");
        let mut body = standing(&world, [-1.0, 0.0, 0.5]);
        let path = run(&mut body, &world, Intent::towards([1.0, 0.0, 0.5]), 90);
        assert!(path.iter().all(|body| !is_inside_solid(&world, body)));
        if f64::from(rise).atan2(f64::from(run_length)) < 56f64.to_radians() {
            assert!(body.position().x > 4.0, "{rise} in {run_length}");
        }
    }
}

#[test]
fn a_walk_is_the_same_far_from_the_origin() {
    let walk = |base: IVec3| {
        let mut world = World::new(|_| Chunk::AIR).unwrap();
        scatter(&mut world, Region::new(base - 12, base + IVec3::new(12, 0, 12)), 0.7, 4);
        let (mut body, mut random) = (Body::new(base.as_dvec3() + 1.5).unwrap(), fastrand::Rng::with_seed(4));
        let path: Vec<Body> = (0..40).flat_map(|_| run(&mut body, &world, whim(&mut random), 20)).collect();
        path.iter().map(|body| (body.position() - base.as_dvec3(), body.velocity())).collect::<Vec<_>>()
    };
    for base in [IVec3::splat(1 << 24), IVec3::splat(64 - CellPos::LIMIT)] {
        for (near, far) in walk(IVec3::ZERO).into_iter().zip(walk(base)) {
            assert!(near.0.abs_diff_eq(far.0, 1e-6) && near.1 == far.1);
        }
    }
}

#[test]
fn no_body_is_ever_inside_a_world_of_random_shapes() {
    let mut travelled = 0.0;
    for seed in 0..24 {
        let (mut world, mut random) = (floor(), fastrand::Rng::with_seed(seed));
        scatter(&mut world, Region::new([-10, 0, -10], [10, 6, 10]), 0.1 + random.f64() * 0.4, seed);
        for number in 0..10 {
            let mut body =
                Body::new([f64::from(random.i8(-8..8)), 8.0, f64::from(random.i8(-8..8))]).unwrap();
            let mut settings = body.settings();
            if number % 2 == 1 {
                (settings.width, settings.height) =
                    (f64::from(random.u8(1..=4)) / 4.0, f64::from(random.u8(1..=8)) / 4.0);
            }
            body.set_settings(settings).unwrap();
            for _ in 0..40 {
                body.set_mode(if random.u8(..8) == 0 { Mode::Fly } else { Mode::Walk });
                let start = body.position();
                for body in run(&mut body, &world, whim(&mut random), 20) {
                    assert!(!is_inside_solid(&world, &body), "seed {seed}: {body:?}");
                    assert!(!overlaps(&world, body.aabb()).unwrap(), "seed {seed}: {body:?}");
                }
                travelled += start.distance(body.position());
            }
        }
    }
    assert!(travelled > 5000.0, "{travelled}");
}

#[test]
fn a_block_that_would_overlap_a_body_is_known_beforehand() {
    let mut world = floor();
    let [stone, water] = ["stone", "water"].map(|name| world.material(name).unwrap());
    let mut body = standing(&world, [0.5, 0.0, 0.6]);
    assert!(body.overlaps_block([0, 1, 0], stone.into()));
    for (cell, block) in
        [([0, -1, 0], stone.into()), ([0; 3], water.into()), ([0; 3], Block::new(Shape::PANEL, stone))]
    {
        assert!(!body.overlaps_block(cell, block));
    }
    for body in run(&mut body, &world, Intent::towards(EAST), 60) {
        assert_eq!(body.overlaps_block([2, 0, 0], stone.into()), (1.7..3.3).contains(&body.position().x));
    }
}

#[test]
fn a_body_that_is_built_over_gets_out() {
    let mut world = floor();
    let (mut grazed, mut buried) = (standing(&world, [3.1, 0.0, 0.0]), standing(&world, [0.0; 3]));
    fill(&mut world, [-3, 0, -3], [2, 5, 2], "cube");
    for body in [&mut grazed, &mut buried] {
        run(body, &world, Intent::default(), 60);
    }
    assert!(grazed.position().abs_diff_eq(DVec3::new(3.3, 0.0, 0.0), 1e-9));
    assert_eq!(buried.position(), DVec3::Y * 6.0);
}
