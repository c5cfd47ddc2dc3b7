//! winit's events as the game's.

use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::app::routing::Event;
use crate::input::Button;

/// How far a trackpad scrolls for one notch of a wheel, in logical pixels.
const NOTCH: f64 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    has_focus: bool,
}

impl Translator {
    pub(super) fn translate(&mut self, event: &WindowEvent, scale_factor: f64) -> Event {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => match event.state.is_pressed() {
                true => Event::KeyDown(key(event).filter(|_| !is_synthetic && !event.repeat)),
                false => Event::KeyUp(key(event)),
            },
            WindowEvent::MouseInput { state, button, .. } => match state.is_pressed() {
                true => Event::MouseDown(mouse_button(*button)),
                false => Event::MouseUp(mouse_button(*button)),
            },
            WindowEvent::MouseWheel { delta, .. } => {
                Event::Wheel(notches(*delta, scale_factor, cfg!(target_os = "macos")))
            }
            WindowEvent::CursorMoved { position, .. } => {
                Event::CursorMoved(DVec2::new(position.x, position.y))
            }
            WindowEvent::CursorLeft { .. } => Event::CursorLeft,
            WindowEvent::DroppedFile(path) => Event::FileDropped(path.clone()),
            // macOS tells every new window that it has no focus, which must not cancel a capture in `Game::start`.
            &WindowEvent::Focused(has_focus) => match std::mem::replace(&mut self.has_focus, has_focus) {
                true if !has_focus => Event::FocusLost,
                _ => Event::Other,
            },
            _ => Event::Other,
        }
    }

    /// Whether it is the press of the Windows key, which is about to take the focus away.
    pub(super) fn leads_to_another_window(event: &WindowEvent) -> bool {
        let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return false };
        event.state.is_pressed()
            && matches!(event.physical_key, PhysicalKey::Code(KeyCode::SuperLeft | KeyCode::SuperRight))
    }
}

fn key(event: &KeyEvent) -> Option<Button> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    Button::from_key(code)
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::MouseLeft),
        MouseButton::Right => Some(Button::MouseRight),
        MouseButton::Middle => Some(Button::MouseMiddle),
        MouseButton::Back => Some(Button::MouseBack),
        MouseButton::Forward => Some(Button::MouseForward),
        MouseButton::Other(_) => None,
    }
}

/// macOS gives from a tenth of a line for a notch up to many, by its speed, and turns the wheel sideways under Shift.
fn notches(delta: MouseScrollDelta, scale_factor: f64, is_macos: bool) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(x, y) if is_macos => {
            [y, x].into_iter().find(|&lines| lines != 0.0).map_or(0.0, |lines| lines.signum().into())
        }
        MouseScrollDelta::LineDelta(_, lines) => lines.into(),
        MouseScrollDelta::PixelDelta(pixels) => pixels.y / scale_factor / NOTCH,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notch_on_macos_counts_once_at_any_speed_and_with_shift() {
        let lines = [[0.0, 0.1], [0.0, -3.7], [-0.1, 0.0], [0.0, 0.0]]
            .map(|[x, y]| MouseScrollDelta::LineDelta(x, y));
        assert_eq!(lines.map(|delta| notches(delta, 2.0, true)), [1.0, -1.0, -1.0, 0.0]);
        assert_eq!(notches(MouseScrollDelta::LineDelta(1.0, 0.25), 2.0, false), 0.25);
    }

    #[test]
    fn only_a_window_that_has_had_the_focus_can_lose_it() {
        let mut translator = Translator::default();
        let events =
            [false, true, false].map(|has_focus| translator.translate(&WindowEvent::Focused(has_focus), 1.0));
        assert_eq!(events, [Event::Other, Event::Other, Event::FocusLost]);
    }
}
