use tetravox::app::Headless;
use tetravox::prelude::*;

struct Steered<R>(R);

impl<R: Rig> Game for Steered<R> {
    fn frame(&mut self, context: &mut Context) -> tetravox::Result<()> {
        context.steer(&mut self.0);
        Ok(())
    }
}

/// Flat ground with a wall whose near face is at z = −4.
fn walled<R: Rig>(rig: R) -> Headless<Steered<R>> {
    let mut world = World::new(Flat::new()).unwrap();
    let stone = world.material("stone").unwrap();
    world.fill(Region::new([-8, 0, -5], [8, 8, -5]), stone).unwrap();
    let mut view = View::new(Camera::default());
    view.distance = 32.0;
    App::new(world).view(view).headless(Steered(rig)).unwrap()
}

#[test]
fn a_walker_falls_stops_at_a_wall_and_jumps() {
    let mut game = walled(Walking::new([0.5, 2.0, 0.5]).unwrap());
    game.hold(Button::W, 2.0).unwrap();
    let eye = game.context().view.camera.position;
    assert!(eye.distance(DVec3::new(0.5, 1.62, -3.7)) < 1e-3, "{eye}");
    game.tap(Button::Space).unwrap();
    game.wait(0.25).unwrap();
    assert!(game.context().view.camera.position.y > eye.y + 1.0);
}

#[test]
fn a_walker_glides_evenly_at_a_frame_rate_that_is_not_the_step() {
    let mut game = walled(Flying::default());
    game.frame().unwrap();
    let Context { world, input, .. } = game.context();
    let (mut walking, mut camera) = (Walking::new([0.5, 0.0, 0.5]).unwrap(), Camera::default());
    input.press(Button::D);
    let places = Vec::from_iter((0..200).map(|_| {
        walking.steer(&mut camera, world, input, 1.0 / 144.0);
        camera.position.x
    }));
    for pair in places[144..].windows(2) {
        assert!((pair[1] - pair[0] - 4.5 / 144.0).abs() < 1e-3, "{pair:?}");
    }
}

#[test]
fn an_orbit_turns_only_while_dragged_and_keeps_its_target_in_the_middle() {
    let target = DVec3::new(1.0, 3.0, 2.0);
    let mut game = walled(Orbit::new(target, 10.0));
    game.context().input.move_mouse([100.0, 50.0]);
    game.frame().unwrap();
    assert_eq!(game.context().view.camera.position, target + DVec3::Z * 10.0);

    game.context().input.move_mouse([100.0, 50.0]);
    game.context().input.scroll(1000.0);
    game.tap(Button::MouseRight).unwrap();
    let camera = game.context().view.camera;
    assert!(camera.position.x < target.x && camera.position.y > target.y);
    assert!((camera.position + camera.forward()).distance(target) < 1e-9);
}

#[test]
fn an_orbit_that_avoids_blocks_stays_before_a_wall() {
    let mut orbit = Orbit::new([0.0, 3.0, -9.0], 10.0);
    orbit.avoids_blocks = true;
    let mut game = walled(orbit);
    game.frame().unwrap();
    assert!((game.context().view.camera.position.z + 5.2).abs() < 1e-6);
}

#[test]
fn an_orbit_rises_over_a_slope_and_sinks_back_after_it() {
    let mut orbit = Orbit::new([0.0, 1.0, 0.0], 8.0);
    orbit.avoids_blocks = true;
    let mut game = walled(orbit);
    let world = &mut game.context().world;
    let slope =
        Block::new(Shape::SLOPE, world.material("stone").unwrap()).transformed(Symmetry::turn(Axis::Y));
    for up in 0..8 {
        world.fill(Region::new([-4, up, up], [4, up, up]), slope).unwrap();
    }
    game.wait(2.0).unwrap();
    let camera = game.context().view.camera;
    assert!(
        camera.pitch < -0.6 && (camera.position + camera.forward() * 8.0).distance(orbit.target) < 0.01,
        "{camera:?}"
    );

    game.context().world.fill(Region::new([-4, 0, 0], [4, 8, 8]), Block::AIR).unwrap();
    game.wait(2.0).unwrap();
    assert!(game.context().view.camera.position.distance(DVec3::new(0.0, 1.0, 8.0)) < 0.01);
}
