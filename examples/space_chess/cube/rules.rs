//! The rules of the cube. A square is a file, a rank and a level.

use crate::board::{Board, Check, Space, Square, WIDTH};
use crate::flat;
use crate::piece::{Kind, Piece, Side};
use crate::rules::{Rules, Standing};

/// Ranks 4 and 5 of a side's own level. The four unicorns stand on the four sets of squares that one can reach.
const ARMY: [(i32, &str); 2] = [(3, "..UQKU.."), (4, "RNUBBUNR")];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cube {
    pub board: Board,
    turn: Side,
}

impl Space for Cube {
    fn contains(&self, square: &Square) -> bool {
        self.board.contains(square)
    }

    fn piece(&self, square: &Square) -> Option<Piece> {
        self.board.piece(square)
    }
}

impl Rules for Cube {
    const PROMOTIONS: &[Kind] = &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Unicorn, Kind::Knight];

    fn start() -> Self {
        let mut board = Board::empty(3, WIDTH);
        for (side, level) in [(Side::White, 0), (Side::Black, WIDTH - 1)] {
            for (rank, letters) in ARMY {
                for (file, letter) in (0..).zip(letters.chars()) {
                    if let Some(kind) = Kind::from_letter(letter) {
                        board.pieces.insert(vec![file, rank, level], Piece { side, kind });
                        board.pieces.insert(
                            vec![file, rank, level + side.forward()],
                            Piece { side, kind: Kind::Pawn },
                        );
                    }
                }
            }
        }
        Self { board, turn: Side::White }
    }

    fn turn(&self) -> Side {
        self.turn
    }

    fn objection(&self, piece: Piece, from: &Square, to: &Square) -> Option<String> {
        let check = self.board.after(from, to, piece).check(piece.side);
        check.map(|_| "That would leave the king in check.".into())
    }

    fn after(&self, from: &Square, to: &Square, arriving: Piece) -> Self {
        Self { board: self.board.after(from, to, arriving), turn: self.turn.other() }
    }

    fn checks(&self) -> Vec<Check> {
        Vec::from_iter(self.board.check(self.turn))
    }

    fn standing(&self, checks: &[Check]) -> Standing {
        Standing::of(checks, self.board.squares_of(self.turn).any(|from| !self.board.moves(from).is_empty()))
    }

    /// The level, the file and the rank: White's king starts on Ae4.
    fn name(square: &Square) -> String {
        format!("{}{}", char::from(b'A' + square[2] as u8), flat::name(square))
    }

    fn notation(kind: Kind, from: &Square, joint: char, to: &Square) -> String {
        format!("{} {}{joint}{}", kind.letter(), Self::name(from), Self::name(to))
    }
}
