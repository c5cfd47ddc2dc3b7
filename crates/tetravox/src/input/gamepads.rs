//! Reading real gamepads, through gilrs.

use std::fmt;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Event, EventType, GamepadId, Gilrs, GilrsBuilder};

use super::{Button, Input, Stick};
use crate::{Error, Result};

/// How far a stick must move for its pad to take over from another. One that lies on a table drifts less.
const TAKES_OVER: f32 = 0.5;

/// The computer's gamepads, for a loop of one's own. The engine's loop reads them by itself.
///
/// They may be plugged in at any time. Of several, the one that was last used counts.
pub struct Gamepads {
    gilrs: Gilrs,
    active: Option<GamepadId>,
}

impl Gamepads {
    /// Starts listening. There need be no pad yet.
    ///
    /// # Errors
    /// When the system does not let pads be read.
    pub fn new() -> Result<Self> {
        // Its own filters would add a second dead zone to that of `Input`.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs = gilrs.map_err(|error| Error::other(format!("could not look for gamepads: {error}")))?;
        Ok(Self { gilrs, active: None })
    }

    /// Feeds in what has happened since the last call. Call it before each frame.
    pub fn poll(&mut self, input: &mut Input) {
        while let Some(event) = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            self.gilrs.update(&event);
            self.follow(event, input);
        }
        self.gilrs.inc();
        let Some(pad) = self.active.and_then(|id| self.gilrs.connected_gamepad(id)) else { return };
        input.set_stick(Stick::Left, [Axis::LeftStickX, Axis::LeftStickY].map(|axis| pad.value(axis).into()));
        input.set_stick(
            Stick::Right,
            [Axis::RightStickX, Axis::RightStickY].map(|axis| pad.value(axis).into()),
        );
    }

    fn follow(&mut self, Event { id, event, .. }: Event, input: &mut Input) {
        let is_deliberate = match event {
            EventType::ButtonPressed(..) => true,
            EventType::AxisChanged(axis, tilt, _) => axis.is_stick() && tilt.abs() > TAKES_OVER,
            _ => false,
        };
        if self.active != Some(id) {
            if !is_deliberate && self.active.is_some() {
                return;
            }
            input.release_gamepad();
            self.active = Some(id);
        }
        let is_trigger = |button: &Button| matches!(button, Button::LeftTrigger | Button::RightTrigger);
        let plain = |theirs| Button::from_gamepad(theirs).filter(|button| !is_trigger(button));
        match event {
            EventType::ButtonPressed(theirs, _) => {
                plain(theirs).into_iter().for_each(|ours| input.press(ours))
            }
            EventType::ButtonReleased(theirs, _) => {
                plain(theirs).into_iter().for_each(|ours| input.release(ours))
            }
            EventType::ButtonChanged(theirs, pull, _) => {
                if let Some(trigger) = Button::from_gamepad(theirs).filter(is_trigger) {
                    input.set_trigger(trigger, pull.into());
                }
            }
            EventType::Disconnected => {
                input.release_gamepad();
                self.active = None;
            }
            _ => {}
        }
    }
}

impl fmt::Debug for Gamepads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gamepads").field("active", &self.active).finish_non_exhaustive()
    }
}
