//! The endless zoom. Places are reckoned from the nearest boards and not from Prime, so depth costs no precision.

use tetravox::prelude::*;

use crate::board::{Square, WIDTH};
use crate::flat::{self, split};
use crate::layout::Spot;
use crate::table;

/// How many of its board's squares a square is wide, with a margin of one on each side.
pub(super) const RATIO: f64 = WIDTH as f64 + 2.0;
/// The wheel's notches from one board to the next.
const NOTCHES: usize = 6;
/// The board in a square this wide can be played on. That is from half way in.
pub(super) const PLAYABLE: f64 = 3.0;

#[derive(Default)]
pub(crate) struct Zoom {
    /// The squares that the view is going into or out of.
    path: Square,
    /// How many boards down the path the view is now.
    depth: f64,
    /// The path and the depth, in notches, that it is heading for.
    goal: (Square, usize),
}

impl Zoom {
    /// The board that fills the view best.
    pub(crate) fn board(&self) -> Square {
        self.path[..2 * self.depth.round() as usize].to_vec()
    }

    pub(crate) fn go_to(&mut self, board: Square) {
        let notches = board.len() / 2 * NOTCHES;
        self.goal = (board, notches);
    }

    /// Heads for the next whole board further out.
    pub(super) fn go_out(&mut self) {
        self.goal.1 = self.goal.1.saturating_sub(1) / NOTCHES * NOTCHES;
    }

    /// Turns the wheel with the mouse over a point of the table, and perhaps on a square.
    pub(super) fn scroll(&mut self, wheel: i32, point: DVec3, pointed: Option<&Square>) {
        let (path, notches) = &mut self.goal;
        *notches = notches.saturating_sub(wheel.min(0).unsigned_abs() as usize);
        for _ in 0..wheel {
            // The square is chosen on leaving a whole board, and kept until its own board fills the view.
            if notches.is_multiple_of(NOTCHES) {
                let level = *notches / NOTCHES;
                path.truncate(2 * level);
                match pointed.filter(|square| self.depth == level as f64 && square.len() == path.len() + 2) {
                    Some(square) => path.clone_from(square),
                    None => path.extend(table::square_at(point).iter().map(|&at| at.clamp(0, WIDTH - 1))),
                }
            }
            *notches += 1;
        }
    }

    /// Moves towards the goal. To reach another branch, it first goes out to the board that holds both.
    pub(crate) fn glide(&mut self, seconds: f64) {
        let (path, notches) = &self.goal;
        let shared = self.path.chunks(2).zip(path.chunks(2)).take_while(|(a, b)| a == b).count() as f64;
        let mut depth = *notches as f64 / NOTCHES as f64;
        if self.depth <= shared {
            self.path.clone_from(path);
        } else {
            depth = depth.min(shared);
        }
        let way = depth - self.depth;
        let step = (4.0 * way.abs() + 0.6) * seconds;
        self.depth = if step < way.abs() { self.depth + step.copysign(way) } else { depth };
    }

    /// The square that holds all that is in view. For Prime, that is an imagined square around it.
    pub(super) fn outermost(&self) -> (&[i32], Spot) {
        let (passed, ahead) = self.path.split_at(2 * self.depth as usize);
        let scale = RATIO.powf(self.depth.fract());
        // Growing about this point brings the next square to the middle just as its board reaches full size.
        let pivot = ahead.get(..2).map_or(DVec3::ZERO, table::offset) * RATIO / (RATIO - 1.0);
        let spot = Spot { middle: pivot * (1.0 - scale), size: RATIO * scale };
        match split(passed) {
            (_, []) => (passed, spot),
            (above, at) => {
                (above, Spot { middle: spot.middle - table::offset(at) * spot.size, size: spot.size * RATIO })
            }
        }
    }

    pub(super) fn spot(&self, square: &[i32]) -> Option<Spot> {
        let (outermost, spot) = self.outermost();
        let spot = square.strip_prefix(outermost)?.chunks(2).fold(spot, within);
        (spot.size > 0.05 && table::is_in_view(&spot)).then_some(spot)
    }

    /// The squares in view that are at least so wide.
    pub(super) fn squares(&self, least: f64) -> Vec<(Square, Spot)> {
        let (outermost, spot) = self.outermost();
        let (mut found, mut waiting) = (Vec::new(), vec![(outermost.to_vec(), spot)]);
        while let Some((square, spot)) = waiting.pop() {
            if spot.size / RATIO >= least {
                let all = (0..WIDTH * WIDTH).map(|number| [number % WIDTH, number / WIDTH]);
                let inner = all.map(|at| ([&square, &at[..]].concat(), within(spot, &at)));
                waiting.extend(inner.filter(|(_, spot)| table::is_in_view(spot)));
            }
            found.push((square, spot));
        }
        found
    }

    /// The smallest square at a point that can be played on. A board's margin belongs to the square above.
    pub(super) fn square_at(&self, point: DVec3) -> Option<Square> {
        let (outermost, mut spot) = self.outermost();
        let mut square = outermost.to_vec();
        while spot.size >= PLAYABLE {
            let at = table::square_at((point - spot.middle) / spot.size * RATIO);
            if !flat::is_on_board(&at) {
                break;
            }
            spot = within(spot, &at);
            square.extend(at);
        }
        (!square.is_empty()).then_some(square)
    }
}

/// A square of the board that lies in another square.
pub(super) fn within(outer: Spot, at: &[i32]) -> Spot {
    let size = outer.size / RATIO;
    Spot { middle: outer.middle + table::offset(at) * size, size }
}
