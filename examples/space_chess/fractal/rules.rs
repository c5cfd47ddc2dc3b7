//! The rules of fractal chess. A square is a file and a rank on each board from Prime down, and it is also the
//! address of the board within it. Prime's address is empty.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::board::{Board, Check, Space, Square};
use crate::flat::{self, split};
use crate::piece::{Kind, Piece, Side};
use crate::rules::{Rules, Standing};

/// A longer name loses its middle.
const MOST_NAMED_LEVELS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fractal {
    /// Only the boards that a move has changed.
    pub played: BTreeMap<Square, Rc<Board>>,
    /// What all the others look like.
    fresh: Rc<Board>,
    turn: Side,
}

/// One board alone, since no move but a lift leaves it.
struct Single<'a>(&'a Board);

impl Space for Single<'_> {
    const HAS_DOUBLE_STEP: bool = true;

    fn contains(&self, square: &Square) -> bool {
        self.0.contains(square)
    }

    fn piece(&self, square: &Square) -> Option<Piece> {
        self.0.piece(square)
    }
}

impl Fractal {
    pub(crate) fn board(&self, address: &[i32]) -> &Board {
        self.played.get(address).unwrap_or(&self.fresh)
    }

    fn board_mut(&mut self, address: &[i32]) -> &mut Board {
        Rc::make_mut(self.played.entry(address.to_vec()).or_insert_with(|| self.fresh.clone()))
    }

    pub(crate) fn has_king(&self, address: &[i32], side: Side) -> bool {
        self.board(address).pieces.values().any(|&piece| piece == Piece { side, kind: Kind::King })
    }

    /// Where some piece could go from a square, on that square's board.
    pub(crate) fn reach_on_board(&self, piece: Piece, from: &Square) -> Vec<Square> {
        let (address, at) = split(from);
        let reached = Single(self.board(address)).reach_as(piece, &at.to_vec());
        reached.iter().map(|to| [address, to].concat()).collect()
    }
}

impl Space for Fractal {
    fn contains(&self, square: &Square) -> bool {
        !square.is_empty() && flat::is_on_board(square)
    }

    fn piece(&self, square: &Square) -> Option<Piece> {
        let (address, at) = split(square);
        self.board(address).pieces.get(at).copied()
    }

    /// Its own moves, those that it borrows, and the square above.
    fn reach_as(&self, piece: Piece, from: &Square) -> Vec<Square> {
        let above = split(from).0.to_vec();
        let mut reached = self.reach_on_board(piece, from);
        if let Some(lender) = self.piece(&above).filter(|lender| lender.side == piece.side) {
            reached.extend(self.reach_on_board(lender, from));
        }
        reached.extend(self.contains(&above).then_some(above));
        reached.sort();
        reached.dedup();
        reached
    }
}

impl Rules for Fractal {
    fn start() -> Self {
        Self { played: BTreeMap::new(), fresh: Rc::new(flat::start()), turn: Side::White }
    }

    fn turn(&self) -> Side {
        self.turn
    }

    /// Only a lift can be refused, since a king may be left in check.
    fn objection(&self, piece: Piece, from: &Square, to: &Square) -> Option<String> {
        if to.len() == from.len() {
            None
        } else if self.has_king(to, piece.side.other()) {
            Some(format!("No lift: {:?} still has a king on {}.", piece.side.other(), Self::name(to)))
        } else {
            let own = self.piece(to).filter(|met| met.side == piece.side);
            own.map(|_| format!("No lift: your own piece stands on {}.", Self::name(to)))
        }
    }

    fn after(&self, from: &Square, to: &Square, arriving: Piece) -> Self {
        let mut next = Self { turn: self.turn.other(), ..self.clone() };
        let ((source, from), (target, to)) = (split(from), split(to));
        next.board_mut(source).pieces.remove(from);
        next.board_mut(target).pieces.insert(to.to_vec(), arriving);
        next
    }

    fn checks(&self) -> Vec<Check> {
        let pieces = self.played.iter().flat_map(|(address, board)| flat::pieces(address, board));
        let mut checks = Vec::new();
        for (attacker, piece) in pieces.filter(|(_, piece)| piece.side != self.turn) {
            let is_allowed = |check: &Check| self.objection(piece, &attacker, &check.king).is_none();
            checks.extend(self.checks_from(&attacker).into_iter().filter(is_allowed));
        }
        checks
    }

    fn standing(&self, checks: &[Check]) -> Standing {
        if !self.has_king(&[], self.turn) {
            Standing::KingCaptured
        } else if checks.iter().any(|check| split(&check.king).0.is_empty()) {
            Standing::Check
        } else {
            Standing::Open
        }
    }

    fn name(square: &Square) -> String {
        let mut parts = vec!["Prime".into()];
        parts.extend(square.chunks(2).map(|at| flat::name(at).to_uppercase()));
        let levels = square.len() / 2;
        if levels > MOST_NAMED_LEVELS {
            let left_out = levels - MOST_NAMED_LEVELS / 2;
            parts.splice(1..=left_out, [format!("({left_out} more)")]);
        }
        parts.join("-")
    }

    fn notation(kind: Kind, from: &Square, joint: char, to: &Square) -> String {
        let last = |square| flat::name(split(square).1).to_uppercase();
        let end = if to.len() == from.len() { format!("{joint}{}", last(to)) } else { " lifted".into() };
        format!("{}: {} {}{end}", Self::name(&split(from).0.to_vec()), kind.letter(), last(from))
    }
}
