//! A gamepad's sticks and triggers, which are buttons that can be partly down.

use glam::DVec2;

use super::{Button, Input};

pub(super) const DEAD_ZONE: f64 = 0.15;
/// The strength at which a stick's direction or a trigger goes down.
const PRESSED: f64 = 0.5;
/// It comes up only at less, so that a trembling thumb does not press it again and again.
const RELEASED: f64 = 0.4;

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stick {
    /// The one that walks.
    Left,
    /// The one that looks.
    Right,
}

impl Stick {
    /// Right, left, up and down.
    fn directions(self) -> [Button; 4] {
        use Button::*;
        match self {
            Self::Left => [LeftStickRight, LeftStickLeft, LeftStickUp, LeftStickDown],
            Self::Right => [RightStickRight, RightStickLeft, RightStickUp, RightStickDown],
        }
    }
}

impl Input {
    /// How strongly an action is asked for, from 0 to 1: the most of any of its buttons. A key gives 1 while it is
    /// [held](Self::held). A stick or a trigger gives anything between, and is held from about half way.
    pub fn strength(&self, action: &str) -> f64 {
        let of = |button: Button| {
            let is_held = || self.is_down(button) || self.pressed_buttons().contains(&button);
            self.strengths.get(&button).copied().unwrap_or_else(|| is_held().into())
        };
        self.listened_to(action).map(of).fold(0.0, f64::max)
    }

    /// Sets the share of a stick's or a trigger's travel that counts as none, from 0 to 0.9. It is 0.15 at first,
    /// and applies to what is fed in from now on. NaN is ignored.
    pub fn set_dead_zone(&mut self, share: f64) {
        if !share.is_nan() {
            self.dead_zone = share.clamp(0.0, 0.9);
        }
    }

    /// Feeds in where a stick is, with x to the right and y up, each from −1 to 1. A tilt that is not finite
    /// counts as centred.
    pub fn set_stick(&mut self, stick: Stick, tilt: impl Into<DVec2>) {
        let tilt = tilt.into();
        // The dead zone is round, so that it bends no direction.
        let DVec2 { x, y } = tilt.normalize_or_zero() * self.past_dead_zone(tilt.length());
        for (button, strength) in stick.directions().into_iter().zip([x, -x, y, -y]) {
            self.set_strength(button, strength.max(0.0));
        }
    }

    /// Feeds in how far a trigger is pulled, from 0 to 1. A pull that is not finite counts as 0.
    pub fn set_trigger(&mut self, trigger: Button, pull: f64) {
        self.set_strength(trigger, self.past_dead_zone(pull));
    }

    /// Lets go of the gamepad's buttons, sticks and triggers, as when it is unplugged.
    pub fn release_gamepad(&mut self) {
        Button::ALL.iter().filter(|button| button.is_gamepad()).for_each(|&button| self.release(button));
    }

    fn past_dead_zone(&self, travel: f64) -> f64 {
        if travel.is_finite() {
            ((travel - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    fn set_strength(&mut self, button: Button, strength: f64) {
        if strength >= PRESSED {
            self.press(button);
        } else if strength < RELEASED {
            self.release(button);
        }
        self.strengths.insert(button, strength);
    }
}
