//! Where the boards lie, by ply and timeline, and which of them are in view.

use tetravox::prelude::*;

use super::Multiverse;
use super::rules::{Address, address};
use crate::board::Square;
use crate::chess::Chess;
use crate::layout::Spot;
use crate::table;

/// From one board to the next, in squares: rightwards in time, and towards the players in timelines.
pub(super) const PITCH: DVec3 = DVec3::new(9.8, 0.0, 11.0);
/// How many plies before the latest stay in view: a knight's longest leap.
const RECENT_PLIES: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    Recent,
    Whole,
    /// As the player has moved it, until the next move is made.
    Free,
}

pub(crate) struct Map {
    pub(super) framing: Framing,
    /// The point of the map that is in the middle of the table, and a square's size there.
    view: Spot,
    goal: Spot,
    /// The point of the table that the mouse was over in the last frame.
    last_point: Option<DVec3>,
    moves_seen: usize,
}

impl Map {
    pub(crate) fn new() -> Self {
        let view = Spot { middle: DVec3::ZERO, size: 1.0 };
        Self { framing: Framing::Recent, view, goal: view, last_point: None, moves_seen: 0 }
    }

    /// Follows the wheel, a drag with the right button and the arrow keys.
    pub(super) fn follow_input(&mut self, context: &Context) {
        let (input, point) = (&context.input, context.pointer_ray().map(table::point_under));
        let keys = DVec3::new(input.axis("look_right", "look_left"), 0.0, input.axis("look_down", "look_up"));
        let mut shift = keys * 12.0 * context.seconds();
        if let Some((from, to)) = std::mem::replace(&mut self.last_point, point).zip(point)
            && input.held("drag")
            && !input.pressed("drag")
        {
            shift += to - from;
        }
        if shift != DVec3::ZERO || input.wheel() != 0 {
            self.framing = Framing::Free;
            let size = (self.goal.size * 1.25f64.powi(input.wheel())).clamp(self.goal.size.min(0.05), 1.5);
            // What is under the mouse stays there.
            self.goal.middle += point.unwrap_or_default() * (self.goal.size.recip() - size.recip());
            self.goal.size = size;
            self.goal.middle -= shift / size;
            self.view.middle -= shift / self.view.size;
        }
    }

    /// Glides towards a view of the boards that matter: the latest ones, and any with a king in check.
    pub(super) fn glide(&mut self, context: &Context, chess: &Chess<Multiverse>) {
        let (multiverse, moves) = (&chess.position, chess.history.len());
        if std::mem::replace(&mut self.moves_seen, moves) != moves && self.framing == Framing::Free {
            self.framing = Framing::Recent;
        }
        if self.framing != Framing::Free {
            let latest = multiverse.ends().map(|[ply, _]| ply).max().unwrap_or(0);
            let earliest = if self.framing == Framing::Whole { 0 } else { (latest - RECENT_PLIES).max(0) };
            let boards =
                multiverse.ends().chain(chess.checks.iter().map(|check| address(&check.king))).map(place);
            let first = place([earliest, 0]);
            let (low, high) = boards.fold((first, first), |(low, high), at| (low.min(at), high.max(at)));
            // The extra room is for the labels.
            let size = table::scale_to_fit(context, high - low + PITCH + DVec3::new(2.0, 0.0, 1.0));
            self.goal = Spot { middle: low.midpoint(high) - DVec3::X * 0.7, size };
        }
        // Easing the reciprocal keeps the point that is zoomed about still.
        let part = 1.0 - (-9.0 * context.seconds()).exp();
        self.view.middle = self.view.middle.lerp(self.goal.middle, part);
        self.view.size = (self.view.size.recip() * (1.0 - part) + self.goal.size.recip() * part).recip();
    }

    /// Where a point of the map is on the table, and a square's size there.
    pub(super) fn on_table(&self, point: DVec3) -> Spot {
        Spot { middle: (point - self.view.middle) * self.view.size, size: self.view.size }
    }

    /// The square at a point of the table. There may be no such square.
    pub(super) fn square_at(&self, point: DVec3) -> Square {
        let point = point / self.view.size + self.view.middle;
        let board = [point.x / PITCH.x, point.z / PITCH.z].map(|along| along.round() as i32);
        [board.to_vec(), table::square_at(point - place(board))].concat()
    }
}

/// The middle of a board on the map.
pub(super) fn place([ply, line]: Address) -> DVec3 {
    DVec3::new(ply.into(), 0.0, line.into()) * PITCH
}
