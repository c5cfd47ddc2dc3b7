//! How the fractal is shown: boards within boards, the name of the one in view, and the ways to the others.

use tetravox::Result;
use tetravox::egui::{self, Align2, Color32, Ui};
use tetravox::prelude::*;
use tetravox::render::Extras;

use super::Fractal;
use super::zoom::{PLAYABLE, RATIO, Zoom, within};
use crate::board::{Space, Square};
use crate::duel::Duel;
use crate::flat::{self, split};
use crate::layout::{Layout, Spot};
use crate::panel::{card, heading};
use crate::piece::{Piece, Side};
use crate::rules::Rules;
use crate::stage::{GOLD, axes_color, side_color, unit_square};
use crate::table;

/// Lines of the legend.
const OWN: usize = 1;
const BORROWED: usize = 2;
const LIFT: usize = 3;

pub(crate) struct Nest {
    pub zoom: Zoom,
    pane: Mesh,
    boards: Shader,
}

impl Nest {
    pub(crate) fn new() -> Result<Self> {
        let boards = Shader::new("boards.wgsl", include_str!("boards.wgsl"))?;
        Ok(Self { zoom: Zoom::default(), pane: unit_square()?, boards })
    }
}

impl Layout for Nest {
    type Rules = Fractal;

    const LEGEND: &[&str] = &["Its own move", "As the piece above", "A lift"];
    const HELP: &str = "The wheel zooms into a square and out. Right click enters one, O goes out, U undoes.";

    fn start(context: &mut Context) {
        context.input.bind("enter", [Button::MouseRight]);
        context.input.bind("out", [Button::O]);
        table::look_down(&mut context.view.camera);
    }

    fn reset(&mut self) {
        self.zoom.go_to(Square::new());
    }

    fn steer(duel: &mut Duel<Self>, context: &mut Context) {
        let zoom = &mut duel.layout.zoom;
        let point = context.pointer_ray().map_or(DVec3::ZERO, table::point_under);
        zoom.scroll(context.input.wheel(), point, duel.pointed.as_ref());
        if let Some(square) = duel.pointed.as_ref().filter(|_| context.input.pressed("enter")) {
            zoom.go_to(square.clone());
        }
        (0..context.input.presses("out")).for_each(|_| zoom.go_out());
        zoom.glide(context.seconds());
    }

    fn spot(&self, square: &Square) -> Option<Spot> {
        self.zoom.spot(square)
    }

    /// As his square grows, a man steps aside into its margin, and leaves its board in sight.
    fn stand(&self, square: &Square) -> Option<Spot> {
        let spot = self.spot(square)?;
        let aside = spot.size.log(PLAYABLE).clamp(0.0, 1.0);
        let middle = spot.middle - DVec3::X * spot.size * (0.5 - 0.5 / RATIO) * aside;
        Some(Spot { middle, size: spot.size * table::MAN_SIZE * (1.4 / RATIO).powf(aside) })
    }

    fn men(&self, fractal: &Fractal) -> Vec<(Square, Piece)> {
        let boards = self.zoom.squares(PLAYABLE);
        boards.iter().flat_map(|(address, _)| flat::pieces(address, fractal.board(address))).collect()
    }

    fn crossed(&self, _: &Fractal, ray: Ray) -> Vec<Square> {
        Vec::from_iter(self.zoom.square_at(table::point_under(ray)))
    }

    fn legend_line(fractal: &Fractal, from: &Square, to: &Square) -> usize {
        match fractal.piece(from) {
            _ if to.len() < from.len() => LIFT,
            Some(piece) if fractal.reach_on_board(piece, from).contains(to) => OWN,
            _ => BORROWED,
        }
    }

    fn draw_boards(duel: &mut Duel<Self>, extras: &mut Extras) -> Result<()> {
        let nest = &mut duel.layout;
        let (outermost, spot) = nest.zoom.outermost();
        nest.boards.set("size", spot.size as f32)?;
        nest.boards.set("margin", (split(outermost).1.iter().sum::<i32>() % 2) as f32)?;
        extras.mesh(&nest.pane, spot.pane().glowing()).shader(&nest.boards);

        for (square, spot) in duel.layout.zoom.squares(0.9) {
            let fractal = &duel.chess.position;
            // Until a board can be played on, its men are dots. Fresh boards get theirs once the zoom begins.
            let is_played = fractal.played.contains_key(&square);
            if spot.size < PLAYABLE && (is_played || spot.size > 1.1) {
                for (at, piece) in &fractal.board(&square).pieces {
                    let dot = within(spot, at);
                    duel.stage.gem(extras, dot.middle, dot.size as f32 * 0.6, side_color(piece.side));
                }
            }
            // A frame shows that there has been play within, and a violet one that a king is gone.
            let first_played = fractal.played.range(square.clone()..).next();
            if !square.is_empty() && first_played.is_some_and(|(address, _)| address.starts_with(&square)) {
                let has_kings =
                    [Side::White, Side::Black].iter().all(|&side| fractal.has_king(&square, side));
                let color = if has_kings { GOLD * 0.4 } else { axes_color(LIFT) };
                let frame = Spot { middle: spot.middle + DVec3::Y * 0.01, ..spot.scaled(0.82) };
                duel.stage.pane(extras, frame.pane().tinted(color.extend(0.0)), 1)?;
            }
        }
        Ok(())
    }

    fn controls(duel: &mut Duel<Self>, ui: &mut Ui) {
        let above = duel.chosen.as_ref().map(|from| split(from).0.to_vec()).filter(|above| !above.is_empty());
        ui.horizontal(|ui| {
            if ui.add_enabled(above.is_some(), egui::Button::new("Lift")).clicked() {
                above.into_iter().for_each(|above| duel.send(above));
            }
            ui.menu_button("Boards in play", |ui| {
                let others = duel.chess.position.played.keys().filter(|address| !address.is_empty()).cloned();
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for address in std::iter::once(Square::new()).chain(others) {
                        if ui.button(Fractal::name(&address)).clicked() {
                            duel.layout.zoom.go_to(address);
                        }
                    }
                });
            });
        });
        if let Some(lender) = duel.chess.position.piece(&duel.layout.zoom.board()) {
            let kind = format!("{:?}", lender.kind).to_lowercase();
            ui.label(format!("{:?}'s pieces here may also move like a {kind}.", lender.side));
        }
    }

    fn labels(duel: &mut Duel<Self>, _: &Context, ui: &Ui) {
        let zoom = &mut duel.layout.zoom;
        let board = zoom.board();
        card(ui, Align2::RIGHT_TOP, |ui| {
            ui.horizontal(|ui| {
                heading(ui, Fractal::name(&board), Color32::WHITE);
                if ui.add_enabled(!board.is_empty(), egui::Button::new("Out")).clicked() {
                    zoom.go_out();
                }
            });
        });
    }
}
