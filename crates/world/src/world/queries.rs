//! Reading a world.

use tetravox_chunk::internal::{ChunkExt, Packer, PropHits, RayExt};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Crossing, Grid, Ray, Region};

use super::{World, WorldExt};
use crate::error::WorldError;
use crate::streaming::Snapshot;

impl World {
    /// The block in a cell, or `None` if it is not loaded.
    #[inline]
    pub fn block(&self, cell: impl Into<CellPos>) -> Option<Block> {
        let cell = cell.into();
        Some(self.chunk(cell.chunk())?.get(cell.local()))
    }

    /// A chunk, if it is loaded.
    #[inline]
    pub fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        self.loaded.get(position)
    }

    /// Every loaded chunk, in no order.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (ChunkPos, &Chunk)> {
        self.loaded.iter()
    }

    /// Whether all of a region is loaded.
    pub fn is_loaded(&self, region: Region) -> bool {
        region.chunks().all(|position| self.loaded.get(position).is_some())
    }

    /// A chunk, loaded or not. One that is not is read or generated now, and is not kept.
    ///
    /// # Errors
    /// When it is unavailable.
    pub fn read_chunk(&self, position: ChunkPos) -> Result<Chunk, WorldError> {
        Ok(self.read_as_stored(position)?.unpacked())
    }

    /// Like [`read_chunk`](Self::read_chunk), but a packed chunk stays packed.
    pub(super) fn read_as_stored(&self, position: ChunkPos) -> Result<Chunk, WorldError> {
        let known = self.chunk(position).or_else(|| self.saver.unsaved.chunk(position));
        known.map_or_else(|| self.source.chunk(position, self.materials()), |chunk| Ok(chunk.clone()))
    }

    /// The block in a cell, loaded or not, by way of [`read_chunk`](Self::read_chunk).
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable.
    pub fn read_block(&self, cell: impl Into<CellPos>) -> Result<Block, WorldError> {
        let cell = cell.into();
        Self::check_region(cell.into())?;
        Ok(self.read_as_stored(cell.chunk())?.get(cell.local()))
    }

    /// A copy of a region, loaded or not, with its lowest cell at the origin.
    ///
    /// # Errors
    /// As for [`read_region`](Self::read_region).
    pub fn read_grid(&self, region: Region) -> Result<Grid, WorldError> {
        let snapshot = self.read_region(region)?;
        let chunks = region.chunks().filter_map(|position| Some((position, snapshot.chunk(position)?)));
        Ok(Grid::from_chunks(region, chunks))
    }

    /// The chunks of a region as they are now, loaded or not. Those that are not are read on the workers.
    ///
    /// # Errors
    /// When the region is too large, or one of its chunks is unavailable.
    pub fn read_region(&self, region: Region) -> Result<Snapshot, WorldError> {
        Self::check_region(region)?;
        let mut positions: Vec<ChunkPos> = region.chunks().collect();
        positions.sort_unstable_by_key(|position| position.column());
        let packer = Packer::default();
        let read = |position| Ok((position, packer.store(self.read_as_stored(position)?)));
        self.map_chunks("reading", positions, read)?.into_iter().collect()
    }

    /// The blocks of a region that are not air, loaded or not, chunk by chunk. They are those of this
    /// moment, so the world may be edited while they are visited.
    ///
    /// # Errors
    /// As for [`read_region`](Self::read_region).
    pub fn blocks(
        &self,
        region: Region,
    ) -> Result<impl Iterator<Item = (CellPos, Block)> + use<>, WorldError> {
        Ok(self.read_region(region)?.blocks(region))
    }

    /// Every loaded chunk as it is now.
    pub fn snapshot(&self) -> Snapshot {
        self.chunks().map(|(position, chunk)| (position, chunk.clone())).collect()
    }

    /// Where a ray first meets something [solid](tetravox_chunk::Material::is_solid) within `reach`: a block, or
    /// the true shapes of a prop that collides.
    ///
    /// # Errors
    /// When the ray comes to a chunk that is not loaded before it meets anything.
    pub fn cast(&self, ray: Ray, reach: f64) -> Result<Option<Crossing>, WorldError> {
        ray.trace_with_props(
            (self.materials(), PropHits::Colliding),
            reach,
            |position| self.chunk(position).ok_or(WorldError::NotLoaded(position)),
            is_hit,
        )
    }

    /// Like [`cast`](Self::cast), but it also meets what a body passes through and a player can point at, such as
    /// plants. It passes liquids.
    ///
    /// # Errors
    /// When the ray comes to a chunk that is not loaded before it meets anything.
    pub fn pick(&self, ray: Ray, reach: f64) -> Result<Option<Crossing>, WorldError> {
        let chunk_at = |position| self.chunk(position).ok_or(WorldError::NotLoaded(position));
        ray.trace_with_props((self.materials(), PropHits::Aimable), reach, chunk_at, is_pickable)
    }

    /// Like [`cast`](Self::cast), but reads the chunks that are not loaded, so its cost grows with `reach`.
    ///
    /// # Errors
    /// When the ray comes to a chunk that is unavailable before it meets anything.
    pub fn read_cast(&self, ray: Ray, reach: f64) -> Result<Option<Crossing>, WorldError> {
        ray.trace_with_props(
            (self.materials(), PropHits::Colliding),
            reach,
            |position| self.read_chunk(position),
            is_hit,
        )
    }
}

fn is_hit(crossing: &Crossing) -> bool {
    crossing.into.is_solid()
}

/// A ray that starts among what is not solid goes on past that.
pub(super) fn is_pickable(crossing: &Crossing) -> bool {
    is_hit(crossing) || !crossing.into.is_air() && !crossing.into.is_liquid() && crossing.distance > 0.0
}
