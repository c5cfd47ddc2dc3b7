//! Photo mode: nothing over the world but one panel, and that only while the mouse is free.

use tetravox::egui::{self, Align2};
use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::Size;

use crate::folders;
use crate::game::ui::Screen;
use crate::game::widgets::{Notices, controls, theme};
use crate::game::{Session, take_picture};

pub(crate) struct PhotoPanel {
    size: String,
}

impl Default for PhotoPanel {
    fn default() -> Self {
        Self { size: "1920x1080".into() }
    }
}

impl PhotoPanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
        notices: &mut Notices,
    ) -> Option<Screen> {
        if context.input.pressed("capture") {
            context.capture_pointer(!context.pointer_is_captured());
        }
        if context.pointer_is_captured() {
            return None;
        }
        theme::panel(egui, "photo", Align2::RIGHT_BOTTOM, [-10.0, -10.0], |ui| {
            controls::hour_slider(ui, &mut session.clock.hour);
            let leaves = ui.horizontal(|ui| {
                ui.add(egui::TextEdit::singleline(&mut self.size).desired_width(96.0));
                if ui.button("Take the picture").clicked() {
                    notices.report(self.take(context));
                }
                ui.button("Leave").clicked()
            });
            ui.label(theme::faint("Click the world to hide this and look around."));
            leaves.inner.then_some(Screen::Playing)
        })
    }

    /// One picture can afford the best quality, whatever play is set to.
    fn take(&self, context: &mut Context) -> anyhow::Result<String> {
        let size: Size = self.size.parse()?;
        let usual = context.window.quality.replace(Quality::High);
        let saved = take_picture(context, size);
        context.window.quality = usual;
        Ok(folders::saved_message(&saved?))
    }
}
