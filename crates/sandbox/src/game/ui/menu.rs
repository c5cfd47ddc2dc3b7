//! The pause menu.

use tetravox::egui::{self, Align2, Slider, Ui};
use tetravox::prelude::*;
use tetravox::render::Quality;

use crate::game::ui::worlds::WorldsPage;
use crate::game::ui::{Notices, Screen, photo, theme};
use crate::game::{Library, Session};

pub(crate) enum Choice {
    Open(Screen),
    Quit,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Worlds,
    Settings,
}

#[derive(Default)]
pub(crate) struct Menu {
    page: Page,
    worlds: WorldsPage,
}

impl Menu {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
        library: &Library,
        notices: &mut Notices,
    ) -> Option<Choice> {
        theme::panel(egui, "menu", Align2::CENTER_CENTER, [0.0, 0.0], |ui| {
            ui.set_width(520.0);
            ui.horizontal(|ui| {
                ui.heading("Tetravox");
                ui.add_space(16.0);
                ui.selectable_value(&mut self.page, Page::Worlds, "Worlds");
                ui.selectable_value(&mut self.page, Page::Settings, "Settings");
            });
            ui.separator();
            let mut choice = None;
            ui.scope(|ui| {
                ui.set_min_height(350.0);
                match self.page {
                    Page::Worlds if self.worlds.show(ui, context, session, library, notices) => {
                        choice = Some(Choice::Open(Screen::Playing))
                    }
                    Page::Worlds => {}
                    Page::Settings => settings(ui, context, session),
                }
            });
            ui.separator();
            ui.horizontal(|ui| {
                let buttons = [
                    ("Resume", Choice::Open(Screen::Playing)),
                    ("Photo mode", Choice::Open(Screen::Photo)),
                    ("Save and quit", Choice::Quit),
                ];
                buttons.into_iter().for_each(|(label, meaning)| {
                    choice = ui.button(label).clicked().then_some(meaning).or(choice.take())
                });
            });
            choice
        })
    }
}

fn settings(ui: &mut Ui, context: &mut Context, session: &mut Session) {
    ui.add(
        Slider::new(&mut context.view.distance, 32.0..=1024.0)
            .logarithmic(true)
            .integer()
            .text("View distance"),
    );
    ui.horizontal(|ui| {
        ui.label("Quality");
        ui.selectable_value(&mut context.window.quality, None, "automatic");
        for &quality in Quality::ALL {
            ui.selectable_value(&mut context.window.quality, Some(quality), quality.to_string());
        }
    });
    photo::hour_slider(ui, &mut session.clock.hour);
    ui.checkbox(&mut session.clock.runs, "Time passes");
}
