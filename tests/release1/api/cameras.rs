use std::path::PathBuf;

use tetravox::cameras::{Look, first_eye, wished_direction};
use tetravox::input::{Input, UnknownButton};
use tetravox::prelude::*;

use super::{assert_near, yard};

#[test]
fn actions_follow_their_buttons_from_frame_to_frame() {
    let mut input = Input::new();
    input.bind("dig", [Button::MouseLeft, Button::Q]);
    input.press(Button::Q);
    input.move_mouse([3.0, 4.0]);
    input.scroll(2.0);
    input.drop_file("hut.vox");
    assert!(input.pressed("dig") && input.held("dig") && input.presses("dig") == 1);
    assert_eq!((input.pressed_buttons(), input.buttons("dig").len()), (&[Button::Q][..], 2));
    assert_eq!((input.motion(), input.wheel()), (DVec2::new(3.0, 4.0), 2));
    assert_eq!(input.dropped_files(), [PathBuf::from("hut.vox")]);
    input.end_frame();
    assert!(!input.pressed("dig") && input.held("dig") && input.motion() == DVec2::ZERO);
    input.release(Button::Q);
    assert!(input.released("dig") && !input.held("dig"));
}

/// Settings files hold these.
#[test]
fn every_buttons_name_still_parses() {
    let names = "A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|Q|R|S|T|U|V|W|X|Y|Z|0|1|2|3|4|5|6|7|8|9|\
                 F1|F2|F3|F4|F5|F6|F7|F8|F9|F10|F11|F12|Up|Down|Left|Right|Space|Enter|Esc|Tab|Backspace|\
                 Caps Lock|Shift|Ctrl|Alt|Right Shift|Right Ctrl|Right Alt|Insert|Delete|Home|End|Page Up|\
                 Page Down|`|-|=|[|]|\\|;|'|,|.|/|Num 0|Num 1|Num 2|Num 3|Num 4|Num 5|Num 6|Num 7|Num 8|Num 9|\
                 Num Enter|Left click|Right click|Middle click|Mouse back|Mouse forward";
    for name in names.split('|') {
        let button: Button = name.parse().unwrap();
        assert!(Button::ALL.contains(&button) && button.label().parse() == Ok(button), "{name}");
    }
    assert_eq!(["left CLICK", "Ctrl"].map(str::parse), [Ok(Button::MouseLeft), Ok(Button::Control)]);
    assert!(Button::MouseLeft.is_mouse() && !Button::Left.is_mouse());
    let _: UnknownButton = "no such button".parse::<Button>().unwrap_err();
}

#[test]
fn rigs_steer_a_camera_without_a_window() -> tetravox::Result<()> {
    let ((world, _), mut input, mut camera) = (yard(), Input::new(), Camera::new([0.5, 5.0, 0.5]));
    input.press(Button::W);
    assert_near(wished_direction(&camera, &input), [0.0, 0.0, -1.0]);
    let mut flying = Flying::default();
    flying.speed = 4.0;
    flying.steer(&mut camera, &world, &input, 0.5);
    assert_near(camera.position, [0.5, 5.0, -1.5]);

    let mut walking = Walking::new(world.generator().spawn())?;
    let rig: &mut dyn Rig = &mut walking;
    (0..60).for_each(|_| rig.steer(&mut camera, &world, &input, 1.0 / 60.0));
    assert!(walking.body.position().z < -2.0 && (camera.position.y - 1.62).abs() < 1e-3);

    input.release_all();
    Orbit::new([1.0, 3.0, 2.0], 10.0).steer(&mut camera, &world, &input, 0.1);
    assert_near(camera.position, [1.0, 3.0, 12.0]);
    assert!(first_eye(&world).y > 0.0);
    Ok(())
}

#[test]
fn the_mouse_turns_the_view() {
    let (mut look, mut camera) = (Look::default(), Camera::default());
    (look.sensitivity, look.inverted) = (0.01, true);
    look.turn(&mut camera, DVec2::new(10.0, 20.0), &Input::new(), 0.1);
    assert_near([camera.forward().x.signum(), camera.pitch, 0.0], [1.0, 0.2, 0.0]);
}
