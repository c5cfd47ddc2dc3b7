//! Transactions.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, Packer};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos, Material, Region};

use super::{World, WorldExt};
use crate::changes::Change;
use crate::error::{WorldError, check_props};

/// Changes that reach the world, its events and its saves together on [`commit`](Self::commit), or not at
/// all if the edit is dropped. Chunks are loaded as they are needed.
#[derive(Debug)]
#[must_use = "an edit does nothing until it is committed"]
pub struct Edit<'a> {
    world: &'a mut World,
    pending: PendingChunks,
    packer: Packer,
}

/// An edit's new chunks, each with a region that holds its changes.
pub(super) type PendingChunks = BTreeMap<ChunkPos, (Chunk, Region)>;

/// With more cells than this to visit, making a chunk anew is quicker, and packs it tightly again.
const REBUILD: u128 = LocalPos::COUNT as u128 / 4;

/// With more cells than this to fill, it is quicker to splice rows into the chunk's runs.
const FILL_BY_RUNS: u128 = 1024;

impl World {
    /// Starts a transaction.
    pub fn edit(&mut self) -> Edit<'_> {
        Edit { world: self, pending: BTreeMap::new(), packer: Packer::default() }
    }

    /// Fills a region with one block, as one [`Edit`].
    ///
    /// # Errors
    /// As for [`Edit::fill`].
    pub fn fill(&mut self, region: Region, block: impl Into<Block>) -> Result<Change, WorldError> {
        let mut edit = self.edit();
        edit.fill(region, block)?;
        Ok(edit.commit())
    }
}

impl Edit<'_> {
    /// The world as it was before this edit.
    pub fn world(&self) -> &World {
        self.world
    }

    /// The same as [`World::material`]. A new colour stays known if the edit is dropped.
    ///
    /// # Errors
    /// When the name is unknown, or the list has no room for another colour.
    pub fn material(&mut self, name: &str) -> Result<Material, WorldError> {
        self.world.material_in_edit(name, Some(&self.pending))
    }

    /// The block in a cell, with this edit's changes.
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable.
    pub fn block(&mut self, cell: impl Into<CellPos>) -> Result<Block, WorldError> {
        let cell = cell.into();
        if !cell.is_in_world() || self.world.chunk(cell.chunk()).is_none() {
            self.world.load(cell.into())?;
        }
        Ok(self.chunk(cell.chunk())?.get(cell.local()))
    }

    /// Puts a block in a cell, and returns the block that was there.
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable, or the block is another world's.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) -> Result<Block, WorldError> {
        let (cell, block) = (cell.into(), self.world.renew_block(block.into(), Some(&self.pending))?);
        let old = self.block(cell)?;
        if old != block {
            let loaded = || (self.world.chunk(cell.chunk()).cloned().unwrap_or_default(), cell.into());
            let (chunk, changed) = self.pending.entry(cell.chunk()).or_insert_with(loaded);
            chunk.set(cell.local(), block);
            *changed = changed.union(cell.into());
        }
        Ok(old)
    }

    /// Fills a region with one block.
    ///
    /// # Errors
    /// When the region is too large or partly unavailable, or the block is another world's.
    pub fn fill(&mut self, region: Region, block: impl Into<Block>) -> Result<(), WorldError> {
        let block = self.world.renew_block(block.into(), Some(&self.pending))?;
        self.rewrite(region, |position, chunk, part| {
            if part == position.region() || chunk.as_uniform() == Some(block) {
                Chunk::uniform(block)
            } else if part.volume() > FILL_BY_RUNS {
                fill_runs(chunk, part, block)
            } else {
                map_chunk(position, chunk, part, |_, _| block)
            }
        })
    }

    /// Gives each cell of a region the block that a function makes of its position and its present block.
    /// Large regions are shared out among the workers.
    ///
    /// # Errors
    /// When the region is too large or partly unavailable, or a block is another world's.
    pub fn map(
        &mut self,
        region: Region,
        new_block: impl Fn(CellPos, Block) -> Block + Sync,
    ) -> Result<(), WorldError> {
        self.rewrite(region, |position, chunk, part| map_chunk(position, chunk, part, &new_block))
    }

    /// Makes the changes.
    pub fn commit(self) -> Change {
        self.world
            .commit(self.pending.into_values().map(|(chunk, region)| (region, chunk)), Change::default())
    }

    fn chunk(&self, position: ChunkPos) -> Result<&Chunk, WorldError> {
        let draft = self.pending.get(&position).map(|(chunk, _)| chunk);
        draft.or_else(|| self.world.chunk(position)).ok_or(WorldError::NotLoaded(position))
    }

    fn rewrite(
        &mut self,
        region: Region,
        new_chunk: impl Fn(ChunkPos, &Chunk, Region) -> Chunk + Sync,
    ) -> Result<(), WorldError> {
        World::check_region(region)?;
        self.world.load_chunks(region.chunks(), &self.packer)?;
        let pending =
            self.world.map_chunks("building", region.by_chunk().collect(), |(position, part)| {
                let chunk = new_chunk(position, self.chunk(position)?, part);
                check_props(chunk.props(), self.world.materials())?;
                let used = self.world.materials.recyclable_or_old(&chunk);
                // A chunk that is edited again and again would be packed and unpacked each time.
                let chunk =
                    if self.pending.contains_key(&position) { chunk } else { self.packer.store(chunk) };
                Ok((position, chunk, part, used))
            })?;
        let pending = pending.into_iter().collect::<Result<Vec<_>, WorldError>>()?;
        let used = FxHashSet::from_iter(pending.iter().flat_map(|(.., used)| used).copied());
        let renewals = self.world.renewals(&Vec::from_iter(used), Some(&self.pending))?;
        for (position, chunk, part, _) in pending {
            let changed = self.pending.get(&position).map_or(part, |(_, earlier)| earlier.union(part));
            self.pending.insert(position, (renewals.chunk(&chunk), changed));
        }
        Ok(())
    }
}

fn fill_runs(old: &Chunk, part: Region, block: Block) -> Chunk {
    let (mut old_runs, mut runs, mut reached) = (old.runs().into_iter().peekable(), Vec::new(), 0);
    // Goes on to a cell's index, with the old blocks or with another in their place.
    let mut go_to = |end: usize, new: Option<Block>| {
        runs.extend(new.map(|new| (new, end - reached)));
        while let Some((old, left)) = old_runs.peek_mut().filter(|_| reached < end) {
            let length = (*left).min(end - reached);
            runs.extend(new.is_none().then_some((*old, length)));
            (reached, *left) = (reached + length, *left - length);
            old_runs.next_if(|&(_, left)| left == 0);
        }
    };
    for first in Region::new(part.min(), CellPos { x: part.min().x, ..part.max() }).cells() {
        go_to(first.local().index(), None);
        go_to(first.local().index() + part.size().x as usize, Some(block));
    }
    go_to(LocalPos::COUNT, None);
    Chunk::from_runs(&runs).expect("as many cells came as went")
}

fn map_chunk(
    position: ChunkPos,
    old: &Chunk,
    part: Region,
    new_block: impl Fn(CellPos, Block) -> Block,
) -> Chunk {
    let old = old.unpacked();
    let block_at = |cell: CellPos| new_block(cell, old.get(cell.local()));
    if part.volume() > REBUILD {
        return Chunk::from_fn(|local| {
            let cell = position.cell(local);
            if part.contains(cell) { block_at(cell) } else { old.get(local) }
        });
    }
    let mut chunk = old.clone();
    part.cells().for_each(|cell| _ = chunk.set(cell.local(), block_at(cell)));
    chunk
}
