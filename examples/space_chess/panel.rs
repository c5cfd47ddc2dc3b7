//! The interface around the game.

use tetravox::egui::{self, Align2, Color32, FontId, RichText, Ui};
use tetravox::prelude::*;

use crate::board::{Space, Square};
use crate::chess::Chess;
use crate::duel::Duel;
use crate::layout::Layout;
use crate::rules::{Rules, Standing};
use crate::stage::{axes_color, ink, side_color};

/// Where the cards on the left end.
pub(crate) const RIGHT_EDGE: f32 = 244.0;
pub(crate) const PALE: Color32 = Color32::from_rgb(176, 196, 230);

/// A dark card in a corner of the window.
pub(crate) fn card(ui: &Ui, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(Color32::from_rgba_unmultiplied(16, 21, 42, 250));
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

/// Writes on a dark plate, with its `anchor` at a point.
pub(crate) fn tag(ui: &Ui, at: egui::Pos2, anchor: Align2, text: String, color: Color32) {
    let text = ui.painter().layout_no_wrap(text, FontId::proportional(15.0), color);
    let area = anchor.anchor_size(at, text.size());
    ui.painter().rect_filled(area.expand(4.0), 5, Color32::from_black_alpha(200));
    ui.painter().galley(area.min, text, color);
}

pub(crate) fn show<L: Layout>(duel: &mut Duel<L>, context: &Context, ui: &mut Ui) {
    L::labels(duel, context, ui);
    name_pointed(duel, ui);
    card(ui, Align2::LEFT_TOP, |ui| {
        ui.set_width(200.0);
        standing(duel, ui);
        ui.separator();
        L::controls(duel, ui);
        ui.horizontal(|ui| {
            if ui.button("Undo").clicked() {
                duel.undo();
            }
            if ui.button("New game").clicked() {
                duel.chess = Chess::new();
                duel.layout.reset();
                duel.choose(None);
            }
        });
        history::<L>(&duel.chess, ui);
    });
    card(ui, Align2::LEFT_BOTTOM, |ui| {
        ui.set_width(200.0);
        for (line, &text) in (1..).zip(L::LEGEND) {
            legend(ui, line, text.into());
        }
        ui.label(RichText::new(L::HELP).size(13.0));
    });
    if let Some(to) = duel.promoting.clone() {
        card(ui, Align2::CENTER_CENTER, |ui| {
            heading(ui, "Promote to", Color32::WHITE);
            ui.horizontal(|ui| {
                for &kind in L::Rules::PROMOTIONS {
                    if ui.button(format!("{kind:?}")).clicked() {
                        duel.play(&to, kind);
                    }
                }
            });
        });
    }
}

fn standing<L: Layout>(duel: &Duel<L>, ui: &mut Ui) {
    let turn = duel.chess.position.turn();
    let (side, text) = match duel.chess.standing {
        Standing::Open => (turn, format!("{turn:?} to move")),
        Standing::Check => (turn, format!("{turn:?} is in check")),
        Standing::Checkmate => (turn.other(), format!("Checkmate: {:?} wins", turn.other())),
        Standing::KingCaptured => (turn.other(), format!("King captured: {:?} wins", turn.other())),
        Standing::Stalemate => (turn, "Stalemate: a draw".into()),
    };
    heading(ui, text, ink(side_color(side)));
    match (&duel.refusal, &duel.chosen) {
        (Some(refusal), _) => ui.colored_label(Color32::from_rgb(255, 170, 90), refusal),
        (None, Some(square)) => {
            let count = duel.moves.len();
            ui.label(format!("{}: {count} move{}", describe(duel, square), if count == 1 { "" } else { "s" }))
        }
        (None, None) if duel.chess.standing.is_over() => ui.label("The game is over."),
        (None, None) => ui.label("Click on a piece."),
    };
}

fn history<L: Layout>(chess: &Chess<L::Rules>, ui: &mut Ui) {
    // With a row for each move, its colour says whose it was, and the taller panel has room for fewer.
    let is_one_column = L::MOVES_PER_ROW == 1;
    let rows = Vec::from_iter((1..).zip(chess.history.chunks(L::MOVES_PER_ROW)));
    egui::Grid::new("history").spacing([8.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
        for (number, moves) in &rows[rows.len().saturating_sub(if is_one_column { 8 } else { 12 })..] {
            ui.label(RichText::new(format!("{number}.")).size(13.0));
            for played in *moves {
                let color = if is_one_column { ink(side_color(played.before.turn())) } else { PALE };
                ui.label(RichText::new(played.written.trim()).size(13.0).color(color));
            }
            ui.end_row();
        }
    });
}

fn name_pointed<L: Layout>(duel: &Duel<L>, ui: &Ui) {
    if let Some((square, at)) = duel.pointed.as_ref().zip(ui.ctx().pointer_hover_pos()) {
        let is_near_edge = at.x > ui.ctx().viewport_rect().right() - 260.0;
        let (anchor, aside) = if is_near_edge { (Align2::RIGHT_TOP, -8.0) } else { (Align2::LEFT_TOP, 18.0) };
        tag(ui, at + egui::vec2(aside, 16.0), anchor, describe(duel, square), Color32::WHITE);
    }
}

/// A square's name, after the piece on it.
fn describe<L: Layout>(duel: &Duel<L>, square: &Square) -> String {
    let piece = duel.chess.position.piece(square).map(|piece| format!("{:?} ", piece.kind));
    piece.unwrap_or_default() + &L::Rules::name(square)
}
