//! The pieces, and their directions in any number of dimensions.

use tetravox::chunk::agonals;

/// How far a move goes along each axis.
pub(crate) type Step = Vec<i32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    White,
    Black,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }

    /// The way that its pawns go along the last axis.
    pub(crate) fn forward(self) -> i32 {
        if self == Self::White { 1 } else { -1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    King,
    Queen,
    Rook,
    Bishop,
    Unicorn,
    Knight,
    Pawn,
}

impl Kind {
    pub(crate) const ALL: [Self; 7] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Unicorn, Self::Knight, Self::Pawn];

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().contains(letter))
    }

    pub(crate) fn letter(self) -> &'static str {
        ["K", "Q", "R", "B", "U", "N", ""][self as usize]
    }

    pub(crate) fn slides(self) -> bool {
        matches!(self, Self::Queen | Self::Rook | Self::Bishop | Self::Unicorn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub side: Side,
    pub kind: Kind,
}

impl Piece {
    /// Every step that it might take, a pawn's captures included.
    pub(crate) fn directions(self, dimensions: usize) -> Vec<Step> {
        let along = |axes| agonals(dimensions, axes);
        match self.kind {
            Kind::Rook => along(1).collect(),
            Kind::Bishop => along(2).collect(),
            Kind::Unicorn => along(3).collect(),
            Kind::King | Kind::Queen => (1..=dimensions).flat_map(along).collect(),
            Kind::Knight => along(2).flat_map(leaps).collect(),
            Kind::Pawn => {
                along(1).chain(along(2)).filter(|step| step.last() == Some(&self.side.forward())).collect()
            }
        }
    }
}

/// The two ways to double one part of a diagonal step.
fn leaps(diagonal: Step) -> Vec<Step> {
    let doubled = |axis: usize| {
        let mut leap = diagonal.clone();
        leap[axis] *= 2;
        leap
    };
    (0..diagonal.len()).filter(|&axis| diagonal[axis] != 0).map(doubled).collect()
}
