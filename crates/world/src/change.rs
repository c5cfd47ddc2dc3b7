use tetravox_chunk::{Block, Chunk, ChunkPos, LocalPos, Materials, Region};

use crate::world::check_block;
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

/// Up to this many cells take less memory in a list than two chunks do, so a history holds more of them.
const FEW_CELLS: u128 = 512;

impl ChunkChange {
    /// `None` when the chunks, which may differ only in `region`, are equal.
    pub(crate) fn between(position: ChunkPos, region: Region, before: &Chunk, after: &Chunk) -> Option<Self> {
        let blocks = if region.volume() <= FEW_CELLS {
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

    fn check(&self, materials: &Materials) -> Result<(), WorldError> {
        match &self.blocks {
            Blocks::Chunks([_, after]) => {
                after.is_made_of(materials).then_some(()).ok_or(WorldError::ForeignMaterial)
            }
            Blocks::Cells(cells) => cells.iter().try_for_each(|&(_, [_, new])| check_block(materials, new)),
        }
    }

    fn apply_to(&self, chunk: &mut Chunk) {
        match &self.blocks {
            Blocks::Chunks([before, after]) if chunk == before => *chunk = after.clone(),
            Blocks::Chunks([before, after]) => {
                differences(self.region, before, after).for_each(|(cell, [_, new])| _ = chunk.set(cell, new));
            }
            Blocks::Cells(cells) => cells.iter().for_each(|&(cell, [_, new])| _ = chunk.set(cell, new)),
        }
    }
}

fn differences(
    region: Region,
    before: &Chunk,
    after: &Chunk,
) -> impl Iterator<Item = (LocalPos, [Block; 2])> {
    let cells = region.cells().map(|cell| cell.local());
    cells.map(|cell| (cell, [before.get(cell), after.get(cell)])).filter(|(_, [old, new])| old != new)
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
}

impl World {
    /// Gives the cells that a change of this world altered their new blocks again, and leaves all other
    /// cells as they are now.
    ///
    /// # Errors
    /// When one of its chunks is unavailable, or a block is another world's.
    pub fn apply(&mut self, change: &Change) -> Result<(), WorldError> {
        change.0.iter().try_for_each(|change| change.check(&self.materials))?;
        self.load_chunks(change.0.iter().map(|change| change.position))?;
        for change in &change.0 {
            let mut chunk = self.read_chunk(change.position)?;
            change.apply_to(&mut chunk);
            self.replace(change.position, chunk, change.region);
        }
        Ok(())
    }
}
