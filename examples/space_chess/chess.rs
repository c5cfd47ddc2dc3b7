//! A game by any of the rules: judging moves, promotion, the record and undo.

use crate::board::{Check, Square, WIDTH};
use crate::piece::{Kind, Piece};
use crate::rules::{Rules, Standing};

pub(crate) struct Played<R> {
    pub from: Square,
    pub arrival: Square,
    pub written: String,
    pub before: R,
}

pub(crate) struct Chess<R> {
    pub position: R,
    pub history: Vec<Played<R>>,
    pub checks: Vec<Check>,
    pub standing: Standing,
}

impl<R: Rules> Chess<R> {
    pub(crate) fn new() -> Self {
        Self { position: R::start(), history: Vec::new(), checks: Vec::new(), standing: Standing::Open }
    }

    /// The piece on a square, or why it may not be picked up.
    pub(crate) fn movable(&self, from: &Square) -> Result<Piece, String> {
        let turn = self.position.turn();
        let own = self.position.piece(from).filter(|piece| piece.side == turn);
        let piece = own.ok_or_else(|| format!("It is {turn:?}'s turn."))?;
        self.position.why_frozen(from).map_or(Ok(piece), Err)
    }

    /// The piece that would move, or why it may not.
    pub(crate) fn judge(&self, from: &Square, to: &Square) -> Result<Piece, String> {
        let piece = self.movable(from)?;
        if !self.position.reach(from).contains(to) {
            Err(format!("{:?} {} cannot reach {}.", piece.kind, R::name(from), R::name(to)))
        } else if let Some(objection) = self.position.objection(piece, from, to) {
            Err(objection)
        } else if self.standing.is_over() {
            Err("The game is over.".into())
        } else {
            Ok(piece)
        }
    }

    /// Where the piece on a square may go.
    pub(crate) fn moves(&self, from: &Square) -> Vec<Square> {
        self.position.reach(from).into_iter().filter(|to| self.judge(from, to).is_ok()).collect()
    }

    /// `promotion` is what a pawn becomes, if this move [`promotes`] it.
    pub(crate) fn play(&mut self, from: &Square, to: &Square, promotion: Kind) -> Result<(), String> {
        let mut piece = self.judge(from, to)?;
        let joint = if self.position.piece(to).is_some() { '×' } else { '–' };
        // A pawn has no letter, which leaves a space too many.
        let mut written = R::notation(piece.kind, from, joint, to).replace("  ", " ");
        if promotes(piece, to) {
            piece.kind = promotion;
            written += &format!("={}", promotion.letter());
        }
        let before = self.enter(self.position.after(from, to, piece));
        written += match self.standing {
            _ if self.position.turn() == piece.side => "",
            Standing::Check => "+",
            Standing::Checkmate | Standing::KingCaptured => "#",
            Standing::Open | Standing::Stalemate => "",
        };
        self.history.push(Played { from: from.clone(), arrival: before.arrival(to), written, before });
        Ok(())
    }

    pub(crate) fn undo(&mut self) {
        if let Some(played) = self.history.pop() {
            self.enter(played.before);
        }
    }

    /// Goes to a position, and gives back the old one.
    fn enter(&mut self, position: R) -> R {
        self.checks = position.checks();
        self.standing = position.standing(&self.checks);
        std::mem::replace(&mut self.position, position)
    }
}

pub(crate) fn promotes(piece: Piece, to: &Square) -> bool {
    piece.kind == Kind::Pawn && !(0..WIDTH).contains(&(to[to.len() - 1] + piece.side.forward()))
}
