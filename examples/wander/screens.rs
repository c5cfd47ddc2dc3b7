//! The title, what is shown over the game, and the ending.

use tetravox::Result;
use tetravox::egui::{self, Align2, Color32, FontId, Pos2, RichText, Ui, vec2};
use tetravox::prelude::*;

use crate::game::{Screen, Wander};
use crate::quest::EMBERS;

const CREAM: Color32 = Color32::from_rgb(255, 246, 226);
const EMBER: Color32 = Color32::from_rgb(255, 170, 50);
const SHADE: Color32 = Color32::from_rgba_premultiplied(6, 10, 24, 150);

pub(crate) fn show(game: &mut Wander, context: &mut Context, ui: &mut Ui) -> Result<()> {
    match game.screen {
        Screen::Playing => {
            overlay(game, ui);
            Ok(())
        }
        Screen::Title => menu(game, context, ui, "Wander", "A fox, an island, and seven lost embers."),
        Screen::Ending => {
            let (found, all) = game.quest.shells();
            let words = format!(
                "The lamp is lit, and the keeper steers for it.\nOn the windowsill lie {found} of {all} shells."
            );
            menu(game, context, ui, "Home", &words)
        }
    }
}

fn menu(game: &mut Wander, context: &mut Context, ui: &mut Ui, title: &str, words: &str) -> Result<()> {
    shade_left(ui);
    let area = egui::Area::new(egui::Id::unique(title)).anchor(Align2::LEFT_CENTER, [70.0, -20.0]);
    let shown = area.show(ui.ctx(), |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.label(RichText::new(title).size(104.0).color(CREAM));
        ui.label(RichText::new(words).size(21.0).color(CREAM));
        ui.add_space(26.0);
        if button(ui, if game.has_set_out { "Continue" } else { "Begin" }) {
            game.set_out(context);
        }
        if game.has_set_out && button(ui, "Start again") {
            game.start_again(context)?;
        }
        if button(ui, "Quit") {
            context.quit();
        }
        Ok(())
    });
    shown.inner
}

fn button(ui: &mut Ui, label: &str) -> bool {
    let widgets = &mut ui.visuals_mut().widgets;
    widgets.inactive.weak_bg_fill = SHADE;
    widgets.hovered.weak_bg_fill = Color32::from_rgb(214, 108, 30);
    let button = egui::Button::new(RichText::new(label).size(22.0).color(CREAM)).corner_radius(22);
    ui.add_sized([210.0, 44.0], button).clicked()
}

/// Darkens the window towards its left edge, so that words can be read on any sky.
fn shade_left(ui: &Ui) {
    let (window, mut mesh) = (ui.max_rect(), egui::Mesh::default());
    for (x, color) in [(0.0, SHADE), (760.0, Color32::TRANSPARENT)] {
        mesh.colored_vertex(window.left_top() + vec2(x, 0.0), color);
        mesh.colored_vertex(window.left_bottom() + vec2(x, 0.0), color);
    }
    mesh.indices = vec![0, 1, 2, 1, 2, 3];
    ui.painter().add(mesh);
}

fn overlay(game: &Wander, ui: &Ui) {
    let (window, embers) = (ui.max_rect(), game.quest.embers());
    let row = egui::Rect::from_center_size(window.center_top() + vec2(0.0, 34.0), vec2(220.0, 40.0));
    ui.painter().rect_filled(row, 20, SHADE);
    for number in 0..EMBERS.len() {
        let middle = row.center() + vec2(27.0 * (number as f32 - 3.0), 0.0);
        let corners = [[0.0, -11.0], [7.0, 0.0], [0.0, 11.0], [-7.0, 0.0]].map(|[x, y]| middle + vec2(x, y));
        let fill = if number < embers { EMBER } else { Color32::TRANSPARENT };
        ui.painter().add(egui::Shape::convex_polygon(corners.into(), fill, (1.2, CREAM)));
    }
    if let (found @ 1.., all) = game.quest.shells() {
        caption(ui, window.right_top() + vec2(-90.0, 34.0), &format!("{found} of {all} shells"), 16.0, 1.0);
    }
    let (tale, left) = game.tale;
    caption(ui, window.center_top() + vec2(0.0, 110.0), tale, 22.0, left.min(1.0) as f32);
    let hint = match embers {
        0 => {
            "WASD walk   ·   Shift runs   ·   Space jumps   ·   E sniffs out the nearest ember   ·   Esc pauses"
        }
        _ if embers == EMBERS.len() && !game.quest.is_lit() => {
            "That is all seven. Take them to the lighthouse."
        }
        _ => return,
    };
    caption(ui, window.center_bottom() - vec2(0.0, 34.0), hint, 16.0, 1.0);
}

fn caption(ui: &Ui, middle: Pos2, text: &str, size: f32, opacity: f32) {
    let mut painter = ui.painter().clone();
    painter.set_opacity(opacity.max(0.0));
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(size), CREAM);
    let place = egui::Rect::from_center_size(middle, text.size());
    painter.rect_filled(place.expand2(vec2(18.0, 9.0)), 18, SHADE);
    painter.galley(place.min, text, CREAM);
}
