use tetravox::physics::{BodySettings, Hit, Mode, SettingError, is_in_liquid};
use tetravox::prelude::*;
use tetravox::world::WorldError;

use super::{assert_near, yard};

fn run(body: &mut Body, world: &World, intent: Intent, seconds: f64) {
    (0..(seconds / Body::STEP).round() as u32).for_each(|_| body.step(world, intent));
}

#[test]
fn queries_meet_the_true_shapes() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    let shore = Block::filled(Shape::SLOPE, brick, world.material("water")?);
    world.set([0, 0, 0], shore)?;
    assert!((ground_height(&world, [0.3, 5.0, 0.6], 9.0)?.unwrap() - 0.7).abs() < 1e-6);
    assert!(is_in_liquid(&world, [0.8, 0.8, 0.5]) && !is_in_liquid(&world, [0.1, 0.1, 0.5]));
    let (above, within) = (Aabb::new([0.7; 3], [0.9; 3]), Aabb::new([0.1; 3], [0.3; 3]));
    assert!(!overlaps(&world, above)? && overlaps(&world, within)? && within.overlaps_block([0; 3], shore));

    let hit: Hit = sweep(&world, Aabb::standing([5.5, 1.0, 5.5], 0.6, 1.8), [0.0, -4.0, 0.0])?.unwrap();
    assert_eq!((hit.cell, hit.normal), (CellPos::new(5, -1, 5), DVec3::Y));
    assert!((hit.fraction - 0.25).abs() < 1e-4);
    assert!(matches!(overlaps(&world, above.moved(DVec3::X * 900.0)), Err(WorldError::NotLoaded(_))));
    Ok(())
}

#[test]
fn a_walker_falls_climbs_a_slope_stops_at_a_wall_and_jumps() -> Result<(), WorldError> {
    let (mut world, brick) = yard();
    world.set([0, 0, 0], Block::new(Shape::SLOPE, brick))?;
    world.fill(Region::new([-3, 0, 0], [-1, 0, 0]), brick)?;
    world.fill(Region::new([-4, 0, 0], [-4, 4, 0]), brick)?;
    let mut body: Body = Body::new([2.5, 2.0, 0.5])?;
    run(&mut body, &world, Intent::default(), 1.0);
    assert!(body.is_on_ground() && body.ground() == Some(DVec3::Y) && body.mode() == Mode::Walk);
    run(&mut body, &world, Intent::towards(DVec3::NEG_X), 3.0);
    assert_near(body.position(), [-2.7, 1.0, 0.5]);
    assert_near(body.aabb().max(), [-2.4, 2.8, 0.8]);
    assert_near(body.drawn_eye(), [-2.7, 2.62, 0.5]);
    assert!(body.overlaps_block([-3, 1, 0], brick.into()));

    let mut jump = Intent::default();
    jump.jump = true;
    body.advance(&world, jump, 0.3);
    assert!((body.position().y - 2.25).abs() < 0.1 && !body.is_on_ground());
    Ok(())
}

#[test]
fn a_body_swims_flies_and_passes_through_walls() -> Result<(), WorldError> {
    let (mut world, _) = yard();
    let water = world.material("water")?;
    world.fill(Region::new([-2, 0, -2], [2, 4, 2]), water)?;
    let mut body = Body::new([0.5, 1.0, 0.5])?;
    body.step(&world, Intent::default());
    assert!(body.is_swimming());

    body.set_mode(Mode::Fly);
    body.teleport([9.5, 5.0, 0.5])?;
    body.set_velocity([0.0; 3]);
    run(&mut body, &world, Intent::default(), 0.5);
    assert_near(body.position(), [9.5, 5.0, 0.5]);
    body.set_mode(Mode::NoClip);
    run(&mut body, &world, Intent::towards(DVec3::NEG_Y), 1.0);
    assert!(body.position().y < -2.0 && body.velocity().y < 0.0);
    Ok(())
}

#[test]
fn settings_have_their_defaults_and_ranges() {
    let mut body = Body::new([0.0; 3]).unwrap();
    let mut settings: BodySettings = body.settings();
    let BodySettings { width, height, slope_limit, step_height, jump_height, gravity, .. } = settings;
    assert_eq!(
        [width, height, slope_limit, step_height, jump_height, gravity],
        [0.6, 1.8, 56.0, 0.5, 1.25, 28.0]
    );
    let BodySettings { walk_speed, swim_speed, fly_speed, sprint_factor, .. } = settings;
    assert_eq!([walk_speed, swim_speed, fly_speed, sprint_factor], [4.5, 3.0, 12.0, 1.6]);
    settings.height = 0.9;
    assert_eq!((body.set_settings(settings), body.settings().height), (Ok(()), 0.9));
    settings.width = -1.0;
    let _: SettingError = body.set_settings(settings).unwrap_err();
}
