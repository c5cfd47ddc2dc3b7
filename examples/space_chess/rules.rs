//! A game on the 8 × 8 × 8 board: the start, turns, promotion, the end and undo.

use crate::board::{Board, Square};
use crate::piece::{Kind, Piece, Side};

pub(crate) const WIDTH: i32 = 8;
/// Ranks 4 and 5 of a side's own level. The four unicorns stand on the four sets of squares that one can reach.
const ARMY: [(i32, &str); 2] = [(3, "..UQKU.."), (4, "RNUBBUNR")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Open,
    Check,
    Checkmate,
    Stalemate,
}

#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub from: Square,
    pub to: Square,
    pub written: String,
    pub before: Board,
}

#[derive(Clone, Debug)]
pub(crate) struct Chess {
    pub board: Board,
    pub history: Vec<Played>,
    /// For the side whose turn it is.
    pub standing: Standing,
}

impl Chess {
    pub(crate) fn new() -> Self {
        let mut board = Board::empty(3, WIDTH);
        for (side, level) in [(Side::White, 0), (Side::Black, WIDTH - 1)] {
            for (rank, letters) in ARMY {
                for (file, letter) in (0..).zip(letters.chars()) {
                    if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.letter().contains(letter)) {
                        board.pieces.insert(vec![file, rank, level], Piece { side, kind });
                        board.pieces.insert(
                            vec![file, rank, level + side.forward()],
                            Piece { side, kind: Kind::Pawn },
                        );
                    }
                }
            }
        }
        Self { board, history: Vec::new(), standing: Standing::Open }
    }

    pub(crate) fn turn(&self) -> Side {
        if self.history.len().is_multiple_of(2) { Side::White } else { Side::Black }
    }

    /// The piece that would move, or why it may not.
    pub(crate) fn judge(&self, from: &Square, to: &Square) -> Result<Piece, String> {
        let own = self.board.pieces.get(from).filter(|piece| piece.side == self.turn());
        let piece = *own.ok_or_else(|| format!("It is {:?}'s turn.", self.turn()))?;
        if !self.board.reach(from).contains(to) {
            Err(format!("{:?} {} cannot reach {}.", piece.kind, name(from), name(to)))
        } else if self.board.after(from, to).checked_king(piece.side).is_some() {
            Err("That would leave the king in check.".into())
        } else {
            Ok(piece)
        }
    }

    /// `promotion` is what a pawn becomes, if this move [`promotes`] it.
    pub(crate) fn play(&mut self, from: &Square, to: &Square, promotion: Kind) -> Result<(), String> {
        let piece = self.judge(from, to)?;
        let joint = if self.board.pieces.contains_key(to) { "×" } else { "–" };
        let mut written = format!("{} {}{joint}{}", piece.kind.letter(), name(from), name(to));
        let mut board = self.board.after(from, to);
        if promotes(piece, to) {
            board.pieces.insert(to.clone(), Piece { kind: promotion, ..piece });
            written += &format!("={}", promotion.letter());
        }
        self.standing = standing(&board, piece.side.other());
        written += match self.standing {
            Standing::Check => "+",
            Standing::Checkmate => "#",
            Standing::Open | Standing::Stalemate => "",
        };
        let before = std::mem::replace(&mut self.board, board);
        self.history.push(Played { from: from.clone(), to: to.clone(), written, before });
        Ok(())
    }

    pub(crate) fn undo(&mut self) {
        if let Some(played) = self.history.pop() {
            self.board = played.before;
            self.standing = standing(&self.board, self.turn());
        }
    }
}

pub(crate) fn promotes(piece: Piece, to: &Square) -> bool {
    piece.kind == Kind::Pawn && !(0..WIDTH).contains(&(to[2] + piece.side.forward()))
}

fn standing(board: &Board, side: Side) -> Standing {
    let can_move = board.squares_of(side).any(|from| !board.moves(from).is_empty());
    match (board.checked_king(side).is_some(), can_move) {
        (false, true) => Standing::Open,
        (true, true) => Standing::Check,
        (true, false) => Standing::Checkmate,
        (false, false) => Standing::Stalemate,
    }
}

/// The level, the file and the rank: White's king starts on Ae4.
pub(crate) fn name(square: &Square) -> String {
    [(b'A', 2), (b'a', 0), (b'1', 1)]
        .iter()
        .map(|&(first, axis)| char::from(first + square[axis] as u8))
        .collect()
}
