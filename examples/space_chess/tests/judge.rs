//! A judge of moves that knows no directions, and looks only at the difference between two squares.

use crate::board::Square;
use crate::piece::{Kind, Piece, Side};

/// Whether a move fits a piece. `met` is on the square that it ends on, and `is_free` tells of those that it passes.
pub(super) fn fits(
    piece: Piece,
    from: &Square,
    to: &Square,
    met: Option<Piece>,
    is_free: impl Fn(&Square) -> bool,
) -> bool {
    let change = Vec::from_iter(from.iter().zip(to).map(|(from, to)| to - from));
    let mut lengths = Vec::from_iter(change.iter().map(|by| by.abs()).filter(|&length| length > 0));
    lengths.sort_unstable();
    if lengths.is_empty() || met.is_some_and(|met| met.side == piece.side) {
        return false;
    }
    let passed =
        |steps: i32| Square::from_iter(from.iter().zip(&change).map(|(at, by)| at + by.signum() * steps));
    let slides = || lengths.first() == lengths.last() && (1..lengths[0]).all(|steps| is_free(&passed(steps)));
    match piece.kind {
        Kind::Rook => lengths.len() == 1 && slides(),
        Kind::Bishop => lengths.len() == 2 && slides(),
        Kind::Unicorn => lengths.len() == 3 && slides(),
        Kind::Queen => slides(),
        Kind::King => lengths.last() == Some(&1),
        Kind::Knight => lengths == [1, 2],
        Kind::Pawn => {
            let climbs = change[change.len() - 1] == if piece.side == Side::White { 1 } else { -1 };
            climbs && if met.is_some() { lengths == [1, 1] } else { lengths == [1] }
        }
    }
}

/// Whether a move is the double step that a pawn has on flat boards.
pub(super) fn is_double_step(
    piece: Piece,
    from: &Square,
    to: &Square,
    is_free: impl Fn(&Square) -> bool,
) -> bool {
    let on_rank = |rank| [&from[..from.len() - 1], &[rank]].concat();
    let [start, passed, end] = if piece.side == Side::White { [1, 2, 3] } else { [6, 5, 4] }.map(on_rank);
    piece.kind == Kind::Pawn && (from, to) == (&start, &end) && is_free(&passed) && is_free(&end)
}
