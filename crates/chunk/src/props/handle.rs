//! What a cell holds of a prop.

use std::fmt;

use glam::{IVec3, UVec3};
use tetravox_shape::Symmetry;
use tetravox_shape::internal::SymmetryExt;

/// A handle to a prop of a [`Materials`](crate::Materials) list. It stays valid when the prop is defined anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Prop(pub(super) u16);

impl Prop {
    /// A roof's ridge down the middle of a cell, along z. Every list has it, with a state for each pitch.
    #[doc(hidden)]
    pub const RIDGE: Self = Self(0);
    /// A [ridge](Self::RIDGE) that ends in a hip towards +z.
    #[doc(hidden)]
    pub const RIDGE_END: Self = Self(1);
    /// The tip of a roof that has four hips.
    #[doc(hidden)]
    pub const PEAK: Self = Self(2);
    /// The most props that one list can hold. Each different text on a sign counts as one.
    pub const LIMIT: usize = (1 << SYMMETRY_SHIFT) - 1;

    /// The prop's index in its list. It differs from run to run, so saves hold names.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A prop as it is in one cell: which way it is turned, its state, and which of its cells this is.
///
/// [`Materials::prop_cells`](crate::Materials::prop_cells) gives the other cells of a door or a bed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlacedProp(u32);

// The lowest bits hold the prop's index plus 1, so that 0 means none.
const SYMMETRY_SHIFT: u32 = 14;
const STATE_SHIFT: u32 = 20;
const PART_SHIFT: u32 = 24;
pub(crate) const PROP_BITS: u32 = 30;
/// A block without a prop keeps its reveal in the 16 bits above the index.
pub(crate) const REVEAL_SHIFT: u32 = SYMMETRY_SHIFT;

impl PlacedProp {
    /// The prop's first cell, in its first state, with its front towards +z.
    pub const fn new(prop: Prop) -> Self {
        Self(prop.0 as u32 + 1)
    }

    pub(crate) const fn from_bits(bits: u32) -> Option<Self> {
        if bits.is_multiple_of(1 << SYMMETRY_SHIFT) { None } else { Some(Self(bits)) }
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    const fn field(self, from: u32, to: u32) -> u32 {
        (self.0 % (1 << to)) >> from
    }

    const fn with_field(self, from: u32, to: u32, value: u32) -> Self {
        Self(self.0 ^ (self.field(from, to) ^ (value % (1 << (to - from)))) << from)
    }

    /// Which prop it is.
    pub const fn prop(self) -> Prop {
        Prop(self.field(0, SYMMETRY_SHIFT) as u16 - 1)
    }

    /// Another prop, placed the same way.
    #[must_use]
    pub const fn with_prop(self, prop: Prop) -> Self {
        self.with_field(0, SYMMETRY_SHIFT, prop.0 as u32 + 1)
    }

    /// How it has been turned and mirrored from its definition.
    #[inline]
    pub fn symmetry(self) -> Symmetry {
        Symmetry::from_index(self.field(SYMMETRY_SHIFT, STATE_SHIFT) as u8).unwrap_or(Symmetry::IDENTITY)
    }

    /// The prop turned or mirrored further.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        self.with_field(SYMMETRY_SHIFT, STATE_SHIFT, self.symmetry().then(symmetry).index().into())
    }

    /// An index into its definition's [states](crate::PropDef::states). One that is out of range shows the first.
    pub const fn state(self) -> usize {
        self.field(STATE_SHIFT, PART_SHIFT) as usize
    }

    /// The prop in another state, which is taken modulo 16.
    #[must_use]
    pub const fn in_state(self, state: usize) -> Self {
        self.with_field(STATE_SHIFT, PART_SHIFT, state as u32)
    }

    /// Which of its cells this is, in blocks along its definition's own axes.
    pub const fn part(self) -> UVec3 {
        let part = self.field(PART_SHIFT, PROP_BITS);
        UVec3::new(part % 4, part / 4 % 4, part / 16)
    }

    pub(crate) fn at_part(self, part: UVec3) -> Self {
        self.with_field(PART_SHIFT, PROP_BITS, (part % 4).dot(UVec3::new(1, 4, 16)))
    }

    /// The step in the world from this cell to another of the prop's.
    pub(crate) fn step_to(self, part: UVec3) -> IVec3 {
        self.symmetry().apply(part.as_ivec3() - self.part().as_ivec3())
    }
}

impl From<Prop> for PlacedProp {
    fn from(prop: Prop) -> Self {
        Self::new(prop)
    }
}

impl fmt::Debug for PlacedProp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (symmetry, state, part) = (self.symmetry().index(), self.state(), self.part());
        write!(f, "{:?} in symmetry {symmetry}, state {state}, part {part}", self.prop())
    }
}
