//! A board of any number of dimensions, and the move generator.

use std::collections::BTreeMap;

use crate::piece::{Kind, Piece, Side};

/// A place along each axis, from 0. In the game they are the file, the rank and the level.
pub(crate) type Square = Vec<i32>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub dimensions: usize,
    /// The number of squares along each axis.
    pub width: i32,
    pub pieces: BTreeMap<Square, Piece>,
}

impl Board {
    pub(crate) fn empty(dimensions: usize, width: i32) -> Self {
        Self { dimensions, width, pieces: BTreeMap::new() }
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (axes, width) = (self.dimensions as u32, self.width);
        (0..width.pow(axes))
            .map(move |number| (0..axes).map(|axis| number / width.pow(axis) % width).collect())
    }

    /// Where the piece on a square could go if its king's safety did not matter.
    pub(crate) fn reach(&self, from: &Square) -> Vec<Square> {
        let Some(&piece) = self.pieces.get(from) else { return Vec::new() };
        let mut reached = Vec::new();
        for step in piece.directions(self.dimensions) {
            for times in 1..=if piece.kind.slides() { self.width } else { 1 } {
                let to = Square::from_iter(from.iter().zip(&step).map(|(at, by)| at + by * times));
                let met = self.pieces.get(&to);
                let is_inside = to.iter().all(|at| (0..self.width).contains(at));
                // A pawn captures when it goes aslant, and only then.
                let suits = piece.kind != Kind::Pawn || met.is_some() == (axes_between(from, &to) == 2);
                if is_inside && suits && met.is_none_or(|met| met.side != piece.side) {
                    reached.push(to);
                }
                if !is_inside || met.is_some() {
                    break;
                }
            }
        }
        reached
    }

    /// Where the piece on a square may go.
    pub(crate) fn moves(&self, from: &Square) -> Vec<Square> {
        let is_safe = |to: &Square| self.after(from, to).checked_king(self.pieces[from].side).is_none();
        self.reach(from).into_iter().filter(is_safe).collect()
    }

    pub(crate) fn after(&self, from: &Square, to: &Square) -> Self {
        let mut board = self.clone();
        if let Some(piece) = board.pieces.remove(from) {
            board.pieces.insert(to.clone(), piece);
        }
        board
    }

    pub(crate) fn squares_of(&self, side: Side) -> impl Iterator<Item = &Square> {
        self.pieces.iter().filter(move |(_, piece)| piece.side == side).map(|(square, _)| square)
    }

    /// The square of a side's king, if it is in check.
    pub(crate) fn checked_king(&self, side: Side) -> Option<&Square> {
        let king = self.squares_of(side).find(|&square| self.pieces[square].kind == Kind::King)?;
        self.squares_of(side.other()).any(|from| self.reach(from).contains(king)).then_some(king)
    }
}

pub(crate) fn axes_between(from: &Square, to: &Square) -> usize {
    from.iter().zip(to).filter(|(from, to)| from != to).count()
}
