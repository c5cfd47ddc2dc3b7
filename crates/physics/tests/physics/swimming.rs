use glam::DVec3;
use tetravox_chunk::Region;
use tetravox_physics::{Body, Intent, is_in_liquid};

use crate::{EAST, fill, floor, jumping, run};

#[test]
fn a_swimmer_sinks_slowly_rises_to_breathe_and_climbs_the_bank() {
    let mut world = floor();
    let water = world.material("water").unwrap();
    world.fill(Region::new([-9, 0, -9], [2, 7, 9]), water).unwrap();
    fill(&mut world, [3, 0, -9], [30, 8, 9], "cube");
    let mut body = Body::new([0.0, 5.0, 0.0]).unwrap();
    run(&mut body, &world, Intent::default(), 60);
    assert!(body.is_swimming() && (4.3..4.9).contains(&body.position().y));
    run(&mut body, &world, jumping(DVec3::ZERO), 120);
    let treading = run(&mut body, &world, jumping(DVec3::ZERO), 120);
    assert!(treading.iter().all(|body| !is_in_liquid(&world, body.drawn_eye()) && body.position().y < 8.0));
    run(&mut body, &world, jumping(EAST), 150);
    run(&mut body, &world, Intent::default(), 60);
    assert_eq!((body.position().y, body.is_swimming()), (9.0, false));
}

#[test]
fn a_swimmer_who_is_slower_than_it_sinks_still_comes_up() {
    let mut world = floor();
    let water = world.material("water").unwrap();
    world.fill(Region::new([-9, 0, -9], [9, 1, 9]), water).unwrap();
    let mut body = Body::new([0.0, 0.0, 0.0]).unwrap();
    let mut settings = body.settings();
    settings.swim_speed = 0.5;
    body.set_settings(settings).unwrap();
    run(&mut body, &world, jumping(EAST), 900);
    assert!(!is_in_liquid(&world, body.drawn_eye()), "{}", body.position());
}
