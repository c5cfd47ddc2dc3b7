//! The interface around the game.

use tetravox::egui::{self, Align2, Color32, FontId, RichText, Ui};
use tetravox::prelude::*;

use crate::duel::Duel;
use crate::piece::{Kind, Side};
use crate::rules::{Chess, Standing, WIDTH, name};
use crate::stage::{axes_color, ink};

const PALE: Color32 = Color32::from_rgb(176, 196, 230);

/// A dark card in a corner of the window.
pub(crate) fn card(ui: &Ui, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(Color32::from_rgba_unmultiplied(16, 21, 42, 225));
    let area = egui::Area::new(egui::Id::unique(corner)).anchor(corner, corner.to_sign() * -16.0);
    area.show(ui.ctx(), |ui| {
        let style = ui.style_mut();
        style.override_font_id = Some(FontId::proportional(15.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = egui::vec2(6.0, 7.0);
        style.spacing.button_padding = egui::vec2(9.0, 4.0);
        style.visuals.override_text_color = Some(PALE);
        style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(40, 52, 92);
        style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(40, 52, 92);
        frame.corner_radius(10).inner_margin(14).show(ui, contents);
    });
}

pub(crate) fn heading(ui: &mut Ui, text: impl Into<String>, color: Color32) {
    ui.label(RichText::new(text).size(26.0).color(color));
}

pub(crate) fn legend(ui: &mut Ui, axes: usize, text: String) {
    ui.horizontal(|ui| {
        let (_, swatch) = ui.allocate_space(egui::vec2(11.0, 11.0));
        ui.painter().rect_filled(swatch, 3, ink(axes_color(axes)));
        ui.label(text);
    });
}

pub(crate) fn show(duel: &mut Duel, context: &Context, ui: &mut Ui) {
    labels(duel, context, ui);
    card(ui, Align2::LEFT_TOP, |ui| {
        ui.set_width(200.0);
        standing(duel, ui);
        ui.separator();
        controls(duel, ui);
        history(&duel.chess, ui);
    });
    card(ui, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(200.0);
        for (axes, text) in (1..).zip(["1 axis, as a rook", "2 axes, as a bishop", "3 axes, as a unicorn"]) {
            legend(ui, axes, text.into());
        }
        ui.label(
            RichText::new("Right drag or arrows turn, the wheel zooms, S spreads, U undoes.").size(13.0),
        );
    });
    if let Some(to) = duel.promoting.clone() {
        card(ui, Align2::CENTER_CENTER, |ui| {
            heading(ui, "Promote to", Color32::WHITE);
            ui.horizontal(|ui| {
                for kind in Kind::PROMOTIONS {
                    if ui.button(format!("{kind:?}")).clicked() {
                        duel.play(&to, kind);
                    }
                }
            });
        });
    }
}

fn standing(duel: &Duel, ui: &mut Ui) {
    let turn = duel.chess.turn();
    let (side, text) = match duel.chess.standing {
        Standing::Open => (turn, format!("{turn:?} to move")),
        Standing::Check => (turn, format!("{turn:?} is in check")),
        Standing::Checkmate => (turn.other(), format!("Checkmate: {:?} wins", turn.other())),
        Standing::Stalemate => (turn, "Stalemate: a draw".into()),
    };
    heading(
        ui,
        text,
        if side == Side::White { Color32::from_rgb(250, 238, 210) } else { Color32::from_rgb(255, 120, 130) },
    );
    match (&duel.refusal, &duel.chosen) {
        (Some(refusal), _) => ui.colored_label(Color32::from_rgb(255, 170, 90), refusal),
        (None, Some(square)) => {
            let (kind, count) = (duel.chess.board.pieces[square].kind, duel.moves.len());
            ui.label(format!("{kind:?} {}: {count} move{}", name(square), if count == 1 { "" } else { "s" }))
        }
        (None, None) if matches!(duel.chess.standing, Standing::Open | Standing::Check) => {
            ui.label("Click on a piece.")
        }
        (None, None) => ui.label("The game is over."),
    };
}

fn controls(duel: &mut Duel, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut duel.stack.is_spread, false, "Tower");
        ui.selectable_value(&mut duel.stack.is_spread, true, "Side by side");
    });
    ui.add_enabled(
        !duel.stack.is_spread,
        egui::Slider::new(&mut duel.stack.gap, 2.0..=6.0).show_value(false).text("Spacing"),
    );
    ui.horizontal(|ui| {
        if ui.button("Undo").clicked() {
            duel.undo();
        }
        if ui.button("New game").clicked() {
            duel.chess = Chess::new();
            duel.choose(None);
        }
    });
}

fn history(chess: &Chess, ui: &mut Ui) {
    let turns = Vec::from_iter((1..).zip(chess.history.chunks(2)));
    egui::Grid::new("history").spacing([8.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
        for (number, moves) in &turns[turns.len().saturating_sub(12)..] {
            ui.label(RichText::new(format!("{number}.")).size(13.0));
            for played in *moves {
                ui.label(RichText::new(played.written.trim()).size(13.0));
            }
            ui.end_row();
        }
    });
}

/// The levels' letters, and the name of what the mouse is on.
fn labels(duel: &Duel, context: &Context, ui: &Ui) {
    let write = |place: DVec3, text: &str, size, color| {
        if let Some(at) = context.on_screen(ui, place) {
            ui.painter().text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), color);
        }
    };
    for level in 0..WIDTH {
        let corner = vec![0, 0, level];
        write(duel.stack.place(&corner) + DVec3::new(-1.0, 0.0, 0.8), &name(&corner)[..1], 18.0, PALE);
    }
    if let Some((square, at)) = duel.pointed.as_ref().zip(ui.ctx().pointer_hover_pos()) {
        let piece = duel.chess.board.pieces.get(square).map(|piece| format!("{:?} ", piece.kind));
        let text = ui.painter().layout_no_wrap(
            piece.unwrap_or_default() + &name(square),
            FontId::proportional(15.0),
            Color32::WHITE,
        );
        let corner = at + egui::vec2(18.0, 16.0);
        ui.painter().rect_filled(
            text.rect.translate(corner.to_vec2()).expand(4.0),
            5,
            Color32::from_black_alpha(200),
        );
        ui.painter().galley(corner, text, Color32::WHITE);
    }
}
