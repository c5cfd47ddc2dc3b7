//! The chat, and the names over other players.

use std::time::Duration;

use tetravox::egui::text::LayoutJob;
use tetravox::egui::{self, Align2, Color32, FontId, Key, Modifiers, TextEdit, TextFormat, Ui};
use tetravox::net::MAX_CHAT_LENGTH;
use tetravox::prelude::*;

use crate::game::together::{Appearance, Line, Together};
use crate::game::ui::Screen;
use crate::game::widgets::{Notices, theme};

const SHOWN_FOR: Duration = Duration::from_secs(15);
const SHOWN_AT_ONCE: usize = 6;
const WIDTH: f32 = 420.0;
/// Over the hotbar, and clear of the help.
const PLACE: [f32; 2] = [-10.0, -120.0];
/// From the feet, in blocks.
const NAME_HEIGHT: f64 = 2.1;
/// Farther than this, a name tells how far.
const FAR: f64 = 64.0;

pub(crate) fn tint([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.25)
}

fn line(ui: &mut Ui, Line { from, text, .. }: &Line) {
    let (mut job, format) =
        (LayoutJob::default(), |color| TextFormat::simple(FontId::proportional(14.5), color));
    if let Some((name, color)) = from {
        job.append(&format!("{name}: "), 0.0, format(tint(*color)));
    }
    job.append(text, 0.0, format(if from.is_some() { theme::TEXT } else { theme::FAINT }));
    ui.add(egui::Label::new(job).wrap());
}

/// The latest lines, while playing.
pub(crate) fn recent(egui: &egui::Context, together: &Together) {
    let lines =
        together.chat.0.iter().rev().take(SHOWN_AT_ONCE).take_while(|line| line.time.elapsed() < SHOWN_FOR);
    let lines = Vec::from_iter(lines);
    if !lines.is_empty() {
        theme::overlay("recent chat", Align2::RIGHT_BOTTOM, PLACE).show(egui, |ui| {
            theme::glass().show(ui, |ui| {
                ui.set_max_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 2.0;
                lines.iter().rev().for_each(|next| line(ui, next));
            });
        });
    }
}

/// They show through walls and at any distance, so that friends find each other.
pub(crate) fn names(ui: &Ui, context: &Context, together: &Together) {
    for player in together.others() {
        let Some(replica) = player.replica else { continue };
        let draft = replica.appearance::<Appearance>().and_then(|appearance| appearance.draft());
        let over_draft = draft.map(|draft| {
            draft.min().corner().midpoint(draft.max().corner() + 1.0).with_y(f64::from(draft.max().y) + 1.5)
        });
        for place in over_draft.into_iter().chain([replica.position + DVec3::Y * NAME_HEIGHT]) {
            let text = match place.distance(context.view.camera.position) {
                ..FAR => player.name.clone(),
                distance => format!("{}  {:.0}", player.name, (distance / 10.0).round() * 10.0),
            };
            if let Some(at) = context.on_screen(ui, place) {
                theme::tag(ui.painter(), at, text, tint(together.color(player.id)));
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct ChatPanel {
    text: String,
}

impl ChatPanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        together: &mut Together,
        notices: &mut Notices,
    ) -> Option<Screen> {
        let sends = theme::panel(egui, "chat", Align2::RIGHT_BOTTOM, PLACE, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            let log = egui::ScrollArea::vertical()
                .max_height(220.0)
                .auto_shrink([false, true])
                .stick_to_bottom(true);
            log.show(ui, |ui| together.chat.0.iter().for_each(|next| line(ui, next)));
            ui.add_space(6.0);
            // The Enter that has opened the panel finds the field without the keyboard.
            let has_focus = ui.memory(|memory| memory.focused().is_some());
            let sends = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) && has_focus;
            let field =
                TextEdit::singleline(&mut self.text).hint_text("Say something").char_limit(MAX_CHAT_LENGTH);
            theme::keep_focus(&ui.add(field.desired_width(f32::INFINITY)));
            sends
        });
        if sends && !self.text.trim().is_empty() {
            together.client.say(self.text.trim()).map_err(|error| notices.warn(error)).ok()?;
            self.text.clear();
        }
        sends.then_some(Screen::Playing)
    }
}
