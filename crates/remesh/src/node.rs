//! The places that have meshes: an octree whose leaves are the world's chunks.

use glam::DVec3;
use tetravox_chunk::{CHUNK_SIZE, CellPos, ChunkPos, Region};

/// A cube of 32³ cells that are each `2^level` blocks wide. Level 0 is one of the world's own chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub(crate) level: u8,
    pub(crate) position: ChunkPos,
}

impl Node {
    /// Its level of detail: 0 for the finest.
    #[inline]
    pub fn level(self) -> u8 {
        self.level
    }

    /// Where it is, counted in nodes of its level.
    #[inline]
    pub fn position(self) -> ChunkPos {
        self.position
    }

    /// The length of its side, in blocks.
    #[inline]
    pub fn side(self) -> f64 {
        f64::from(CHUNK_SIZE << self.level)
    }

    /// Its lowest corner in the world.
    #[inline]
    pub fn corner(self) -> DVec3 {
        self.position.to_ivec3().as_dvec3() * self.side()
    }

    pub(crate) fn containing(cell: CellPos, level: u8) -> Self {
        Self { level, position: (cell.chunk().to_ivec3() >> level).into() }
    }

    #[inline]
    pub(crate) fn parent(self) -> Self {
        Self { level: self.level + 1, position: (self.position.to_ivec3() >> 1u8).into() }
    }

    pub(crate) fn children(self) -> impl Iterator<Item = ChunkPos> {
        let first = self.position.to_ivec3() * 2;
        Region::new(first, first + 1).cells().map(|cell| cell.to_ivec3().into())
    }

    /// From a point to the nearest point of the node.
    #[inline]
    pub(crate) fn gap(self, point: DVec3) -> DVec3 {
        point.clamp(self.corner(), self.corner() + self.side()) - point
    }
}

impl From<ChunkPos> for Node {
    #[inline]
    fn from(position: ChunkPos) -> Self {
        Self { level: 0, position }
    }
}
