//! The kind of block in each cell, as bit masks for meshing and light.

use crate::{Block, LocalPos};

/// 32 cells along x, as two bit planes. Every cell is air, an opaque cube, a clear (cut-out or translucent) cube
/// or shaped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Opaque cubes and shaped cells.
    low_bits: u32,
    /// Clear cubes and shaped cells.
    high_bits: u32,
}

impl Row {
    /// A row of one block.
    #[inline]
    pub(crate) const fn of(block: Block) -> Self {
        let opaque = block.material().is_opaque();
        // A cube with a turned grain or a level cannot merge with others, so it takes the path of the shapes.
        let is_shaped = block.is_shaped() || block.paint().detail != 0 || block.level() != 0;
        let low_bits = is_shaped || opaque;
        let high_bits = is_shaped || !block.is_air() && !opaque;
        Self { low_bits: u32::MAX * low_bits as u32, high_bits: u32::MAX * high_bits as u32 }
    }

    /// Takes the cells of a mask from another row.
    #[inline]
    pub(crate) fn copy(&mut self, from: Self, cells: u32) {
        self.low_bits = self.low_bits & !cells | from.low_bits & cells;
        self.high_bits = self.high_bits & !cells | from.high_bits & cells;
    }

    /// The cells that are not air.
    pub const fn occupied(self) -> u32 {
        self.low_bits | self.high_bits
    }

    /// The cells that one opaque material fills.
    pub const fn opaque_cubes(self) -> u32 {
        self.low_bits & !self.high_bits
    }

    /// The cells that one cut-out or translucent material fills.
    pub const fn clear_cubes(self) -> u32 {
        self.high_bits & !self.low_bits
    }

    /// The cells of two parts, the props, and the cubes with a turned grain or a level.
    pub const fn shaped(self) -> u32 {
        self.low_bits & self.high_bits
    }
}

/// A chunk's rows, indexed by `z + 32 y`.
pub(crate) type Rows = [Row; LocalPos::COUNT / 32];

/// The rows of a chunk of one block, which stores none of its own.
#[inline]
pub(crate) fn uniform_rows(block: Block) -> &'static Rows {
    const fn all(low_bits: u32, high_bits: u32) -> Rows {
        [Row { low_bits, high_bits }; LocalPos::COUNT / 32]
    }
    static KINDS: [Rows; 4] = [all(0, 0), all(u32::MAX, 0), all(0, u32::MAX), all(u32::MAX, u32::MAX)];
    let row = Row::of(block);
    &KINDS[(row.low_bits & 1 | row.high_bits & 2) as usize]
}

/// The cells that give light. Most chunks never have one, and so store nothing.
#[derive(Clone, Default)]
pub(crate) struct GlowMask(pub Option<Box<[u32; 1024]>>);

impl GlowMask {
    pub(crate) fn uniform(glows: bool) -> Self {
        Self(glows.then(|| Box::new([u32::MAX; 1024])))
    }

    #[inline]
    pub(crate) fn mark(&mut self, row: usize, cells: u32, glows: bool) {
        if glows {
            self.0.get_or_insert_with(|| Box::new([0; 1024]))[row] |= cells;
        } else if let Some(rows) = &mut self.0 {
            rows[row] &= !cells;
        }
    }
}

/// The positions of a mask's set bits, lowest first.
#[inline]
pub fn set_bits(mask: impl Into<u64>) -> impl Iterator<Item = i32> {
    let mut rest: u64 = mask.into();
    std::iter::from_fn(move || {
        let bit = (rest != 0).then(|| rest.trailing_zeros() as i32);
        rest &= rest.wrapping_sub(1);
        bit
    })
}
