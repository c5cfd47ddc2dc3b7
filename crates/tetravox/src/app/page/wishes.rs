//! What the game wants of the page.

use egui::{CursorIcon, OutputCommand, PlatformOutput};
use serde::Serialize;
use tetravox_platform::browser::page;

use crate::app::Context;

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Wishes {
    title: String,
    fullscreen: bool,
    wants_pointer: bool,
    /// As CSS names it.
    cursor: &'static str,
    /// Whether a text field has the keyboard.
    is_typing: bool,
    /// Whether closing the tab would lose something.
    has_unsaved_changes: bool,
}

impl Wishes {
    /// Tells the page what is new.
    pub(super) fn update(&mut self, context: &Context, output: &PlatformOutput) {
        let now = Self {
            title: context.window.title.clone(),
            fullscreen: context.window.fullscreen,
            wants_pointer: context.wants_pointer,
            cursor: cursor_name(output.cursor_icon),
            is_typing: output.ime.is_some(),
            has_unsaved_changes: context.world.can_save() && context.world.has_unsaved_changes(),
        };
        if now != *self {
            *self = now;
            page::notify("wish", self);
        }
        for command in &output.commands {
            if let OutputCommand::CopyText(text) = command {
                page::notify("copy", text);
            }
        }
    }
}

fn cursor_name(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::None => "none",
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::Crosshair => "crosshair",
        CursorIcon::Move => "move",
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::NotAllowed => "not-allowed",
        CursorIcon::ResizeHorizontal => "ew-resize",
        CursorIcon::ResizeVertical => "ns-resize",
        _ => "default",
    }
}
