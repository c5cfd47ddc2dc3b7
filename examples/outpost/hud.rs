//! The words and gauges over the game, and the chest.

use tetravox::egui::{self, Align2, Color32, ProgressBar, RichText, Ui};
use tetravox::prelude::*;

use crate::game::Outpost;
use crate::orders::prop_name;
use crate::state::*;

const CREAM: Color32 = Color32::from_rgb(255, 246, 226);
const GOLD: Color32 = Color32::from_rgb(255, 190, 70);
const KEYS: &str =
    "WASD walks   ·   1 to 7 choose a tool   ·   A click wields it   ·   E uses   ·   F eats wheat";

pub(crate) fn show(game: &mut Outpost, context: &mut Context, ui: &mut Ui) {
    let (keeper, progress) = (game.progress.keeper(game.client.id()).clone(), &game.progress);
    ui.painter().rect_filled(ui.max_rect(), 0, Color32::RED.gamma_multiply(0.3 * game.pain as f32));
    ui.painter().circle(ui.max_rect().center(), 2.5, CREAM, (1.0, Color32::BLACK));
    plate(ui, Align2::LEFT_TOP, 16.0, |ui| {
        let (part, length) = if progress.is_night { ("Night", NIGHT_SECONDS) } else { ("Day", DAY_SECONDS) };
        let left = length.saturating_sub(progress.seconds);
        ui.label(words(
            format!("{part} {}   {}:{:02}", progress.nights_held + 1, left / 60, left % 60),
            22.0,
        ));
        gauge(ui, "Hearth", progress.hearth_damage, FULL_HEARTH, Color32::from_rgb(200, 110, 20));
        gauge(ui, "Health", keeper.wounds, FULL_HEALTH, Color32::from_rgb(170, 40, 50));
        ui.label(words(listed(keeper.pack, true), 16.0));
    });
    plate(ui, Align2::CENTER_BOTTOM, 16.0, |ui| {
        egui::Grid::new("tools").min_col_width(72.0).show(ui, |ui| {
            for (number, tool) in (1..).zip(Tool::ALL) {
                ui.label(words(format!("{number} {tool:?}"), 18.0).color(if tool == game.tool {
                    GOLD
                } else {
                    CREAM
                }));
            }
            ui.end_row();
            Tool::ALL.into_iter().for_each(|tool| _ = ui.label(words(listed(tool.cost(), false), 12.0)));
        });
    });
    let hint = match context.pointed_at(REACH).map_or("", |at| prop_name(&context.world, at.block)) {
        _ if context.view.seconds < game.notice.1 => &game.notice.0,
        "chest" => "E opens and shuts the chest, which everyone shares.",
        "iron_door" => "E works the sluice.",
        "bed" if !progress.is_night => "E rests until nightfall.",
        _ if progress.nights_held > 0 || progress.is_night => "",
        _ if progress.seconds < 25 => KEYS,
        _ => "Chop trees, boulders and wheat. Open the sluice by the pond, and the moat will slow them.",
    };
    if !hint.is_empty() {
        plate(ui, Align2::CENTER_TOP, 60.0, |ui| _ = ui.label(words(hint, 18.0)));
    }
    if game.is_at_chest {
        plate(ui, Align2::CENTER_CENTER, 0.0, |ui| chest(game, keeper.pack, ui));
    }
}

fn chest(game: &mut Outpost, pack: Goods, ui: &mut Ui) {
    egui::Grid::new("chest").spacing([18.0, 10.0]).show(ui, |ui| {
        for (item, name) in ITEMS.into_iter().enumerate() {
            let stored = game.progress.chest[item];
            for (verb, count, order) in
                [("Store", pack[item], Order::Store(item)), ("Take", stored, Order::Take(item))]
            {
                if ui
                    .add_enabled(count > 0, egui::Button::new(words(format!("{verb} {count} {name}"), 20.0)))
                    .clicked()
                {
                    game.order(order);
                }
            }
            ui.end_row();
        }
    });
}

fn listed(goods: Goods, shows_none: bool) -> String {
    let counted = goods.into_iter().zip(ITEMS).filter(|&(count, _)| count > 0 || shows_none);
    Vec::from_iter(counted.map(|(count, name)| format!("{count} {name}"))).join(", ")
}

fn words(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).size(size).color(CREAM)
}

fn gauge(ui: &mut Ui, name: &str, lost: u32, full: u32, color: Color32) {
    ui.add(
        ProgressBar::new(1.0 - lost as f32 / full as f32)
            .desired_width(190.0)
            .fill(color)
            .text(words(name, 13.0)),
    );
}

/// Only the plate in the middle takes clicks.
fn plate(ui: &Ui, anchor: Align2, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(egui::Id::unique(anchor)).anchor(anchor, anchor.to_sign() * -margin);
    area.interactable(anchor == Align2::CENTER_CENTER).show(ui.ctx(), |ui| {
        (ui.style_mut().wrap_mode, ui.style_mut().interaction.selectable_labels) =
            (Some(egui::TextWrapMode::Extend), false);
        egui::Frame::new()
            .fill(Color32::from_black_alpha(170))
            .corner_radius(10)
            .inner_margin(12)
            .show(ui, contents);
    });
}
