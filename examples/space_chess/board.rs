//! A board of any number of dimensions, and the move generator.

use std::collections::BTreeMap;

use crate::piece::{Kind, Piece, Side};

/// The squares a side of the boards that games are played on.
pub(crate) const WIDTH: i32 = 8;

/// A place along each axis. Pawns go along the last.
pub(crate) type Square = Vec<i32>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Check {
    pub attacker: Square,
    pub king: Square,
}

/// Squares and the pieces on them: all that the move generator needs to know.
pub(crate) trait Space {
    /// Whether a pawn may go two squares from its second rank.
    const HAS_DOUBLE_STEP: bool = false;

    fn contains(&self, square: &Square) -> bool;

    fn piece(&self, square: &Square) -> Option<Piece>;

    /// How much one step along an axis changes that coordinate.
    fn stride(_axis: usize) -> i32 {
        1
    }

    /// Where the piece on a square could go if its king's safety did not matter.
    fn reach(&self, from: &Square) -> Vec<Square> {
        self.piece(from).map_or(Vec::new(), |piece| self.reach_as(piece, from))
    }

    /// Where some piece could go, if it stood on a square.
    fn reach_as(&self, piece: Piece, from: &Square) -> Vec<Square> {
        let second_rank = if piece.side == Side::White { 1 } else { WIDTH - 2 };
        let may_step_twice = Self::HAS_DOUBLE_STEP && from.last() == Some(&second_rank);
        let mut reached = Vec::new();
        for step in piece.directions(from.len()) {
            let is_aslant = step.iter().filter(|&&by| by != 0).count() > 1;
            let range = match piece.kind {
                Kind::Pawn if may_step_twice && !is_aslant => 2,
                kind if kind.slides() => i32::MAX,
                _ => 1,
            };
            for times in 1..=range {
                let along = |axis: usize| from[axis] + step[axis] * Self::stride(axis) * times;
                let to = Square::from_iter((0..from.len()).map(along));
                if !self.contains(&to) {
                    break;
                }
                let met = self.piece(&to);
                // A pawn captures when it goes aslant, and only then.
                let suits = piece.kind != Kind::Pawn || met.is_some() == is_aslant;
                if suits && met.is_none_or(|met| met.side != piece.side) {
                    reached.push(to);
                }
                if met.is_some() {
                    break;
                }
            }
        }
        reached
    }

    /// The kings that the piece on a square could capture.
    fn checks_from(&self, attacker: &Square) -> Vec<Check> {
        let is_king = |square: &Square| self.piece(square).is_some_and(|piece| piece.kind == Kind::King);
        let kings = self.reach(attacker).into_iter().filter(is_king);
        kings.map(|king| Check { attacker: attacker.clone(), king }).collect()
    }
}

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

    /// Where the piece on a square may go.
    pub(crate) fn moves(&self, from: &Square) -> Vec<Square> {
        let Some(piece) = self.piece(from) else { return Vec::new() };
        let is_safe = |to: &Square| self.after(from, to, piece).check(piece.side).is_none();
        self.reach(from).into_iter().filter(is_safe).collect()
    }

    /// With a piece gone from one square, and `arriving` on another.
    pub(crate) fn after(&self, from: &Square, to: &Square, arriving: Piece) -> Self {
        let mut board = self.clone();
        board.pieces.remove(from);
        board.pieces.insert(to.clone(), arriving);
        board
    }

    pub(crate) fn squares_of(&self, side: Side) -> impl Iterator<Item = &Square> {
        self.pieces.iter().filter(move |(_, piece)| piece.side == side).map(|(square, _)| square)
    }

    /// One of the attacks on a side's king, if it is in check.
    pub(crate) fn check(&self, side: Side) -> Option<Check> {
        // Without a king, there is no need to try the other side's moves.
        self.squares_of(side).find(|&square| self.pieces[square].kind == Kind::King)?;
        self.squares_of(side.other()).find_map(|attacker| self.checks_from(attacker).pop())
    }
}

impl Space for Board {
    fn contains(&self, square: &Square) -> bool {
        square.iter().all(|at| (0..self.width).contains(at))
    }

    fn piece(&self, square: &Square) -> Option<Piece> {
        self.pieces.get(square).copied()
    }
}

pub(crate) fn axes_between(from: &Square, to: &Square) -> usize {
    from.iter().zip(to).filter(|(from, to)| from != to).count()
}
