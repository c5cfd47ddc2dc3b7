//! One piece's moves in 2 to 7 dimensions, on a small board that is laid out as grids within grids.

use std::ops::RangeInclusive;

use tetravox::Result;
use tetravox::egui::{self, Align2, Color32};
use tetravox::prelude::*;

use crate::board::{Board, Square, axes_between};
use crate::layout::Spot;
use crate::panel::{card, heading, legend};
use crate::piece::{Kind, Piece, Side};
use crate::stage::{Stage, axes_color};

/// The room between the smallest grids, between grids of those, and so on.
const GAPS: [f64; 4] = [0.0, 0.5, 1.7, 3.6];

pub(crate) struct Tour {
    stage: Stage,
    orbit: Orbit,
    board: Board,
    kind: Kind,
    pub square: Square,
    pub moves: Vec<Square>,
}

impl Tour {
    pub(crate) const DIMENSIONS: RangeInclusive<usize> = 2..=7;

    pub(crate) fn new(stage: Stage, dimensions: usize) -> Self {
        let (board, orbit) = (Board::empty(dimensions, 0), Orbit::new(DVec3::ZERO, 1.0));
        let mut tour = Self { stage, orbit, board, kind: Kind::Queen, square: Vec::new(), moves: Vec::new() };
        tour.set_up(dimensions, Kind::Queen);
        tour
    }

    fn set_up(&mut self, dimensions: usize, kind: Kind) {
        let width = match dimensions {
            2 => 7,
            3 | 4 => 5,
            _ => 3,
        };
        (self.board, self.kind) = (Board::empty(dimensions, width), kind);
        let mut middle = vec![width / 2; dimensions];
        if kind == Kind::Knight && width < 5 {
            // From the middle, every leap would leave the board.
            middle.fill(0);
        }
        self.put(middle);
        let size = self.size(dimensions);
        self.orbit.distance = (size.x * 2.1).max(size.z * 3.9) + 10.0;
    }

    fn put(&mut self, square: Square) {
        self.board.pieces = [(square.clone(), self.piece())].into();
        self.moves = self.board.moves(&square);
        self.square = square;
    }

    fn piece(&self) -> Piece {
        Piece { side: Side::White, kind: self.kind }
    }

    /// One step along an axis. Even axes run east and odd ones north, each over whole grids of those before.
    fn stride(&self, axis: usize) -> DVec3 {
        let way = if axis.is_multiple_of(2) { DVec3::X } else { DVec3::NEG_Z };
        way * (self.size(axis) + GAPS[axis / 2])
    }

    /// The size of a grid of the first few axes.
    fn size(&self, axes: usize) -> DVec3 {
        (0..axes).map(|axis| self.stride(axis).abs() * f64::from(self.board.width - 1)).sum::<DVec3>() + 1.0
    }

    /// Where each square is.
    pub(crate) fn places(&self) -> impl Fn(&Square) -> DVec3 + use<> {
        let strides = Vec::from_iter((0..self.board.dimensions).map(|axis| self.stride(axis)));
        let middle = self.board.width / 2;
        move |square| square.iter().zip(&strides).map(|(at, stride)| stride * f64::from(at - middle)).sum()
    }

    fn draw(&mut self, context: &mut Context) -> Result<()> {
        let (place, width, extras) = (self.places(), self.board.width, &mut context.extras);
        self.stage.sky(extras);
        for square in self.board.squares() {
            let is_middle_of =
                |axes| square.len() >= axes && square[..axes].iter().all(|&at| at == width / 2);
            if is_middle_of(2) {
                let is_home = square[2..] == self.square[2..];
                let tint = if is_home { [0.6, 0.7, 0.9, 0.7] } else { [0.10, 0.22, 0.48, 0.5] };
                self.stage.pane(
                    extras,
                    Instance::at(place(&square)).scaled(width as f32).tinted(tint),
                    width,
                )?;
            }
            for axes in [4, 6].into_iter().filter(|&axes| is_middle_of(axes)) {
                let frame = Instance::at(place(&square))
                    .stretched((self.size(axes) + GAPS[axes / 2] * 0.5).as_vec3());
                self.stage.pane(extras, frame.tinted([0.16, 0.2, 0.4, 0.05]), 1)?;
            }
        }
        for to in &self.moves {
            self.stage.gem(extras, place(to), 0.75, axes_color(axes_between(&self.square, to)));
        }
        let size = 1.0 + 0.2 * (self.board.dimensions - 2) as f64;
        let (model, man) = self.stage.man(self.piece(), Spot { middle: place(&self.square), size });
        extras.model(model, man);
        Ok(())
    }
}

impl Game for Tour {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("put", [Button::MouseLeft]);
        context.view.camera.pitch = -0.95;
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        // The panel covers the top of the window.
        self.orbit.target = context.view.camera.rotation() * DVec3::Y * 0.012 * self.orbit.distance;
        context.steer(&mut self.orbit);
        if let Some(ray) = context.pointer_ray().filter(|_| context.input.pressed("put")) {
            let (point, place) = (ray.at(-ray.origin().y / ray.direction().y), self.places());
            if let Some(square) =
                self.board.squares().find(|square| (place(square) - point).abs().max_element() < 0.5)
            {
                self.put(square);
            }
        }
        self.draw(context)
    }

    fn interface(&mut self, _: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        let (mut dimensions, mut kind) = (self.board.dimensions, self.kind);
        card(ui, Align2::LEFT_TOP, |ui| {
            ui.set_width(460.0);
            let (directions, moves) = (self.piece().directions(dimensions).len(), self.moves.len());
            heading(ui, format!("{kind:?} in {dimensions} dimensions"), Color32::WHITE);
            ui.label(format!(
                "Directions: {directions}. Moves from here: {moves}. Click a square to go there."
            ));
        });
        card(ui, Align2::RIGHT_TOP, |ui| {
            ui.horizontal(|ui| {
                for choice in Kind::ALL {
                    ui.selectable_value(&mut kind, choice, format!("{choice:?}"));
                }
            });
            ui.horizontal(|ui| {
                ui.label("Dimensions");
                for choice in Self::DIMENSIONS {
                    ui.selectable_value(&mut dimensions, choice, choice.to_string());
                }
            });
        });
        card(ui, Align2::LEFT_BOTTOM, |ui| {
            ui.horizontal(|ui| {
                ui.label("Axes moved along:");
                (1..=self.board.dimensions).for_each(|axes| legend(ui, axes, axes.to_string()));
            });
        });
        if (dimensions, kind) != (self.board.dimensions, self.kind) {
            self.set_up(dimensions, kind);
        }
        Ok(())
    }
}
