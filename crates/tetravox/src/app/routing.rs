//! Deciding whether an event is the interface's or the game's.

use std::collections::VecDeque;
use std::path::PathBuf;

use glam::DVec2;

use crate::app::Context;
use crate::app::pointer::{GrabState, Pointer};
use crate::input::{Button, Input};

/// An event as the game sees it, whether it comes from a window or from a page.
#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    /// A key that has no name here is `None`, and so is one that repeats.
    KeyDown(Option<Button>),
    KeyUp(Option<Button>),
    MouseDown(Option<Button>),
    MouseUp(Option<Button>),
    /// In notches.
    Wheel(f64),
    /// In pixels.
    CursorMoved(DVec2),
    CursorLeft,
    RawMotion(DVec2),
    FileDropped(PathBuf),
    FocusLost,
    /// It is only the interface's.
    Other,
}

/// Each event waits with its form for egui, a `T`.
pub(crate) struct Router<T> {
    pub pointer: Pointer,
    queue: VecDeque<(Event, T)>,
}

impl<T> Router<T> {
    pub(crate) fn new() -> Self {
        Self { pointer: Pointer::default(), queue: VecDeque::new() }
    }

    pub(crate) fn push(&mut self, event: Event, for_interface: T) {
        self.queue.push_back((event, for_interface));
    }

    /// Routes this frame's events. It stops after a click or a command key, which may open a menu or end a line
    /// and so change who gets the next events. That way a slow frame never misroutes fast input.
    pub(crate) fn route(
        &mut self,
        context: &mut Context,
        egui: &egui::Context,
        mut to_interface: impl FnMut(T),
    ) {
        while let Some((event, for_interface)) = self.queue.pop_front() {
            let is_only_for_game = self.pointer.grab_state() != GrabState::Free
                && matches!(
                    event,
                    Event::KeyDown(_) | Event::MouseDown(_) | Event::Wheel(_) | Event::CursorMoved(_)
                );
            if !is_only_for_game {
                to_interface(for_interface);
            }
            let is_last = self.ends_batch(&event, &context.input, egui);
            self.give_to_game(event, context, egui);
            if is_last {
                break;
            }
        }
        let over_world = self.pointer.position().filter(|&at| !covers(egui, at));
        context
            .input
            .set_cursor(over_world.map(|position| position / DVec2::from(context.size.map(f64::from))));
    }

    /// Notes that the pointer has been taken or freed.
    pub(crate) fn set_grab_state(&mut self, grab_state: GrabState, input: &mut Input) {
        self.pointer.set_grab_state(grab_state);
        // The click that took the pointer must not act on the world too, and no key may stick under a menu.
        match grab_state {
            GrabState::Free => input.release_all(),
            _ => Button::ALL
                .iter()
                .filter(|button| button.is_mouse())
                .for_each(|&button| input.release(button)),
        }
    }

    fn ends_batch(&self, event: &Event, input: &Input, egui: &egui::Context) -> bool {
        match *event {
            Event::MouseDown(_) => true,
            Event::MouseUp(_) => self.pointer.grab_state() != GrabState::Grabbed,
            Event::KeyDown(Some(key)) => match key {
                Button::Enter | Button::NumpadEnter | Button::Tab | Button::Escape => true,
                _ if self.is_typing(egui) => matches!(key, Button::Up | Button::Down),
                _ => !input.is_for_moving(key),
            },
            _ => false,
        }
    }

    fn is_typing(&self, egui: &egui::Context) -> bool {
        self.pointer.grab_state() == GrabState::Free && egui.text_edit_focused()
    }

    fn give_to_game(&mut self, event: Event, context: &mut Context, egui: &egui::Context) {
        let on_interface = self.pointer.position().is_some_and(|position| covers(egui, position));
        let input = &mut context.input;
        match event {
            Event::KeyDown(Some(key)) if !self.is_typing(egui) || key == Button::Escape => input.press(key),
            Event::KeyUp(Some(key)) => input.release(key),
            Event::MouseDown(Some(button)) if !on_interface => self.pointer.press(input, button),
            Event::MouseUp(Some(button)) => self.pointer.release(input, button),
            Event::Wheel(notches) if !on_interface => input.scroll(notches),
            Event::CursorMoved(position) => self.pointer.cursor_moved(input, Some(position)),
            Event::CursorLeft => self.pointer.cursor_moved(input, None),
            Event::RawMotion(motion) => self.pointer.raw_motion(input, motion),
            Event::FileDropped(path) => input.drop_file(path),
            Event::FocusLost => {
                input.release_all();
                context.wants_pointer = false;
            }
            _ => {}
        }
    }
}

/// Whether the interface lies under a pixel. egui's own answer is a frame old, and so wrong for a quick click.
fn covers(egui: &egui::Context, pixel: DVec2) -> bool {
    let point = egui::pos2(pixel.x as f32, pixel.y as f32) / egui.pixels_per_point();
    let floats = |point| egui.layer_id_at(point).map(|layer| layer.order != egui::Order::Background);
    // Only that answer knows of side panels. It is of no use if the pointer was over something that floats.
    let on_panel = || egui.is_pointer_over_egui() && egui.pointer_latest_pos().and_then(floats) != Some(true);
    floats(point).is_some_and(|floats| floats || on_panel())
}
