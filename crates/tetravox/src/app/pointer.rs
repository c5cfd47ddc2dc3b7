//! Turning the mouse into input, whether it is free, grabbed, or could not be grabbed.

use glam::DVec2;

use crate::app::absolute_motion::AbsoluteMotion;
use crate::input::{Button, Input};

/// A button that moves further than this while held is dragging, not clicking. In pixels.
const CLICK_SLACK: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GrabState {
    #[default]
    Free,
    Grabbed,
    /// The game wants the pointer and the system refused, so looking is done by dragging.
    Refused,
}

#[derive(Default)]
pub(crate) struct Pointer {
    grab_state: GrabState,
    /// In pixels.
    position: Option<DVec2>,
    /// While the grab is refused: the button that is down, and how far it has been dragged.
    drag: Option<(Button, f64)>,
    absolute: AbsoluteMotion,
}

impl Pointer {
    pub(crate) fn grab_state(&self) -> GrabState {
        self.grab_state
    }

    pub(crate) fn set_grab_state(&mut self, grab_state: GrabState) {
        *self = Self { grab_state, absolute: self.absolute, ..Self::default() };
    }

    pub(crate) fn position(&self) -> Option<DVec2> {
        self.position.filter(|_| self.grab_state == GrabState::Free)
    }

    /// The device's own motion, which goes on at the edge of the screen.
    pub(crate) fn raw_motion(&mut self, input: &mut Input, motion: DVec2) {
        let is_grabbed = self.grab_state == GrabState::Grabbed;
        let motion = self.absolute.filter(motion, is_grabbed);
        if is_grabbed {
            input.move_mouse(motion);
        }
    }

    /// Whether the device gives positions in place of motion, so that a grab is of no use.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn is_absolute(&self) -> bool {
        self.absolute.is_noticed()
    }

    pub(crate) fn cursor_moved(&mut self, input: &mut Input, to: Option<DVec2>) {
        let Some((from, to)) = std::mem::replace(&mut self.position, to).zip(to) else { return };
        match (self.grab_state, &mut self.drag) {
            (GrabState::Free, _) => input.move_mouse(to - from),
            (GrabState::Refused, Some((_, dragged))) => {
                *dragged += from.distance(to);
                input.move_mouse(to - from);
            }
            _ => {}
        }
    }

    pub(crate) fn press(&mut self, input: &mut Input, button: Button) {
        match self.grab_state {
            GrabState::Refused => self.drag = Some((button, 0.0)),
            _ => input.press(button),
        }
    }

    pub(crate) fn release(&mut self, input: &mut Input, button: Button) {
        if self.drag.take_if(|(held, _)| *held == button).is_some_and(|(_, dragged)| dragged <= CLICK_SLACK) {
            input.press(button);
        }
        input.release(button);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses at one point and lets go at another, after some idle movement.
    fn drag(grab_state: GrabState, by: [f64; 2]) -> Input {
        let (mut pointer, mut input) = (Pointer::default(), Input::new());
        pointer.set_grab_state(grab_state);
        pointer.cursor_moved(&mut input, Some(DVec2::ZERO));
        pointer.cursor_moved(&mut input, Some(DVec2::splat(100.0)));
        pointer.press(&mut input, Button::MouseLeft);
        pointer.cursor_moved(&mut input, Some(DVec2::from(by) + 100.0));
        pointer.raw_motion(&mut input, DVec2::from(by) * 2.0);
        pointer.release(&mut input, Button::MouseLeft);
        input
    }

    #[test]
    fn with_the_grab_refused_dragging_looks_and_removes_nothing() {
        let input = drag(GrabState::Refused, [30.0, -8.0]);
        assert_eq!((input.motion(), input.pressed_buttons()), (DVec2::new(30.0, -8.0), &[][..]));
    }

    #[test]
    fn with_the_grab_refused_a_click_is_still_a_click() {
        assert_eq!(drag(GrabState::Refused, [1.0, 1.0]).pressed_buttons(), [Button::MouseLeft]);
    }

    #[test]
    fn a_grabbed_pointer_looks_by_raw_motion_alone() {
        assert_eq!(drag(GrabState::Grabbed, [30.0, -8.0]).motion(), DVec2::new(60.0, -16.0));
    }
}
