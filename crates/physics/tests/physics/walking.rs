use glam::DVec3;
use tetravox_physics::{Body, Intent, Mode};
use tetravox_world::World;

use crate::{EAST, WEST, fill, floor, is_inside_solid, jumping, run, standing};

/// Ten rows of a shape that climb to the west from x = 0, and a terrace behind them.
fn hillside(shape: &str) -> World {
    let mut world = floor();
    for y in 0..10 {
        fill(&mut world, [-30, y, -30], [-1 - y, y, 30], "cube");
        fill(&mut world, [-1 - y, y, -30], [-1 - y, y, 30], shape);
    }
    world
}

/// A plane of outer and inner corners that climbs to the north-west.
fn facet() -> World {
    let mut world = floor();
    for cell in tetravox_chunk::Region::new([-14, 0, -14], [9, 12, 9]).cells() {
        let shape = ["cube", "inner_corner", "outer_corner", "air"]
            [(cell.x + cell.y + cell.z + 2).clamp(0, 3) as usize];
        fill(&mut world, cell.to_array(), cell.to_array(), shape);
    }
    world
}

/// Walks, and checks that no step leaves the ground or loses speed.
fn assert_smooth(world: &World, body: &mut Body, direction: DVec3, steps: usize) {
    run(body, world, Intent::towards(direction), 40);
    for pair in run(body, world, Intent::towards(direction), steps).windows(2) {
        let pace = (pair[1].position() - pair[0].position()).with_y(0.0) * 60.0;
        assert!(pace.abs_diff_eq(direction.normalize() * 4.5, 1e-3), "{pace} at {}", pair[0].position());
        assert!(pair[1].is_on_ground() && !is_inside_solid(world, &pair[1]), "{}", pair[1].position());
    }
}

#[test]
fn slopes_and_stairs_are_walked_up_and_down_without_a_stumble() {
    for shape in ["slope", "stairs"] {
        let world = hillside(shape);
        let mut body = standing(&world, [4.0, 0.0, 0.0]);
        assert_smooth(&world, &mut body, DVec3::new(-1.0, 0.0, 0.3), 200);
        assert_eq!(body.position().y, 10.0);
        assert_smooth(&world, &mut body, DVec3::new(1.0, 0.0, -0.6), 250);
        assert_eq!(body.position().y, 0.0);
    }
}

#[test]
fn seams_do_not_snag_across_a_slope_or_a_facet() {
    let world = hillside("slope");
    assert_smooth(&world, &mut standing(&world, [-4.7, 6.0, -9.3]), DVec3::Z, 200);
    let world = facet();
    let mut body = standing(&world, [2.3, 0.0, 2.3]);
    assert_smooth(&world, &mut body, DVec3::new(-1.0, 0.0, -1.0), 70);
    assert!(body.position().y > 6.0);
    assert_smooth(&world, &mut body, DVec3::new(1.0, 0.0, -1.0), 60);
}

#[test]
fn a_body_rests_on_ground_up_to_its_limit_and_slides_off_steeper() {
    let world = facet();
    let mut body = standing(&world, [-2.0, 7.0, -2.0]);
    assert!(body.position().abs_diff_eq(DVec3::new(-2.0, 5.6, -2.0), 1e-9));
    let mut settings = body.settings();
    settings.slope_limit = 50.0;
    body.set_settings(settings).unwrap();
    run(&mut body, &world, Intent::default(), 90);
    assert_eq!(body.position().y, 0.0);
    let climb = run(&mut body, &world, Intent::towards([-1.0, 0.0, -1.0]), 200);
    assert!(climb.iter().all(|body| body.position().y < 0.01));
}

#[test]
fn half_a_block_is_a_step_and_more_needs_a_jump() {
    for (shape, intent, height) in [
        ("slab", Intent::towards(EAST), 0.5),
        ("x4/y3/z4", Intent::towards(EAST), 0.0),
        ("cube", jumping(EAST), 1.0),
    ] {
        let mut world = floor();
        fill(&mut world, [1, 0, -2], [30, 0, 2], shape);
        let mut body = standing(&world, [0.0; 3]);
        run(&mut body, &world, intent, 60);
        run(&mut body, &world, Intent::default(), 60);
        assert_eq!(body.position().y, height, "{shape}");
    }
}

#[test]
fn a_jump_is_as_high_as_its_setting_and_a_tap_between_steps_counts() {
    let world = floor();
    let mut body = standing(&world, [0.0; 3]);
    body.advance(&world, jumping(DVec3::ZERO), 0.001);
    body.advance(&world, Intent::default(), Body::STEP);
    let top = run(&mut body, &world, Intent::default(), 60)
        .iter()
        .map(|body| body.position().y)
        .fold(0.0, f64::max);
    assert!((top - 1.25).abs() < 0.01, "{top}");
}

#[test]
fn a_wall_is_slid_along_and_a_doorway_is_walked_through() {
    let mut world = floor();
    fill(&mut world, [1, 0, -20], [1, 4, 20], "cube");
    let mut body = standing(&world, [0.7, 0.0, -10.0]);
    let path = run(&mut body, &world, Intent::towards([1.0, 0.0, 1.0]), 150);
    assert!(path[40..].iter().all(|body| (body.velocity().z - 4.5 / 2f64.sqrt()).abs() < 1e-3));
    fill(&mut world, [1, 0, 5], [1, 1, 5], "air");
    let mut body = standing(&world, [-4.0, 0.0, 5.5]);
    assert_smooth(&world, &mut body, EAST, 90);
}

#[test]
fn a_crouching_body_stops_at_an_edge_and_stays_low_under_a_ceiling() {
    let mut world = floor();
    fill(&mut world, [-9, 0, -9], [0, 1, 9], "cube");
    fill(&mut world, [0, 3, 0], [0, 3, 9], "x4/y2f/z4");
    let mut body = standing(&world, [-0.5, 2.0, 0.5]);
    let mut creeping = Intent::towards([1.0, 0.0, 0.5]);
    creeping.crouch = true;
    run(&mut body, &world, creeping, 300);
    assert!(body.position().x > 1.2 && body.position().y == 2.0 && body.position().z > 3.0);
    body.step(&world, Intent::default());
    assert!(body.is_crouching());
    run(&mut body, &world, Intent::towards(WEST), 100);
    assert!(!body.is_crouching());
}

#[test]
fn a_body_jumps_out_of_a_steep_crack() {
    let mut world = floor();
    fill(&mut world, [-1, 0, -2], [-1, 0, 2], "x2+2/y0+4/z4");
    fill(&mut world, [0, 0, -2], [0, 0, 2], "x2+2f/y0+4/z4");
    let mut body = Body::new([0.1, 2.0, 0.0]).unwrap();
    run(&mut body, &world, Intent::default(), 60);
    assert!((body.position().y - 0.6).abs() < 1e-6);
    assert!(run(&mut body, &world, jumping(DVec3::ZERO), 30).iter().any(|body| body.position().y > 1.5));
}

#[test]
fn flying_collides_unless_clipping_is_off() {
    let mut world = floor();
    fill(&mut world, [3, 0, -9], [3, 9, 9], "cube");
    let mut body = Body::new([0.0, 4.0, 0.0]).unwrap();
    body.set_mode(Mode::Fly);
    run(&mut body, &world, Intent::towards(EAST), 60);
    assert!(body.position().abs_diff_eq(DVec3::new(2.7, 4.0, 0.0), 1e-9));
    body.set_mode(Mode::NoClip);
    run(&mut body, &world, Intent::towards(EAST), 60);
    assert!(body.position().x > 10.0);
}

#[test]
fn drawing_is_smooth_between_steps_and_over_ledges() {
    let world = hillside("stairs");
    let mut body = standing(&world, [6.0, 0.0, 0.0]);
    run(&mut body, &world, Intent::towards(WEST), 40);
    for _ in 0..400 {
        let (feet, eye) = (body.drawn_position(), body.drawn_eye());
        body.advance(&world, Intent::towards(WEST), 0.005);
        let stride = feet.x - body.drawn_position().x;
        assert!((stride - 4.5 * 0.005).abs() < 1e-5, "{stride} to {}", body.position());
        assert!((body.drawn_eye().y - eye.y).abs() < 0.05);
    }
    assert!(body.position().y > 4.0);
}

#[test]
fn impossible_values_are_refused_or_ignored() {
    let world = floor();
    assert!(Body::new([0.0, f64::NAN, 0.0]).is_err() && Body::new([1e12; 3]).is_err());
    let mut body = standing(&world, [0.0; 3]);
    let mut settings = body.settings();
    settings.slope_limit = 120.0;
    let message = body.set_settings(settings).unwrap_err().to_string();
    assert_eq!(message, "a body's slope_limit cannot be 120: choose from 0 to 85");
    body.set_velocity([f64::INFINITY; 3]);
    body.advance(&world, Intent::towards([f64::NAN; 3]), f64::INFINITY);
    assert_eq!(body.position(), DVec3::ZERO);
}

#[test]
fn a_body_blends_between_its_steps_and_is_carried_by_its_drift() {
    let mut world = tetravox_world::World::new(tetravox_terrain::Flat::new()).unwrap();
    world.load(tetravox_chunk::Region::new([-9; 3], [9; 3])).unwrap();
    let (mut body, mut intent) = (Body::new([0.0; 3]).unwrap(), Intent::default());
    intent.drift = DVec3::X * 3.0;
    (0..60).for_each(|_| body.step(&world, intent));
    let before = body.position();
    body.step(&world, intent);
    assert!(body.position_at(0.5).distance(before + DVec3::X * 0.025) < 1e-6);
    assert_eq!([1.0, 7.0, f64::NAN].map(|blend| body.position_at(blend)), [body.position(); 3]);
    assert!((body.eye_at(0.0) - before).distance(DVec3::Y * 1.62) < 1e-6);
}
