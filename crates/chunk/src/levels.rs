//! The levels of the liquids in a chunk's cells.

use crate::bricks::Bricks;
use crate::{Block, LocalPos};

/// They are kept beside the palette, which thousands of levels would outgrow. A chunk whose liquids are all full
/// stores nothing.
#[derive(Clone, Default)]
pub(crate) struct Levels(Option<Box<Bricks<u16>>>);

impl Levels {
    pub(crate) fn uniform(block: Block) -> Self {
        Self((block.level() != 0).then(|| Bricks::uniform(block.level()).into()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn get(&self, cell: LocalPos) -> u16 {
        self.0.as_ref().map_or(0, |levels| levels.get(cell))
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: LocalPos, block: Block) {
        if block.level() != 0 || self.0.is_some() {
            self.0.get_or_insert_with(|| Bricks::uniform(0).into()).set(cell, block.level());
        }
    }

    /// Sets a run of cells that have no level yet.
    #[inline]
    pub(crate) fn add_run(&mut self, start: usize, length: usize, block: Block) {
        if block.level() != 0 {
            (start..start + length).for_each(|index| self.set(LocalPos::from_index(index), block));
        }
    }

    pub(crate) fn mark_changes(&self, rows: &mut [u32; LocalPos::COUNT / 32]) {
        self.0.iter().for_each(|levels| levels.mark_changes(rows));
    }

    #[inline]
    pub(crate) fn is_uniform_around(&self, cell: LocalPos) -> bool {
        self.0.as_ref().is_none_or(|levels| levels.is_uniform_around(cell))
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |levels| size_of_val(&**levels) + levels.heap_bytes())
    }
}
