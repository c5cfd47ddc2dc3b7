//! Keys, the mouse and a gamepad, read as named actions.

mod analog;
mod bindings;
mod button;
#[cfg(feature = "gamepad")]
mod gamepads;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use glam::DVec2;

pub use analog::Stick;
use bindings::Bindings;
pub use button::{Button, UnknownButton};
#[cfg(feature = "gamepad")]
pub use gamepads::Gamepads;

/// The input that arrived between two frames, or between two fixed steps.
#[derive(Clone, Debug, Default)]
struct InputEvents {
    pressed: Vec<Button>,
    released: Vec<Button>,
    motion: DVec2,
    notches: i32,
    files: Vec<PathBuf>,
}

/// The state of the keys, the mouse and a gamepad. The window feeds it; a test can feed it too.
///
/// "This frame" means since the last frame, and within a fixed step it means since the last step, so that
/// neither misses a press or sees one twice.
#[derive(Clone, Debug)]
pub struct Input {
    bindings: Bindings,
    down: BTreeSet<Button>,
    /// Of the buttons that were last fed in as sticks or triggers.
    strengths: BTreeMap<Button, f64>,
    dead_zone: f64,
    /// Since the last frame, and since the last fixed step.
    since: Vec<InputEvents>,
    in_fixed_step: bool,
    cursor: Option<DVec2>,
    /// Scrolling that has not yet added up to a notch.
    scrolled: f64,
}

impl Input {
    /// Starts with nothing held, and these actions bound: `forward`, `back`, `left` and `right` to WASD, `up` to Space,
    /// `down` to Shift, `faster` to Ctrl, and `look_left`, `look_right`, `look_up` and `look_down` to the arrows. On
    /// macOS and in a browser, Alt is `faster` too.
    ///
    /// These actions also follow a gamepad: the left stick moves, the right one looks, south is `up`, east is `down`, and
    /// a click of the left stick is `faster`. Each does so until it is bound to a pad's button or to nothing, or its
    /// pad's button is bound to any action.
    pub fn new() -> Self {
        Self {
            bindings: Bindings::new(),
            down: BTreeSet::new(),
            strengths: BTreeMap::new(),
            dead_zone: analog::DEAD_ZONE,
            since: vec![InputEvents::default()],
            in_fixed_step: false,
            cursor: None,
            scrolled: 0.0,
        }
    }

    /// Gives an action its buttons, in place of any that it had.
    pub fn bind(&mut self, action: impl Into<String>, buttons: impl IntoIterator<Item = Button>) {
        self.bindings.bind(action.into(), buttons.into_iter().collect());
    }

    /// An action's buttons, without the [gamepad's defaults](Self::new). An unknown action has none, and so never
    /// happens.
    pub fn buttons(&self, action: &str) -> &[Button] {
        self.bindings.bound_to(action)
    }

    /// Whether one of an action's buttons is down, or was for a moment this frame.
    pub fn held(&self, action: &str) -> bool {
        self.pressed(action) || self.listened_to(action).any(|button| self.is_down(button))
    }

    /// Whether one of an action's buttons went down this frame.
    pub fn pressed(&self, action: &str) -> bool {
        self.presses(action) > 0
    }

    /// How many times an action's buttons went down this frame, which a slow frame can make several.
    pub fn presses(&self, action: &str) -> usize {
        self.pressed_buttons()
            .iter()
            .filter(|&&button| self.listened_to(action).any(|own| own == button))
            .count()
    }

    /// Whether one of an action's buttons came up this frame.
    pub fn released(&self, action: &str) -> bool {
        self.listened_to(action).any(|button| self.recent().released.contains(&button))
    }

    /// From −1 to 1, by the [strengths](Self::strength) of two opposite actions. Keys give −1, 0 or 1.
    pub fn axis(&self, negative: &str, positive: &str) -> f64 {
        self.strength(positive) - self.strength(negative)
    }

    /// Every button that went down this frame, in order, bound or not.
    pub fn pressed_buttons(&self) -> &[Button] {
        &self.recent().pressed
    }

    /// How far the mouse moved this frame, rightwards and downwards, in about pixels.
    pub fn motion(&self) -> DVec2 {
        self.recent().motion
    }

    /// How many notches the wheel turned this frame, away from the player.
    pub fn wheel(&self) -> i32 {
        self.recent().notches
    }

    /// Where a free cursor is over the world, from (0, 0) at the window's top left to (1, 1).
    pub fn cursor(&self) -> Option<DVec2> {
        self.cursor
    }

    /// The files that were dropped on the window this frame.
    pub fn dropped_files(&self) -> &[PathBuf] {
        &self.recent().files
    }

    /// Feeds in that a button went down. A key's repeats are ignored.
    pub fn press(&mut self, button: Button) {
        self.strengths.remove(&button);
        if self.down.insert(button) {
            self.since.iter_mut().for_each(|since| since.pressed.push(button));
        }
    }

    /// Feeds in that a button came up.
    pub fn release(&mut self, button: Button) {
        self.strengths.entry(button).and_modify(|strength| *strength = 0.0);
        if self.down.remove(&button) {
            self.since.iter_mut().for_each(|since| since.released.push(button));
        }
    }

    /// Lets go of every button, as when the window loses focus and would never hear of it.
    pub fn release_all(&mut self) {
        self.strengths.values_mut().for_each(|strength| *strength = 0.0);
        self.down.clone().into_iter().for_each(|button| self.release(button));
    }

    /// Feeds in a [motion](Self::motion) of the mouse.
    pub fn move_mouse(&mut self, motion: impl Into<DVec2>) {
        let motion = motion.into();
        self.since.iter_mut().for_each(|since| since.motion += motion);
    }

    /// Feeds in where the [cursor](Self::cursor) is.
    pub fn set_cursor(&mut self, cursor: Option<DVec2>) {
        self.cursor = cursor;
    }

    /// Feeds in a turn of the wheel. A trackpad's fractions add up to whole notches.
    pub fn scroll(&mut self, notches: f64) {
        self.scrolled += if notches.is_finite() { notches } else { 0.0 };
        let whole = self.scrolled.trunc();
        self.scrolled -= whole;
        self.since.iter_mut().for_each(|since| since.notches = since.notches.saturating_add(whole as i32));
    }

    /// Feeds in a file that was dropped on the window.
    pub fn drop_file(&mut self, path: impl Into<PathBuf>) {
        let path = path.into();
        self.since.iter_mut().for_each(|since| since.files.push(path.clone()));
    }

    /// Starts the next frame. [`App`](crate::app::App) does this; a loop of one's own must too.
    pub fn end_frame(&mut self) {
        self.since[0] = InputEvents::default();
    }

    #[cfg(feature = "graphics")]
    pub(crate) fn is_for_moving(&self, button: Button) -> bool {
        bindings::MOVEMENT.iter().any(|(action, ..)| self.buttons(action).contains(&button))
    }

    /// Makes it as if a button had not been pressed.
    #[cfg(feature = "graphics")]
    pub(crate) fn forget(&mut self, button: Button) {
        self.down.remove(&button);
        self.since.iter_mut().for_each(|since| since.pressed.retain(|&pressed| pressed != button));
    }

    /// Starts a second list of events, for the fixed steps. It is off by default, because a game with a loop of
    /// its own would never clear it.
    #[cfg(feature = "graphics")]
    pub(crate) fn expect_fixed_steps(&mut self) {
        if let [frame] = &self.since[..] {
            self.since.push(frame.clone());
        }
    }

    #[cfg(feature = "graphics")]
    pub(crate) fn begin_fixed_step(&mut self) {
        self.in_fixed_step = true;
    }

    #[cfg(feature = "graphics")]
    pub(crate) fn end_fixed_step(&mut self) {
        self.in_fixed_step = false;
        self.since.iter_mut().skip(1).for_each(|since| *since = InputEvents::default());
    }

    pub(crate) fn is_down(&self, button: Button) -> bool {
        self.down.contains(&button)
    }

    fn listened_to(&self, action: &str) -> impl Iterator<Item = Button> {
        self.buttons(action).iter().copied().chain(self.bindings.gamepad_default(action))
    }

    fn recent(&self) -> &InputEvents {
        &self.since[usize::from(self.in_fixed_step)]
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new()
    }
}
