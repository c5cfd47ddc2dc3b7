//! What the keys that turn and mirror mean from where the player looks.

use tetravox::prelude::*;

use crate::game::actions::TURNS;

/// The level axis that runs most nearly from left to right in a view.
pub(crate) fn sideways(camera: &Camera) -> Axis {
    if camera.yaw.sin().abs() > camera.yaw.cos().abs() { Axis::Z } else { Axis::X }
}

/// The symmetry for each action that turns or mirrors, as a player with this camera sees it.
pub(crate) fn turns_seen_from(camera: &Camera) -> [(&'static str, Symmetry); TURNS] {
    let sideways = sideways(camera);
    [
        ("turn", Symmetry::turn(Axis::Y).inverse()),
        ("tip", Symmetry::turn(sideways)),
        ("roll", Symmetry::turn(if sideways == Axis::X { Axis::Z } else { Axis::X })),
        ("flip", Symmetry::mirror(Axis::Y)),
        ("mirror", Symmetry::mirror(sideways)),
    ]
}

/// The turns and mirrors that this frame's keys ask for.
pub(crate) fn turns(context: &Context) -> Vec<Symmetry> {
    let turns = turns_seen_from(&context.view.camera);
    let turn = |button| turns.iter().find(|(action, _)| context.input.buttons(action).contains(button));
    context.input.pressed_buttons().iter().filter_map(turn).map(|&(_, turn)| turn).collect()
}
