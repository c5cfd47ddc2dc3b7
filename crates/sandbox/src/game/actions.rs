//! Everything that a key or a button can do. Each has a key that a laptop has.

use tetravox::input::Button::{self, *};
use tetravox::input::Input;

/// An action's name, what the help calls it, and its first buttons.
pub(crate) type Action = (&'static str, &'static str, &'static [Button]);

pub(crate) const BUILDING: &[Action] = &[
    ("remove", "Remove", &[MouseLeft, Q]),
    ("place", "Place", &[MouseRight, E]),
    ("pick", "Pick", &[MouseMiddle, C]),
    ("blocks", "Choose a block", &[B]),
    ("undo", "Undo", &[Z]),
    ("redo", "Redo", &[Y]),
];

pub(crate) const ORIENTING: &[Action] = &[
    ("turn", "Turn", &[R]),
    ("tip", "Tip", &[T]),
    ("roll", "Roll", &[G]),
    ("flip", "Flip", &[F]),
    ("mirror", "Mirror", &[X]),
    ("invert", "Invert", &[V]),
    ("lock", "Lock", &[L]),
];

pub(crate) const PROGRAM: &[Action] = &[
    ("console", "Console", &[Slash, Backquote]),
    ("screenshot", "Screenshot", &[F2, P]),
    ("figures", "Figures", &[F3, I]),
    ("photo", "Photo mode", &[F4, O]),
    ("help", "Hide this help", &[F1, H]),
    ("menu", "Menu", &[Escape]),
];

pub(crate) const SLOTS: &[Action] = &[
    ("slot_1", "Slot 1", &[Digit1]),
    ("slot_2", "Slot 2", &[Digit2]),
    ("slot_3", "Slot 3", &[Digit3]),
    ("slot_4", "Slot 4", &[Digit4]),
    ("slot_5", "Slot 5", &[Digit5]),
    ("slot_6", "Slot 6", &[Digit6]),
    ("slot_7", "Slot 7", &[Digit7]),
    ("slot_8", "Slot 8", &[Digit8]),
    ("slot_9", "Slot 9", &[Digit9]),
];

const OTHERS: &[Action] = &[
    ("previous_slot", "Previous slot", &[LeftBracket]),
    ("next_slot", "Next slot", &[RightBracket]),
    ("capture", "Capture the mouse", &[MouseLeft, MouseRight, Enter]),
];

pub(crate) fn bind_all(input: &mut Input) {
    for &(name, _, buttons) in [BUILDING, ORIENTING, PROGRAM, SLOTS, OTHERS].into_iter().flatten() {
        input.bind(name, buttons.iter().copied());
    }
}
