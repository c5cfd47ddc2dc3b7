//! What each game's rules must say.

use crate::board::{Check, Space, Square};
use crate::piece::{Kind, Piece, Side};

/// How things stand for the side whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Open,
    Check,
    Checkmate,
    Stalemate,
    KingCaptured,
}

impl Standing {
    /// By the usual rules.
    pub(crate) fn of(checks: &[Check], can_move: bool) -> Self {
        match (checks.is_empty(), can_move) {
            (true, true) => Self::Open,
            (false, true) => Self::Check,
            (false, false) => Self::Checkmate,
            (true, false) => Self::Stalemate,
        }
    }

    pub(crate) fn is_over(self) -> bool {
        !matches!(self, Self::Open | Self::Check)
    }
}

/// A position, and what may be played from it.
pub(crate) trait Rules: Space + Clone {
    const PROMOTIONS: &[Kind] = &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight];

    fn start() -> Self;

    fn turn(&self) -> Side;

    /// Why nothing may move from a square just now, whoever's it is.
    fn why_frozen(&self, _from: &Square) -> Option<String> {
        None
    }

    /// Why a piece may not go to a square within its reach.
    fn objection(&self, piece: Piece, from: &Square, to: &Square) -> Option<String>;

    /// The position after a move. `arriving` is the piece that moves, or what it is promoted to.
    fn after(&self, from: &Square, to: &Square, arriving: Piece) -> Self;

    /// Where a piece that goes to a square is found after the move.
    fn arrival(&self, to: &Square) -> Square {
        to.clone()
    }

    /// The attacks on the kings of the side whose turn it is.
    fn checks(&self) -> Vec<Check>;

    fn standing(&self, checks: &[Check]) -> Standing;

    fn name(square: &Square) -> String;

    /// A move as the list of moves has it. `joint` goes between the squares.
    fn notation(kind: Kind, from: &Square, joint: char, to: &Square) -> String;
}
