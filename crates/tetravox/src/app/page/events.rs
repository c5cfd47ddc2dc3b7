//! The page's events as the game's and as egui's.

use std::path::PathBuf;

use egui::{Event as EguiEvent, PointerButton};
use glam::DVec2;
use serde::Deserialize;

use crate::app::routing::Event;
use crate::input::Button;

/// In the order of `MouseEvent.button`.
const MOUSE_BUTTONS: [(Button, PointerButton); 5] = [
    (Button::MouseLeft, PointerButton::Primary),
    (Button::MouseMiddle, PointerButton::Middle),
    (Button::MouseRight, PointerButton::Secondary),
    (Button::MouseBack, PointerButton::Extra1),
    (Button::MouseForward, PointerButton::Extra2),
];

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Modifiers {
    alt: bool,
    control: bool,
    shift: bool,
    /// Cmd, on a Mac only.
    command: bool,
}

impl From<Modifiers> for egui::Modifiers {
    fn from(Modifiers { alt, control, shift, command }: Modifiers) -> Self {
        Self { alt, ctrl: control, shift, mac_cmd: command, command: command || control }
    }
}

/// Positions are in the screen's pixels.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum PageEvent {
    Key {
        code: String,
        key: String,
        pressed: bool,
        repeat: bool,
        modifiers: Modifiers,
    },
    Modifiers {
        modifiers: Modifiers,
    },
    Text {
        text: String,
    },
    Paste {
        text: String,
    },
    Copy,
    Cut,
    Cursor {
        at: [f64; 2],
    },
    Leave,
    Motion {
        by: [f64; 2],
    },
    Button {
        button: usize,
        pressed: bool,
        at: [f64; 2],
        modifiers: Modifiers,
    },
    Wheel {
        notches: f64,
        by: [f64; 2],
        modifiers: Modifiers,
    },
    File {
        path: PathBuf,
    },
    /// The page has lost the focus or the pointer lock.
    Blur,
}

impl PageEvent {
    pub(super) fn translate(self, pixels_per_point: f32) -> (Event, Option<EguiEvent>) {
        let points =
            |pixels: [f64; 2]| egui::Vec2::from(pixels.map(|pixels| pixels as f32)) / pixels_per_point;
        match self {
            Self::Key { code, key, pressed, repeat, modifiers } => {
                let (button, modifiers) = (Button::from_code(&code), modifiers.into());
                let named = egui::Key::from_name(&key);
                (
                    if pressed { Event::KeyDown(button.filter(|_| !repeat)) } else { Event::KeyUp(button) },
                    named.map(|key| EguiEvent::Key { key, physical_key: None, pressed, repeat, modifiers }),
                )
            }
            Self::Modifiers { modifiers } => {
                (Event::Other, Some(EguiEvent::ModifiersChanged(modifiers.into())))
            }
            // As a key's press, it is kept from the interface while the pointer is captured.
            Self::Text { text } => (Event::KeyDown(None), Some(EguiEvent::Text(text))),
            Self::Paste { text } => (Event::KeyDown(None), Some(EguiEvent::Paste(text))),
            Self::Copy => (Event::KeyDown(None), Some(EguiEvent::Copy)),
            Self::Cut => (Event::KeyDown(None), Some(EguiEvent::Cut)),
            Self::Cursor { at } => {
                (Event::CursorMoved(at.into()), Some(EguiEvent::PointerMoved(points(at).to_pos2())))
            }
            Self::Leave => (Event::CursorLeft, Some(EguiEvent::PointerGone)),
            Self::Motion { by } => (Event::RawMotion(DVec2::from(by)), None),
            Self::Button { button, pressed, at, modifiers } => {
                let (own, egui) = MOUSE_BUTTONS.get(button).copied().unzip();
                let (pos, modifiers) = (points(at).to_pos2(), modifiers.into());
                (
                    if pressed { Event::MouseDown(own) } else { Event::MouseUp(own) },
                    egui.map(|button| EguiEvent::PointerButton { pos, button, pressed, modifiers }),
                )
            }
            Self::Wheel { notches, by, modifiers } => {
                let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
                let turn = EguiEvent::MouseWheel {
                    source: egui::MouseWheelSource::Unknown,
                    unit,
                    delta: points(by),
                    phase,
                    modifiers: modifiers.into(),
                };
                (Event::Wheel(notches), Some(turn))
            }
            Self::File { path } => (Event::FileDropped(path), None),
            Self::Blur => (Event::FocusLost, None),
        }
    }
}
