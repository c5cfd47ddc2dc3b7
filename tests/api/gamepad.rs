use tetravox::cameras::Look;
use tetravox::input::{Input, Stick};
use tetravox::prelude::*;

/// With the dead zone of 0.15, this is half strength.
const HALF: f64 = 0.575;

#[test]
fn a_stick_has_a_round_dead_zone_and_a_strength() {
    let mut input = Input::new();
    let mut axes = |tilt: [f64; 2]| {
        input.set_stick(Stick::Left, tilt);
        (DVec2::new(input.axis("left", "right"), input.axis("back", "forward")) * 100.0).round().to_array()
    };
    assert_eq!(axes([0.1, -0.1]), [0.0, 0.0]);
    assert_eq!(axes([-HALF, 0.0]), [-50.0, 0.0]);
    assert_eq!(axes([0.1, 0.99]), [10.0, 99.0]);
    assert_eq!(axes([9.0, -9.0]), [71.0, -71.0]);
    assert_eq!(axes([f64::NAN, 1.0]), [0.0, 0.0]);
    input.set_dead_zone(0.0);
    input.set_stick(Stick::Left, [0.0, 0.125]);
    assert_eq!(input.strength("forward"), 0.125);
    input.press(Button::W);
    assert_eq!(input.strength("forward"), 1.0);
}

#[test]
fn a_trembling_trigger_is_pressed_once_and_unplugging_releases_only_the_pad() {
    let mut input = Input::new();
    input.bind("fire", ["right trigger".parse().unwrap()]);
    input.set_trigger(Button::RightTrigger, 0.3);
    assert!(input.strength("fire") > 0.1 && !input.held("fire"));
    [0.6, 0.55, 0.6, 0.55].into_iter().for_each(|pull| input.set_trigger(Button::RightTrigger, pull));
    assert_eq!(input.presses("fire"), 1);
    input.set_stick(Stick::Right, [0.3, 0.0]);
    input.press(Button::PadSouth);
    input.press(Button::W);
    input.end_frame();

    input.release_gamepad();
    assert!(input.released("fire") && input.released("up"));
    assert_eq!(
        ["fire", "look_right", "up", "forward"].map(|action| input.strength(action)),
        [0.0, 0.0, 0.0, 1.0]
    );
    input.set_stick(Stick::Right, [0.3, 0.0]);
    input.release_all();
    assert_eq!(input.strength("look_right"), 0.0);
}

#[test]
fn the_pads_defaults_outlast_new_keys_and_give_way_to_its_own_bindings() {
    let jumps = |action: &str, buttons: &[Button]| {
        let mut input = Input::new();
        input.bind(action, buttons.iter().copied());
        input.press(Button::PadSouth);
        input.pressed("up")
    };
    assert!(jumps("up", &[Button::J]) && jumps("dig", &[Button::PadWest]));
    assert!(!jumps("up", &[]) && !jumps("up", &[Button::PadNorth]) && !jumps("dig", &[Button::PadSouth]));
    assert_eq!(Input::new().buttons("up"), [Button::Space]);
}

#[test]
fn half_a_tilt_walks_flies_and_looks_at_half_the_speed() {
    let mut world = World::new(Flat::new()).unwrap();
    world.load(Region::new([-16; 3], [16; 3])).unwrap();
    let moved = |tilt: f64| {
        let (mut input, mut cameras) = (Input::new(), [Camera::default(); 3]);
        input.set_stick(Stick::Left, [0.0, tilt]);
        input.set_stick(Stick::Right, [tilt, 0.0]);
        let mut walking = Walking::new(DVec3::ZERO).unwrap();
        (0..60).for_each(|_| walking.steer(&mut cameras[0], &world, &input, 1.0 / 60.0));
        Flying::default().fly(&mut cameras[1], &input, 1.0);
        Look::default().turn(&mut cameras[2], DVec2::ZERO, &input, 1.0);
        DVec3::new(cameras[0].position.z, cameras[1].position.z, cameras[2].yaw)
    };
    assert!(moved(1.0).max_element() < -1.0);
    assert!((moved(HALF) / moved(1.0)).abs_diff_eq(DVec3::splat(0.5), 0.01));
}

#[test]
fn a_script_changes_its_game_and_holds_a_stick() -> tetravox::Result<()> {
    struct Flight(Flying);
    impl Game for Flight {
        fn frame(&mut self, context: &mut Context) -> tetravox::Result<()> {
            context.steer(&mut self.0);
            Ok(())
        }
    }
    let mut run = App::new(World::new(Void::new())?).headless(Flight(Flying::default()))?;
    run.game_mut().0.speed = 60.0;
    let start = run.context().view.camera.position;
    run.hold(Button::LeftStickRight, 0.05)?;
    assert!((run.context().view.camera.position - start).abs_diff_eq(DVec3::X * 3.0, 1e-9));
    Ok(())
}
