//! The input actions and their default bindings. Each can be used on a laptop.

use tetravox::input::Button::{self, *};
use tetravox::input::Input;

/// An input action's name, its label, and its default buttons.
pub(crate) type Binding = (&'static str, &'static str, &'static [Button]);

/// Ctrl with Space or an arrow belongs to macOS, and Ctrl with W closes a browser's tab.
const FASTER: &[Button] =
    if cfg!(target_os = "macos") || tetravox::web::IS_BROWSER { &[Alt, Control] } else { &[Control] };

const MOVING: &[Binding] = &[
    ("forward", "Forward", &[W]),
    ("back", "Back", &[S]),
    ("left", "Left", &[A]),
    ("right", "Right", &[D]),
    ("up", "Jump or rise", &[Space]),
    ("down", "Crouch or sink", &[Shift]),
    ("faster", "Faster", FASTER),
    ("look_left", "Look left", &[Left]),
    ("look_right", "Look right", &[Right]),
    ("look_up", "Look up", &[Up]),
    ("look_down", "Look down", &[Down]),
    ("walk", "Walk or fly", &[N]),
    ("no_clip", "No-clip", &[J]),
];

const BUILDING: &[Binding] = &[
    ("remove", "Remove", &[MouseLeft, Q]),
    ("place", "Place", &[MouseRight, E]),
    ("pick", "Pick", &[MouseMiddle, C]),
    ("match", "Match", &[M]),
    ("hand", "Sculpt or paint", &[U]),
    ("symmetry", "Symmetry", &[K]),
    ("blocks", "Choose a block", &[B]),
    ("undo", "Undo", &[Z]),
    ("redo", "Redo", &[Y]),
];

/// How many of the orienting actions turn or mirror. They come first.
pub(crate) const TURNS: usize = 5;

pub(crate) const ORIENTING: &[Binding] = &[
    ("turn", "Turn", &[R]),
    ("tip", "Tip", &[T]),
    ("roll", "Roll", &[G]),
    ("flip", "Flip", &[F]),
    ("mirror", "Mirror", &[X]),
    ("invert", "Invert", &[V]),
    ("lock", "Lock", &[L]),
];

const BUILD_MODE: &[Binding] = &[
    ("build_mode", "Build mode", &[Tab]),
    ("tool", "Use the tool", &[MouseLeft]),
    ("confirm", "Confirm", &[Enter]),
    ("orbit", "Orbit", &[MouseRight]),
    ("pan", "Pan", &[MouseMiddle, Alt]),
    ("zoom_in", "Zoom in", &[Equal]),
    ("zoom_out", "Zoom out", &[Minus]),
    ("copy", "Copy", &[C]),
    ("cut", "Cut", &[X]),
    ("paste", "Paste", &[V]),
    ("clear", "Clear", &[Backspace, Delete]),
];

const PROGRAM: &[Binding] = &[
    ("console", "Console", &[Slash, Backquote]),
    ("chat", "Chat", &[Enter, Semicolon]),
    ("screenshot", "Screenshot", &[F2, P]),
    ("figures", "Figures", &[F3, I]),
    ("photo", "Photo mode", &[F4, O]),
    ("map", "Map", &[F5, Comma]),
    ("work_light", "Work light", &[F6, Period]),
    ("help", "Help", &[F1, H]),
    ("capture", "Capture the mouse", &[MouseLeft, MouseRight, Enter]),
    ("previous_slot", "Previous slot", &[LeftBracket]),
    ("next_slot", "Next slot", &[RightBracket]),
];

pub(crate) const SLOTS: &[Binding] = &[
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

/// The actions whose buttons the player chooses.
pub(crate) fn all() -> impl Iterator<Item = &'static Binding> {
    [MOVING, BUILDING, ORIENTING, BUILD_MODE, PROGRAM, SLOTS].into_iter().flatten()
}

/// The menu keeps its key, so that there is always a way back to the settings.
pub(crate) fn bind_menu(input: &mut Input) {
    input.bind("menu", [Escape]);
}
