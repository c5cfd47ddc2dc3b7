use std::collections::BTreeMap;

use glam::IVec3;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos, Region, set_bits};
use tetravox_world::{Change, Edit, World, WorldError};

/// What a tool would do: a new block for each of some cells. A cell that is planned as air is cleared.
#[derive(Clone, Debug, Default)]
#[must_use = "a plan does nothing until it is applied"]
pub struct Plan(BTreeMap<ChunkPos, Patch>);

/// A plan's share of one chunk. It holds at least one cell.
#[derive(Clone, Debug)]
struct Patch {
    /// Air where nothing is planned.
    blocks: Chunk,
    planned: Marks,
    bounds: Region,
}

/// A bit for each cell of a chunk.
#[derive(Clone, Debug)]
struct Marks(Box<[u32; 1024]>);

/// With more cells than this, making a chunk in one pass is quicker than setting them one by one.
const ONE_PASS: u128 = LocalPos::COUNT as u128 / 4;

impl Plan {
    /// A plan that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plans a block for a cell, in place of any that was planned there.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) {
        let cell = cell.into();
        self.0.entry(cell.chunk()).or_insert_with(|| Patch::empty(cell)).set(cell, block.into());
    }

    /// The block that is planned for a cell.
    pub fn get(&self, cell: impl Into<CellPos>) -> Option<Block> {
        let cell = cell.into();
        self.0.get(&cell.chunk())?.get(cell.local())
    }

    /// How many cells are planned.
    pub fn len(&self) -> usize {
        self.0.values().map(|patch| patch.planned.count()).sum()
    }

    /// Whether no cell is planned.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The smallest region that holds every planned cell.
    pub fn region(&self) -> Option<Region> {
        self.0.values().map(|patch| patch.bounds).reduce(Region::union)
    }

    /// Every planned cell with its block, a chunk at a time.
    pub fn blocks(&self) -> impl Iterator<Item = (CellPos, Block)> {
        self.0.iter().flat_map(|(position, patch)| {
            patch.planned.cells().map(|cell| (position.cell(cell), patch.blocks.get(cell)))
        })
    }

    /// The planned blocks as chunks with air everywhere else, ready to be meshed as a ghost.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.0.iter().map(|(&position, patch)| (position, &patch.blocks))
    }

    /// Makes the plan so, as one change.
    ///
    /// # Errors
    /// When a cell is outside the world or unavailable, or a block is another world's.
    pub fn apply(&self, world: &mut World) -> Result<Change, WorldError> {
        // A compact plan's chunks are loaded together, so that the workers share them out.
        let compact = |region: &Region| region.chunk_count() == self.0.len() as u128;
        if let Some(region) = self.region().filter(compact).filter(|&all| World::check_region(all).is_ok()) {
            world.load(region)?;
        }
        let mut edit = world.edit();
        self.write(&mut edit)?;
        Ok(edit.commit())
    }

    /// Makes the plan part of a larger edit.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply). The edit may then hold part of the plan, so drop it.
    pub fn write(&self, edit: &mut Edit<'_>) -> Result<(), WorldError> {
        self.0.values().try_for_each(|patch| match patch.blocks.as_uniform() {
            Some(block) if patch.planned.count() as u128 == patch.bounds.volume() => {
                edit.fill(patch.bounds, block)
            }
            _ => edit.map(patch.bounds, |cell, old| patch.get(cell.local()).unwrap_or(old)),
        })
    }

    /// Plans one block for a region, in place of what was planned there.
    pub(crate) fn fill(&mut self, region: Region, block: Block) {
        for (position, part) in region.by_chunk() {
            if part == position.region() {
                self.0.insert(position, Patch::whole(position, block));
            } else if self.0.contains_key(&position) {
                self.extend(part.cells().map(|cell| (cell, block)));
            } else {
                self.0.extend(Patch::from_fn(position, part, |_| Some(block)).map(|patch| (position, patch)));
            }
        }
    }

    /// Plans a region a chunk at a time, on the workers. For each chunk and its part of the region, `tool`
    /// gives nothing, or a function from a cell and its present block to the new one.
    pub(crate) fn map<F: Fn(CellPos, Block) -> Option<Block>>(
        world: &World,
        region: Region,
        tool: impl Fn(Region, &Chunk) -> Option<F> + Sync,
    ) -> Result<Self, WorldError> {
        let present = world.read_region(region)?;
        let patches = world.workers().map(region.by_chunk().collect(), |(position, part)| {
            let chunk = present.chunk(position)?;
            let new_block = tool(part, chunk)?;
            Some((position, Patch::from_fn(position, part, |cell| new_block(cell, chunk.get(cell.local())))?))
        });
        Ok(Self(patches.into_iter().flatten().collect()))
    }
}

/// Plans are equal when they plan the same blocks for the same cells.
impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.blocks().eq(other.blocks())
    }
}

impl Eq for Plan {}

impl Extend<(CellPos, Block)> for Plan {
    fn extend<I: IntoIterator<Item = (CellPos, Block)>>(&mut self, blocks: I) {
        blocks.into_iter().for_each(|(cell, block)| self.set(cell, block));
    }
}

impl FromIterator<(CellPos, Block)> for Plan {
    fn from_iter<I: IntoIterator<Item = (CellPos, Block)>>(blocks: I) -> Self {
        let mut plan = Self::new();
        plan.extend(blocks);
        plan
    }
}

impl Patch {
    fn empty(first: CellPos) -> Self {
        Self { blocks: Chunk::AIR, planned: Marks::new(0), bounds: first.into() }
    }

    fn whole(position: ChunkPos, block: Block) -> Self {
        Self { blocks: Chunk::uniform(block), planned: Marks::new(u32::MAX), bounds: position.region() }
    }

    fn from_fn(
        position: ChunkPos,
        part: Region,
        block_at: impl Fn(CellPos) -> Option<Block>,
    ) -> Option<Self> {
        let (mut planned, mut bounds) = (Marks::new(0), None::<Region>);
        let mut visit = |cell: CellPos| {
            let block = block_at(cell)?;
            planned.mark(cell.local());
            bounds = Some(bounds.map_or(cell.into(), |bounds| bounds.union(cell.into())));
            Some(block)
        };
        let blocks = if part.volume() > ONE_PASS {
            Chunk::from_fn(|local| {
                let cell = Some(position.cell(local)).filter(|&cell| part.contains(cell));
                cell.and_then(&mut visit).unwrap_or_default()
            })
        } else {
            let mut blocks = Chunk::AIR;
            part.cells().for_each(|cell| _ = visit(cell).map(|block| blocks.set(cell.local(), block)));
            blocks
        };
        Some(Self { blocks, planned, bounds: bounds? })
    }

    fn get(&self, cell: LocalPos) -> Option<Block> {
        self.planned.has(cell).then(|| self.blocks.get(cell))
    }

    fn set(&mut self, cell: CellPos, block: Block) {
        self.blocks.set(cell.local(), block);
        self.planned.mark(cell.local());
        self.bounds = self.bounds.union(cell.into());
    }
}

impl Marks {
    fn new(row: u32) -> Self {
        Self(Box::new([row; 1024]))
    }

    fn mark(&mut self, cell: LocalPos) {
        self.0[cell.index() / 32] |= 1 << (cell.index() % 32);
    }

    fn has(&self, cell: LocalPos) -> bool {
        (self.0[cell.index() / 32] >> (cell.index() % 32)) & 1 == 1
    }

    fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    fn cells(&self) -> impl Iterator<Item = LocalPos> {
        let rows = (0..).zip(self.0.iter());
        rows.flat_map(|(row, &bits)| {
            set_bits(bits).map(move |x| LocalPos::wrapping(IVec3::new(x, row / 32, row)))
        })
    }
}
