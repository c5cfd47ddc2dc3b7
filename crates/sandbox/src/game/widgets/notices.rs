//! Messages that go away by themselves, and the one that must not: that the world is not being saved.

use std::collections::VecDeque;
use std::fmt::Display;

use tetravox::egui::{self, Align2, Color32, RichText};

use crate::game::widgets::theme;

const SHOWN_AT_ONCE: usize = 4;

struct Notice {
    text: String,
    color: Color32,
    seconds_left: f64,
}

#[derive(Default)]
pub(crate) struct Notices(VecDeque<Notice>);

impl Notices {
    pub(crate) fn tell(&mut self, text: impl Display) {
        self.add(Notice { text: text.to_string(), color: theme::TEXT, seconds_left: 5.0 });
    }

    pub(crate) fn tell_at_length(&mut self, text: impl Display) {
        self.add(Notice { text: text.to_string(), color: theme::TEXT, seconds_left: 15.0 });
    }

    pub(crate) fn warn(&mut self, text: impl Display) {
        self.add(Notice { text: format!("{text:#}"), color: theme::WARNING, seconds_left: 10.0 });
    }

    pub(crate) fn report(&mut self, outcome: anyhow::Result<String>) {
        match outcome {
            Ok(text) => self.tell(text),
            Err(error) => self.warn(error),
        }
    }

    fn add(&mut self, notice: Notice) {
        self.0.retain(|shown| shown.text != notice.text);
        self.0.push_front(notice);
        self.0.truncate(SHOWN_AT_ONCE);
    }

    pub(crate) fn show(&mut self, egui: &egui::Context, seconds: f64, lasting: Option<String>) {
        self.0.retain_mut(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left > 0.0
        });
        let passing = self.0.iter().map(|notice| (&notice.text, notice.color));
        theme::overlay("notices", Align2::CENTER_TOP, [0.0, 10.0]).order(egui::Order::Tooltip).show(
            egui,
            |ui| {
                // Between the help and the tools.
                ui.set_max_width((egui.content_rect().width() - 620.0).clamp(200.0, 600.0));
                for (text, color) in lasting.iter().map(|text| (text, theme::WARNING)).chain(passing) {
                    theme::glass()
                        .fill(Color32::from_black_alpha(215))
                        .show(ui, |ui| ui.label(RichText::new(text).color(color)));
                }
            },
        );
    }
}
