//! The usual 8 × 8 board, of which the fractal and the multiverse are made.

use crate::board::{Board, Square, WIDTH};
use crate::piece::{Kind, Piece, Side};

pub(crate) fn start() -> Board {
    let mut board = Board::empty(2, WIDTH);
    for (side, rank) in [(Side::White, 0), (Side::Black, WIDTH - 1)] {
        for (file, kind) in (0..).zip("RNBQKBNR".chars().filter_map(Kind::from_letter)) {
            board.pieces.insert(vec![file, rank], Piece { side, kind });
            board.pieces.insert(vec![file, rank + side.forward()], Piece { side, kind: Kind::Pawn });
        }
    }
    board
}

/// A square's last two coordinates are its file and rank, and those before say which board it is on.
pub(crate) fn split(square: &[i32]) -> (&[i32], &[i32]) {
    square.split_at(square.len().saturating_sub(2))
}

pub(crate) fn is_on_board(at: &[i32]) -> bool {
    at.iter().all(|at| (0..WIDTH).contains(at))
}

/// The pieces of a board, with the board's `address` before each file and rank.
pub(crate) fn pieces(address: &[i32], board: &Board) -> Vec<(Square, Piece)> {
    board.pieces.iter().map(|(at, &piece)| ([address, at].concat(), piece)).collect()
}

/// A file and a rank, such as e4.
pub(crate) fn name(at: &[i32]) -> String {
    format!("{}{}", char::from(b'a' + at[0] as u8), at[1] + 1)
}
