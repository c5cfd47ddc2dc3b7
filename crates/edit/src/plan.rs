use std::collections::BTreeMap;

use tetravox_chunk::internal::{ChunkExt, GridExt, Packer};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Grid, Region};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Change, Edit, Progress, World, WorldError};

use crate::patch::Patch;

/// What a tool would do: a new block for each of some cells. A cell that is planned as air is cleared.
#[derive(Clone, Debug, Default)]
#[must_use = "a plan does nothing until it is applied"]
pub struct Plan(BTreeMap<ChunkPos, Patch>);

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
        self.0.values().map(Patch::len).sum()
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
        self.0.values().flat_map(Patch::cells)
    }

    /// The planned blocks as chunks with air everywhere else, ready to be meshed as a ghost.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.0.iter().map(|(&position, patch)| (position, &patch.blocks))
    }

    /// Puts the planned blocks into a world, as one change.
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
        for (done, patch) in self.0.values().enumerate() {
            edit.world().progress().report("building", done, self.0.len())?;
            match patch.blocks.as_uniform() {
                Some(block) if patch.len() as u128 == patch.bounds.volume() => {
                    edit.fill(patch.bounds, block)?
                }
                _ => {
                    let patch = patch.unpacked();
                    edit.map(patch.bounds, |cell, old| patch.get(cell.local()).unwrap_or(old))?;
                }
            }
        }
        Ok(())
    }

    /// The plan without the blocks that fail a test.
    pub(crate) fn filtered(
        self,
        keep: impl Fn(CellPos, Block) -> bool,
        progress: &Progress,
    ) -> Result<Self, WorldError> {
        let (mut kept, packer, total) = (Self::new(), Packer::default(), self.0.len());
        for (done, patch) in self.0.into_values().enumerate() {
            progress.report("checking", done, total)?;
            kept.overlay_cells(patch.cells().filter(|&(cell, block)| keep(cell, block)), &packer);
        }
        Ok(kept)
    }

    /// A plan for cells that may lie anywhere, in no more chunks than a region may.
    pub(crate) fn scattered(cells: &[(CellPos, Block)]) -> Result<Self, WorldError> {
        let (mut cells, mut plan, packer) = (cells.to_vec(), Self::new(), Packer::default());
        cells.sort_by_key(|(cell, _)| cell.chunk());
        let by_chunk = || cells.chunk_by(|a, b| a.0.chunk() == b.0.chunk());
        if let Some(bounds) = cells.iter().map(|&(cell, _)| Region::from(cell)).reduce(Region::union) {
            check_chunk_count(by_chunk().count(), bounds)?;
        }
        by_chunk().for_each(|in_chunk| plan.overlay_cells(in_chunk.iter().copied(), &packer));
        Ok(plan)
    }

    /// The plan with a grid's blocks on top, its lowest cell at a corner.
    pub(crate) fn with_grid(
        mut self,
        world: &World,
        grid: &Grid,
        corner: CellPos,
    ) -> Result<Self, WorldError> {
        for end in [corner, grid.region().moved(corner.to_ivec3()).max()] {
            World::check_region(end.into())?;
        }
        check_chunk_count(grid.chunks().count(), grid.region())?;
        let targets = Vec::from_iter(grid.target_chunks(corner));
        self.overlay_in_parallel(world, targets, |position| Patch::pasted(position, grid, [corner]))?;
        Ok(self)
    }

    pub(crate) fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.0.values()
    }

    /// Plans the cells of some patches, in place of what was planned there.
    pub(crate) fn overlay(&mut self, patches: impl IntoIterator<Item = Patch>, packer: &Packer) {
        for patch in patches {
            let position = patch.bounds.min().chunk();
            let merged = match self.0.remove(&position) {
                Some(earlier) => earlier.under(patch),
                None => patch,
            };
            self.0.insert(position, merged.stored(packer));
        }
    }

    /// Like [`extend`](Self::extend) for the cells of a few chunks, out of a great many.
    pub(crate) fn overlay_cells(&mut self, cells: impl Iterator<Item = (CellPos, Block)>, packer: &Packer) {
        self.overlay(Self::from_iter(cells).0.into_values(), packer);
    }

    /// Plans one block for some regions.
    pub(crate) fn filling(
        regions: impl IntoIterator<Item = Region>,
        block: Block,
        progress: &Progress,
    ) -> Result<Self, WorldError> {
        let (mut plan, packer) = (Self::new(), Packer::default());
        let mut parts = Vec::from_iter(regions.into_iter().flat_map(Region::by_chunk));
        // Each chunk is finished before it is packed.
        parts.sort_by_key(|&(position, _)| position);
        let by_chunk = Vec::from_iter(parts.chunk_by(|a, b| a.0 == b.0));
        for (done, in_chunk) in by_chunk.iter().enumerate() {
            progress.report("planning", done, by_chunk.len())?;
            let patches =
                in_chunk.iter().filter_map(|&(position, part)| Patch::filled(position, part, block));
            plan.overlay(patches.reduce(Patch::under), &packer);
        }
        Ok(plan)
    }

    /// Plans a patch for each item on the workers, in place of what was planned there.
    pub(crate) fn overlay_in_parallel<T: Send>(
        &mut self,
        world: &World,
        items: Vec<T>,
        patch: impl Fn(T) -> Option<Patch> + Sync,
    ) -> Result<(), WorldError> {
        let packer = Packer::default();
        let patches = world.map_chunks("planning", items, |item| {
            let patch = patch(item)?;
            let position = patch.bounds.min().chunk();
            let merged = match self.0.get(&position) {
                Some(earlier) => earlier.clone().under(patch),
                None => patch,
            };
            Some((position, merged.stored(&packer)))
        })?;
        self.0.extend(patches.into_iter().flatten());
        Ok(())
    }

    /// Plans a region a chunk at a time, on the workers. For each chunk and its part of the region, `tool`
    /// gives nothing, or a function from a cell and its present block to the new one.
    pub(crate) fn map<F: Fn(CellPos, Block) -> Option<Block>>(
        world: &World,
        region: Region,
        tool: impl Fn(Region, &Chunk) -> Option<F> + Sync,
    ) -> Result<Self, WorldError> {
        let (present, mut plan) = (world.read_region(region)?, Self::new());
        plan.overlay_in_parallel(world, region.by_chunk().collect(), |(position, part)| {
            let chunk = present.chunk(position)?.unpacked();
            let new_block = tool(part, &chunk)?;
            Patch::from_fn(position, part, |cell| new_block(cell, chunk.get(cell.local())))
        })?;
        Ok(plan)
    }
}

fn check_chunk_count(chunks: usize, bounds: Region) -> Result<(), WorldError> {
    (chunks as u128 <= World::MAX_REGION_CHUNKS).then_some(()).ok_or(WorldError::RegionTooLarge(bounds))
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
