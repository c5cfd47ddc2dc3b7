//! A world with one tick's moves of loose blocks on top, and the liquid that they push aside.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::BlockLiquidExt;
use tetravox_chunk::{Block, CellPos, Material};
use tetravox_world::{CellChange, World};

pub(super) struct Ground<'a> {
    pub world: &'a mut World,
    /// Whether it loads the chunks that it comes to.
    loads_chunks: bool,
    pub changed: FxHashMap<CellPos, CellChange>,
    /// The liquid that has been pushed aside, and has no new place yet.
    displaced: (Material, i32),
}

impl<'a> Ground<'a> {
    pub(super) fn new(world: &'a mut World, loads_chunks: bool) -> Self {
        Self { world, loads_chunks, changed: FxHashMap::default(), displaced: (Material::AIR, 0) }
    }

    pub(super) fn block(&mut self, cell: CellPos) -> Option<Block> {
        if self.loads_chunks && self.world.chunk(cell.chunk()).is_none() {
            self.world.load(cell.into()).ok()?;
        }
        self.changed
            .get(&cell)
            .map(|change| change.after)
            .or_else(|| self.world.block(cell))
            .filter(|_| cell.is_in_world())
    }

    /// Puts a dry block in a cell, with as much of the cell's liquid as it has room for.
    pub(super) fn put(&mut self, cell: CellPos, dry: Block) {
        let old = self.block(cell).unwrap_or_default();
        let new = old.liquid().map_or(dry, |liquid| dry.with_amount(liquid, old.amount()));
        self.displaced =
            (old.liquid().unwrap_or(self.displaced.0), self.displaced.1 + old.amount() - new.amount());
        self.record(cell, old, new);
    }

    /// Gives the displaced liquid the room that a block has left in and around a cell.
    pub(super) fn refill(&mut self, cell: CellPos) {
        let (liquid, mut left) = std::mem::take(&mut self.displaced);
        for cell in [-1, 0, 1, 2].map(|up| cell + IVec3::Y * up) {
            let takes = |old: &Block| left > 0 && old.liquid().is_none_or(|own| own == liquid);
            let Some(old) = self.block(cell).filter(takes) else { continue };
            let new = old.with_amount(liquid, old.amount() + left);
            left -= new.amount() - old.amount();
            self.record(cell, old, new);
        }
    }

    fn record(&mut self, cell: CellPos, old: Block, new: Block) {
        self.changed.entry(cell).or_insert(CellChange::new(cell, old, new)).after = new;
    }
}
