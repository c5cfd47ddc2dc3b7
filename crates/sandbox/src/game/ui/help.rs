//! The controls, on screen.

use tetravox::egui::{self, Align2, RichText, Ui, Vec2};
use tetravox::input::Input;

use crate::game::actions::{BUILDING, PROGRAM};
use crate::game::ui::theme;

const MOVING: [(&str, &[&str]); 4] = [
    ("Fly", &["forward", "left", "back", "right"]),
    ("Up, down", &["up", "down"]),
    ("Faster", &["faster"]),
    ("Look", &["look_left", "look_right", "look_up", "look_down"]),
];

pub(crate) fn show(egui: &egui::Context, input: &Input, in_full: bool) {
    theme::overlay("help", Align2::LEFT_TOP, [10.0, 10.0]).show(egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::new(3.0, 2.0);
            ui.spacing_mut().interact_size.y = 17.0;
            egui::Grid::new(("controls", in_full)).spacing([10.0, 2.0]).show(ui, |ui| {
                if !in_full {
                    return row(ui, input, "Help", &["help"]);
                }
                MOVING.into_iter().for_each(|(label, actions)| row(ui, input, label, actions));
                BUILDING.iter().for_each(|(action, label, _)| row(ui, input, label, &[action]));
                row(ui, input, "Slot: wheel or", &["previous_slot", "next_slot"]);
                PROGRAM.iter().for_each(|(action, label, _)| row(ui, input, label, &[action]));
            });
        });
    });
}

fn row(ui: &mut Ui, input: &Input, label: &str, actions: &[&str]) {
    ui.label(RichText::new(label).size(13.0));
    ui.horizontal(|ui| actions.iter().for_each(|action| theme::key_caps(ui, input.buttons(action))));
    ui.end_row();
}
