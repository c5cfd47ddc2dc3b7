//! Deciding whether an event is the interface's or the game's.

use glam::DVec2;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::app::Context;
use crate::app::pointer::GrabState;
use crate::app::window::OpenWindow;
use crate::input::{Button, Input};

/// How far a trackpad scrolls for one notch of a wheel, in logical pixels.
const NOTCH: f64 = 40.0;

pub(crate) enum QueuedEvent {
    Window(WindowEvent),
    RawMotion(DVec2),
}

impl OpenWindow {
    /// Routes this frame's events. It stops after a click or a command key, which may open a menu or end a line
    /// and so change who gets the next events. That way a slow frame never misroutes fast input.
    pub(crate) fn route_queued_events(&mut self, context: &mut Context) {
        while let Some(queued) = self.queued_events.pop_front() {
            match queued {
                QueuedEvent::RawMotion(motion) => self.pointer.raw_motion(&mut context.input, motion),
                QueuedEvent::Window(event) => {
                    self.route(&event, context);
                    if self.ends_batch(&event, &context.input) {
                        return;
                    }
                }
            }
        }
    }

    fn ends_batch(&self, event: &WindowEvent, input: &Input) -> bool {
        match event {
            WindowEvent::MouseInput { state, .. } => {
                state.is_pressed() || self.pointer.grab_state() != GrabState::Grabbed
            }
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !event.repeat => {
                let PhysicalKey::Code(code) = event.physical_key else { return false };
                Button::from_key(code).is_some_and(|key| match key {
                    Button::Enter | Button::NumpadEnter | Button::Tab | Button::Escape => true,
                    _ if self.is_typing() => matches!(key, Button::Up | Button::Down),
                    _ => !input.is_for_moving(key),
                })
            }
            _ => false,
        }
    }

    fn is_typing(&self) -> bool {
        self.pointer.grab_state() == GrabState::Free && self.egui_input.egui_ctx().text_edit_focused()
    }

    /// Gives an event to the interface, to the game, or to both.
    fn route(&mut self, event: &WindowEvent, context: &mut Context) {
        use WindowEvent as E;
        let is_free = self.pointer.grab_state() == GrabState::Free;
        let is_input = matches!(
            event,
            E::KeyboardInput { .. } | E::MouseInput { .. } | E::MouseWheel { .. } | E::CursorMoved { .. }
        );
        if is_free || !is_input || is_release(event) {
            let _ = self.egui_input.on_window_event(&self.window, event);
        }
        let egui = self.egui_input.egui_ctx();
        let is_typing = self.is_typing();
        let on_interface = is_free && self.pointer.position().is_some_and(|position| covers(egui, position));
        let input = &mut context.input;
        match event {
            E::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return };
                match Button::from_key(code) {
                    Some(button) if !event.state.is_pressed() => input.release(button),
                    Some(_) if *is_synthetic || event.repeat => {}
                    Some(button) if !is_typing || button == Button::Escape => input.press(button),
                    _ => {}
                }
            }
            E::MouseInput { state, button, .. } => match mouse_button(*button) {
                Some(button) if !state.is_pressed() => self.pointer.release(input, button),
                Some(button) if !on_interface => self.pointer.press(input, button),
                _ => {}
            },
            E::MouseWheel { delta, .. } if !on_interface => input.scroll(match delta {
                MouseScrollDelta::LineDelta(_, lines) => (*lines).into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / self.window.scale_factor() / NOTCH,
            }),
            E::CursorMoved { position, .. } => {
                self.pointer.cursor_moved(input, Some(DVec2::new(position.x, position.y)))
            }
            E::CursorLeft { .. } => self.pointer.cursor_moved(input, None),
            E::DroppedFile(path) => input.drop_file(path),
            E::Focused(false) => {
                input.release_all();
                context.wants_pointer = false;
            }
            _ => {}
        }
    }
}

/// Whether the interface lies under a pixel. egui's own answer is a frame old, and so wrong for a quick click.
pub(crate) fn covers(egui: &egui::Context, pixel: DVec2) -> bool {
    let point = egui::pos2(pixel.x as f32, pixel.y as f32) / egui.pixels_per_point();
    let floats = |point| egui.layer_id_at(point).map(|layer| layer.order != egui::Order::Background);
    // Only that answer knows of side panels. It is of no use if the pointer was over something that floats.
    let on_panel = || egui.is_pointer_over_egui() && egui.pointer_latest_pos().and_then(floats) != Some(true);
    floats(point).is_some_and(|floats| floats || on_panel())
}

fn is_release(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput { event, .. } => !event.state.is_pressed(),
        WindowEvent::MouseInput { state, .. } => !state.is_pressed(),
        _ => false,
    }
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
