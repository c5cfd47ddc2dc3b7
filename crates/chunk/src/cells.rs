//! The storage of a chunk that holds more than one block, and building it from runs.

use tetravox_shape::Solid;

use crate::bricks::{Bricks, BricksBuilder};
use crate::levels::Levels;
use crate::masks::{GlowMask, Row, Rows, uniform_rows};
use crate::paints::{Paints, PaintsBuilder};
use crate::{Block, LocalPos};

#[derive(Clone)]
pub(crate) struct Cells {
    pub shapes: Bricks<Solid>,
    pub paints: Paints,
    pub rows: Rows,
    pub glowing: GlowMask,
    pub levels: Levels,
}

/// Takes runs that cover every cell, in the order of their indices.
pub(crate) struct CellsBuilder {
    shapes: BricksBuilder<Solid>,
    paints: PaintsBuilder,
    rows: Rows,
    glowing: GlowMask,
    levels: Levels,
}

impl CellsBuilder {
    pub(crate) fn new() -> Self {
        Self {
            shapes: BricksBuilder::new(Solid::AIR),
            paints: PaintsBuilder::new(),
            rows: *uniform_rows(Block::AIR),
            glowing: GlowMask::default(),
            levels: Levels::default(),
        }
    }

    /// How many cells it has been given.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.shapes.values().len()
    }

    /// Gives a block to the cells from the next one up to an index.
    pub(crate) fn fill_to(&mut self, end: usize, block: Block) {
        let start = self.len();
        if start == end {
            return;
        }
        self.shapes.push(block.solid(), end - start);
        self.paints.push(block.paint(), end - start);
        self.levels.add_run(start, end - start, block);
        if block.glows() {
            (start..end).for_each(|cell| self.glowing.mark(cell / 32, 1 << (cell % 32), true));
        }
        // Each run paints to the end of its last row, and the next paints over that.
        let row = Row::of(block);
        self.rows[start / 32].copy(row, u32::MAX << (start % 32));
        self.rows[start / 32 + 1..end.div_ceil(32)].fill(row);
    }

    pub(crate) fn finish(self) -> Cells {
        debug_assert_eq!(self.len(), LocalPos::COUNT);
        let Self { shapes, paints, rows, glowing, levels } = self;
        Cells { shapes: Bricks::from_dense(shapes.values()), paints: paints.finish(), rows, glowing, levels }
    }
}
