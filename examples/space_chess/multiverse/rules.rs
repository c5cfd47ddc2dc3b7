//! The rules of multiverse chess. A square is a ply, a timeline, a file and a rank. A ply is half a turn, and the
//! even ones are White's. No board ever changes: a move adds new ones.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::board::{Board, Check, Space, Square};
use crate::flat::{self, split};
use crate::piece::{Kind, Piece, Side};
use crate::rules::{Rules, Standing};

/// A board's ply and timeline.
pub(crate) type Address = [i32; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Timeline {
    pub first_ply: i32,
    /// The timeline that it branched from.
    pub parent: Option<i32>,
    pub boards: Vec<Rc<Board>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Multiverse {
    pub timelines: BTreeMap<i32, Timeline>,
    turn: Side,
}

impl Multiverse {
    pub(crate) fn board(&self, [ply, line]: Address) -> Option<&Board> {
        let timeline = self.timelines.get(&line)?;
        timeline.boards.get(usize::try_from(ply - timeline.first_ply).ok()?).map(Rc::as_ref)
    }

    pub(crate) fn boards(&self) -> impl Iterator<Item = (Address, &Board)> {
        self.timelines.iter().flat_map(|(&line, timeline)| {
            (timeline.first_ply..).zip(&timeline.boards).map(move |(ply, board)| ([ply, line], &**board))
        })
    }

    /// The last board of each timeline.
    pub(crate) fn ends(&self) -> impl Iterator<Item = Address> {
        self.timelines
            .iter()
            .map(|(&line, timeline)| [timeline.first_ply + timeline.boards.len() as i32 - 1, line])
    }

    /// The boards that a side has yet to play on.
    pub(crate) fn playable(&self, side: Side) -> impl Iterator<Item = Address> {
        self.ends().filter(move |&[ply, _]| side_at(ply) == side)
    }

    /// A side's pieces on the boards that it has yet to play on.
    fn movers(&self, side: Side) -> impl Iterator<Item = (Square, Piece)> {
        let boards =
            self.playable(side).filter_map(|address| Some(flat::pieces(&address, self.board(address)?)));
        boards.flatten().filter(move |(_, piece)| piece.side == side)
    }

    /// The kings that a side could capture from the boards that it has yet to play on.
    fn attacks_by(&self, side: Side) -> impl Iterator<Item = Check> {
        self.movers(side).flat_map(|(attacker, _)| self.checks_from(&attacker))
    }

    /// Whether some legal move is made on a board, from it or onto it.
    fn can_play(&self, board: Address) -> bool {
        self.movers(self.turn).any(|(from, piece)| {
            let uses_board = |to: &&Square| address(&from) == board || address(to) == board;
            self.reach(&from).iter().filter(uses_board).any(|to| self.objection(piece, &from, to).is_none())
        })
    }

    /// Adds a changed copy of a board at the end of a timeline, which may be a new one.
    fn follow(&mut self, source: Address, line: i32, change: impl FnOnce(&mut Board)) {
        let Some(mut board) = self.board(source).cloned() else { return };
        change(&mut board);
        let branch = Timeline { first_ply: source[0] + 1, parent: Some(source[1]), boards: Vec::new() };
        self.timelines.entry(line).or_insert(branch).boards.push(Rc::new(board));
    }
}

impl Space for Multiverse {
    const HAS_DOUBLE_STEP: bool = true;

    fn contains(&self, square: &Square) -> bool {
        self.board(address(square)).is_some() && flat::is_on_board(split(square).1)
    }

    fn piece(&self, square: &Square) -> Option<Piece> {
        self.board(address(square))?.pieces.get(split(square).1).copied()
    }

    /// A step in time is a whole turn, so a piece only meets boards on which its side is to move.
    fn stride(axis: usize) -> i32 {
        if axis == 0 { 2 } else { 1 }
    }
}

impl Rules for Multiverse {
    fn start() -> Self {
        let first = Timeline { first_ply: 0, parent: None, boards: vec![Rc::new(flat::start())] };
        Self { timelines: [(0, first)].into(), turn: Side::White }
    }

    fn turn(&self) -> Side {
        self.turn
    }

    fn why_frozen(&self, from: &Square) -> Option<String> {
        let is_playable = self.playable(self.turn).any(|board| board == address(from));
        (!is_playable).then(|| "That board is not yours to play. Choose one with a gold frame.".into())
    }

    fn objection(&self, piece: Piece, from: &Square, to: &Square) -> Option<String> {
        let check = self.after(from, to, piece).attacks_by(piece.side.other()).next()?;
        let [king, attacker] = [check.king, check.attacker].map(|square| Self::name(&square));
        Some(format!("That would leave the king on {king} in check from {attacker}."))
    }

    fn after(&self, from: &Square, to: &Square, arriving: Piece) -> Self {
        let (mut next, stays) = (self.clone(), address(from) == address(to));
        let leave = |board: &mut Board| _ = board.pieces.remove(split(from).1);
        if !stays {
            next.follow(address(from), from[1], leave);
        }
        next.follow(address(to), self.arrival(to)[1], |board| {
            if stays {
                leave(board);
            }
            board.pieces.insert(split(to).1.to_vec(), arriving);
        });
        if next.playable(self.turn).next().is_none() {
            next.turn = self.turn.other();
        }
        next
    }

    /// On the next board. If the timeline already has one, that is on the mover's first unused timeline.
    fn arrival(&self, to: &Square) -> Square {
        let mut line = to[1];
        if self.board([to[0] + 1, line]).is_some() {
            while self.timelines.contains_key(&line) {
                line += self.turn.forward();
            }
        }
        vec![to[0] + 1, line, to[2], to[3]]
    }

    /// What the other side could capture if this one passed on all its boards.
    fn checks(&self) -> Vec<Check> {
        let mut passed = self.clone();
        self.playable(self.turn).for_each(|board| passed.follow(board, board[1], |_| ()));
        let before_passing = |mut square: Square| {
            square[0] -= i32::from(!self.contains(&square));
            square
        };
        let checks = passed.attacks_by(self.turn.other());
        checks
            .map(|check| Check { attacker: before_passing(check.attacker), king: before_passing(check.king) })
            .collect()
    }

    fn standing(&self, checks: &[Check]) -> Standing {
        Standing::of(checks, self.playable(self.turn).all(|board| self.can_play(board)))
    }

    fn name(square: &Square) -> String {
        format!("{} {}", board_name(address(square)), flat::name(split(square).1))
    }

    fn notation(kind: Kind, from: &Square, joint: char, to: &Square) -> String {
        let end = if address(from) == address(to) { flat::name(split(to).1) } else { Self::name(to) };
        format!("{}: {} {}{joint}{end}", board_name(address(from)), kind.letter(), flat::name(split(from).1))
    }
}

pub(crate) fn address(square: &[i32]) -> Address {
    [square[0], square[1]]
}

pub(crate) fn side_at(ply: i32) -> Side {
    if ply % 2 == 0 { Side::White } else { Side::Black }
}

pub(crate) fn turn_name(ply: i32) -> String {
    format!("T{}", ply / 2 + 1)
}

pub(crate) fn timeline_name(line: i32) -> String {
    format!("L{line}")
}

fn board_name([ply, line]: Address) -> String {
    format!("{} {}", timeline_name(line), turn_name(ply))
}
