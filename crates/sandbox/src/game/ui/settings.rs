//! The menu's pages of settings and of keys.

use tetravox::console::WeatherChoice;
use tetravox::egui::{self, Align2, RichText, Slider, Ui};
use tetravox::input::Input;
use tetravox::prelude::*;
use tetravox::render::Quality;

use crate::clock::Clock;
use crate::game::actions;
use crate::game::settings::{Field, Settings};
use crate::game::widgets::{controls, theme};
use crate::rules::Rules;

const OFFERED_SCALES: [f64; 3] = [0.5, 0.75, 1.0];

pub(crate) fn general(ui: &mut Ui, settings: &mut Settings, clock: &mut Clock, rules: &mut Rules) {
    egui::Grid::new("settings").spacing([24.0, 6.0]).show(ui, |ui| {
        for entry in settings.entries().into_iter().filter(|entry| !entry.is_key()) {
            ui.label(entry.label);
            ui.horizontal(|ui| field(ui, entry.field));
            ui.end_row();
        }
    });
    ui.separator();
    ui.horizontal(|ui| {
        controls::hour_slider(ui, &mut clock.hour);
        ui.checkbox(&mut rules.time_passes, "Time passes");
        ui.checkbox(&mut rules.lives, "World lives")
            .on_hover_text("In this world, water flows, sand falls and animals roam.");
    });
}

fn field(ui: &mut Ui, field: Field) {
    match field {
        Field::Number(value, range) => {
            let (is_wide, decimals) =
                (range.end() / range.start() > 20.0, if *range.start() < 1.0 { 2 } else { 0 });
            let slider = Slider::new(value, range).logarithmic(is_wide).fixed_decimals(decimals);
            ui.add(slider.clamping(egui::SliderClamping::Edits).update_while_editing(false));
        }
        Field::Switch(is_on) => _ = ui.checkbox(is_on, ""),
        Field::Quality(chosen) => {
            ui.selectable_value(chosen, None, "automatic");
            for &quality in Quality::ALL {
                ui.selectable_value(chosen, Some(quality), quality.to_string());
            }
        }
        Field::Scale(chosen) => {
            let from_file = chosen.filter(|scale| !OFFERED_SCALES.contains(scale));
            ui.selectable_value(chosen, None, "automatic");
            for scale in OFFERED_SCALES.into_iter().chain(from_file) {
                ui.selectable_value(chosen, Some(scale), format!("{:.0}%", scale * 100.0));
            }
        }
        Field::Weather(chosen) => {
            for &choice in WeatherChoice::ALL {
                ui.selectable_value(chosen, choice, choice.name());
            }
        }
        Field::Buttons(_) => {}
    }
}

#[derive(Default)]
pub(crate) struct KeysPage {
    /// The action that is waiting for a button, and which of its buttons that will be.
    waiting: Option<(usize, usize)>,
}

impl KeysPage {
    pub(crate) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, settings: &mut Settings) {
        controls::scrolling_list(310.0).show(ui, |ui| {
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = 21.0;
            egui::Grid::new("keys").spacing([24.0, 4.0]).show(ui, |ui| {
                for (action, (_, label, _)) in actions::all().enumerate() {
                    ui.label(*label);
                    ui.horizontal(|ui| self.buttons(ui, settings, action));
                    ui.end_row();
                }
            });
        });
        ui.horizontal(|ui| {
            if ui.button("Reset all").clicked() {
                settings.keys = Settings::default().keys;
            }
            ui.label(theme::faint("Click a key to change it. A red one does two things."));
        });
    }

    fn buttons(&mut self, ui: &mut Ui, settings: &Settings, action: usize) {
        let keys = &settings.keys[action];
        for (place, &button) in keys.iter().enumerate() {
            let color = if clashes(settings, action, button) { theme::WARNING } else { theme::ACCENT };
            if ui.button(RichText::new(button.label()).color(color)).clicked() {
                self.waiting = Some((action, place));
            }
        }
        if ui.button(theme::faint("+")).clicked() {
            self.waiting = Some((action, keys.len()));
        }
    }

    /// Takes the next button, with nothing on screen that could catch a click.
    pub(crate) fn listen(&mut self, egui: &egui::Context, input: &Input, settings: &mut Settings) {
        let Some((action, place)) = self.waiting else { return };
        let label = actions::all().nth(action).map_or("", |(_, label, _)| label);
        let keys = &mut settings.keys[action];
        theme::overlay("listening", Align2::CENTER_CENTER, [0.0, 0.0]).show(egui, |ui| {
            theme::solid().show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.heading(format!("{label}: press a key or a mouse button"));
                let removal =
                    keys.get(place).map(|old| format!(" {old} again removes it.")).unwrap_or_default();
                ui.label(theme::faint(format!("Esc cancels.{removal}")));
            })
        });
        let Some(&button) = input.pressed_buttons().first() else { return };
        self.waiting = None;
        if button != Button::Escape {
            let old = (place < keys.len()).then(|| keys.remove(place));
            if old != Some(button) && !keys.contains(&button) {
                keys.insert(place, button);
            }
        }
    }
}

/// Whether another action has this button too. Actions that share a default button do not count, since they are
/// never in use together.
fn clashes(settings: &Settings, action: usize, button: Button) -> bool {
    let first = actions::all().nth(action).map_or(&[][..], |(.., buttons)| buttons);
    actions::all().zip(&settings.keys).any(|((.., others_first), keys)| {
        keys.contains(&button) && !others_first.iter().any(|shared| first.contains(shared))
    })
}
