//! What each game must say about how it is shown.

use tetravox::Result;
use tetravox::egui::Ui;
use tetravox::prelude::*;
use tetravox::render::Extras;

use crate::board::{Square, axes_between};
use crate::duel::Duel;
use crate::piece::Piece;
use crate::rules::Rules;

/// Where a square is in the world, and how wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub middle: DVec3,
    pub size: f64,
}

impl Spot {
    /// A point over the middle, at a height in widths.
    pub(crate) fn above(self, height: f64) -> DVec3 {
        self.middle + DVec3::Y * height * self.size
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { size: self.size * factor, ..self }
    }

    /// A pane that covers it.
    pub(crate) fn pane(self) -> Instance {
        Instance::at(self.middle).scaled(self.size as f32)
    }
}

/// The boards, the camera and the controls of one game. [`Duel`] adds the men, their moves and the mouse.
pub(crate) trait Layout: Sized + 'static {
    type Rules: Rules;

    /// What the colours of moves mean.
    const LEGEND: &[&str];
    const HELP: &str;
    /// In the list of moves.
    const MOVES_PER_ROW: usize = 1;

    fn start(context: &mut Context);

    /// Called for a new game.
    fn reset(&mut self) {}

    /// Moves the camera or the boards for this frame.
    fn steer(duel: &mut Duel<Self>, context: &mut Context);

    /// `None` for a square that is out of view.
    fn spot(&self, square: &Square) -> Option<Spot>;

    /// Where a man stands on a square, and how large he is.
    fn stand(&self, square: &Square) -> Option<Spot> {
        self.spot(square)
    }

    /// The men to draw.
    fn men(&self, position: &Self::Rules) -> Vec<(Square, Piece)>;

    /// The squares that a ray goes through, nearest first.
    fn crossed(&self, position: &Self::Rules, ray: Ray) -> Vec<Square>;

    /// A move's line of the [legend](Self::LEGEND), from 1.
    fn legend_line(_position: &Self::Rules, from: &Square, to: &Square) -> usize {
        axes_between(from, to)
    }

    /// How strong the line that leads to a move is while the mouse is elsewhere, if there is one.
    fn trace_alpha(&self, _from: &Square, _to: &Square) -> Option<f32> {
        None
    }

    fn draw_boards(duel: &mut Duel<Self>, extras: &mut Extras) -> Result<()>;

    /// Its part of the panel.
    fn controls(duel: &mut Duel<Self>, ui: &mut Ui);

    /// What it writes over the boards.
    fn labels(duel: &mut Duel<Self>, context: &Context, ui: &Ui);
}
