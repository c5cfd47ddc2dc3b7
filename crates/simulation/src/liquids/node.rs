//! One cell of a step, in a cache line. Amounts and heights are in [units](tetravox_chunk::internal::LIQUID_UNITS).

use tetravox_chunk::{LocalPos, Material};

/// An index into a graph's nodes.
pub(super) type NodeId = usize;

/// A link that has not been looked up, and one to a cell that is sealed off, has no room or is not loaded.
pub(super) const UNKNOWN: u32 = 0;
pub(super) const SHUT: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// It keeps its volume.
    #[default]
    Finite,
    Spring,
    /// The liquid that the generator has put there. It gives without end, and takes what comes down on it.
    Sea,
}

/// The last pass that has dealt with a node.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    #[default]
    None,
    Fall,
    Spread,
    Level,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The neighbour behind each face, and the height at which the opening to it begins.
    pub links: [u32; 6],
    pub sills: [i16; 6],
    /// Its chunk and its vessel in the graph's lists.
    pub page: u32,
    pub vessel: u32,
    /// The number of the body that it was found in.
    pub body: u32,
    /// It is air until some comes.
    pub liquid: Material,
    pub amount: i16,
    pub capacity: i16,
    /// Of its liquid over the cell's floor. When it is dry, that of its lowest room.
    pub height: i16,
    pub cell: LocalPos,
    pub kind: Kind,
    pub pass: Pass,
    /// A bit for each face through which it presses on another cell of its body.
    pub presses: u8,
    pub is_touched: bool,
}

impl Node {
    #[inline]
    pub(super) fn is_endless(&self) -> bool {
        self.kind != Kind::Finite
    }

    #[inline]
    pub(super) fn is_dry(&self) -> bool {
        self.amount == 0
    }

    #[inline]
    pub(super) fn amount(&self) -> i32 {
        self.amount.into()
    }

    #[inline]
    pub(super) fn room(&self) -> i32 {
        (self.capacity - self.amount).into()
    }

    #[inline]
    pub(super) fn height(&self) -> i32 {
        self.height.into()
    }

    /// Two liquids do not mix.
    #[inline]
    pub(super) fn takes(&self, liquid: Material) -> bool {
        self.is_dry() || self.liquid == liquid
    }
}
