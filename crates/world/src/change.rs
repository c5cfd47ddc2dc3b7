use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, Packer, Substitution};
use tetravox_chunk::{Block, Chunk, ChunkPos, LocalPos, Material, Region};

use crate::{World, WorldError};

/// What a committed [`Edit`](crate::Edit) did. Its [reverse](Self::reversed) undoes it.
#[derive(Clone, Debug, Default)]
pub struct Change(pub(crate) Vec<ChunkChange>);

#[derive(Clone, Debug)]
pub(crate) struct ChunkChange {
    position: ChunkPos,
    /// Holds every cell that differs.
    region: Region,
    blocks: Blocks,
}

/// What was there before, and then what came after.
#[derive(Clone, Debug)]
enum Blocks {
    Chunks([Chunk; 2]),
    Cells(Box<[(LocalPos, [Block; 2])]>),
}

const BEFORE: usize = 0;
const AFTER: usize = 1;

/// Up to this many cells take less memory in a list than two chunks do, so a history holds more of them.
/// Packed chunks are smaller still.
const FEW_CELLS: u128 = 512;

impl ChunkChange {
    /// `None` when the chunks, which may differ only in `region`, are equal.
    pub(crate) fn between(position: ChunkPos, region: Region, before: &Chunk, after: &Chunk) -> Option<Self> {
        let blocks = if region.volume() <= FEW_CELLS && !after.is_packed() {
            let cells: Box<[_]> = differences(region, before, after).collect();
            (!cells.is_empty()).then_some(Blocks::Cells(cells))
        } else {
            (before != after).then(|| Blocks::Chunks([before.clone(), after.clone()]))
        };
        blocks.map(|blocks| Self { position, region, blocks })
    }

    fn reverse(&mut self) {
        match &mut self.blocks {
            Blocks::Chunks(chunks) => chunks.reverse(),
            Blocks::Cells(cells) => cells.iter_mut().for_each(|(_, blocks)| blocks.reverse()),
        }
    }

    fn memory(&self) -> usize {
        size_of::<Self>()
            + match &self.blocks {
                Blocks::Chunks([before, after]) => before.memory() + after.memory(),
                Blocks::Cells(cells) => size_of_val(&**cells),
            }
    }

    fn substituted(&self, substitution: &Substitution) -> Self {
        let blocks = match &self.blocks {
            Blocks::Chunks(chunks) => {
                Blocks::Chunks(chunks.each_ref().map(|chunk| substitution.chunk(chunk)))
            }
            Blocks::Cells(cells) => {
                let substituted =
                    |&(cell, blocks): &(_, [Block; 2])| (cell, blocks.map(|block| substitution.block(block)));
                Blocks::Cells(cells.iter().map(substituted).collect())
            }
        };
        Self { blocks, ..*self }
    }

    fn applied_to(&self, mut chunk: Chunk) -> Chunk {
        match &self.blocks {
            Blocks::Chunks([before, after]) if chunk == *before => chunk = after.clone(),
            Blocks::Chunks([before, after]) => {
                differences(self.region, before, after).for_each(|(cell, [_, new])| _ = chunk.set(cell, new));
            }
            Blocks::Cells(cells) => cells.iter().for_each(|&(cell, [_, new])| _ = chunk.set(cell, new)),
        }
        chunk
    }
}

fn differences(
    region: Region,
    before: &Chunk,
    after: &Chunk,
) -> impl Iterator<Item = (LocalPos, [Block; 2])> {
    let (cells, before, after) =
        (region.cells().map(|cell| cell.local()), before.unpacked(), after.unpacked());
    cells.map(move |cell| (cell, [before.get(cell), after.get(cell)])).filter(|(_, [old, new])| old != new)
}

impl Change {
    /// Whether no block changed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A region that holds every changed cell.
    pub fn region(&self) -> Option<Region> {
        self.0.iter().map(|change| change.region).reduce(Region::union)
    }

    /// The change that takes the blocks back to what they were.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.0.iter_mut().for_each(ChunkChange::reverse);
        self
    }

    /// The most memory that keeping this change can cost, in bytes.
    pub fn memory(&self) -> usize {
        self.0.iter().map(ChunkChange::memory).sum()
    }

    /// The materials of the old and the new blocks, some of them more than once.
    pub(crate) fn materials(&self) -> Vec<Material> {
        let of_chunk = |chunk: &Chunk| chunk.materials_where(|_| true);
        [BEFORE, AFTER].into_iter().flat_map(|side| self.materials_of(side, of_chunk)).collect()
    }

    fn materials_of(&self, side: usize, of_chunk: impl Fn(&Chunk) -> Vec<Material>) -> Vec<Material> {
        let mut materials = FxHashSet::default();
        for change in &self.0 {
            match &change.blocks {
                Blocks::Chunks(chunks) => materials.extend(of_chunk(&chunks[side])),
                Blocks::Cells(cells) => {
                    materials.extend(
                        cells.iter().flat_map(|(_, blocks)| [blocks[side].material(), blocks[side].fill()]),
                    );
                }
            }
        }
        Vec::from_iter(materials)
    }

    pub(crate) fn substituted(&self, substitution: &Substitution) -> Self {
        Self(self.0.iter().map(|change| change.substituted(substitution)).collect())
    }

    /// The chunks as they were before the change, where it holds all of one.
    pub(crate) fn whole_chunks_before(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.0.iter().filter_map(|change| match &change.blocks {
            Blocks::Chunks(chunks) => Some((change.position, &chunks[BEFORE])),
            Blocks::Cells(_) => None,
        })
    }
}

impl World {
    /// Gives the cells that a change of this world altered their new blocks again, and leaves all other
    /// cells as they are now.
    ///
    /// # Errors
    /// When one of its chunks is unavailable, or a block is another world's.
    pub fn apply(&mut self, change: &Change) -> Result<(), WorldError> {
        let used = change.materials_of(AFTER, |chunk| self.unsettled_materials(chunk));
        let (renewals, packer) = (self.renewals(&used, None)?, Packer::default());
        self.load_chunks(change.0.iter().map(|change| change.position), &packer)?;
        let applied = self.map_chunks("building", change.0.iter().collect(), |change| {
            packer.store(change.substituted(&renewals).applied_to(self.chunks[&change.position].clone()))
        })?;
        for (change, chunk) in change.0.iter().zip(applied) {
            self.replace(change.position, chunk, change.region);
        }
        Ok(())
    }
}
