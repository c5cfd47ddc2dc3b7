use std::collections::BTreeSet;
use std::fmt;

use glam::{I64Vec3, IVec3};

use crate::{CellPos, ChunkPos};

/// A box of cells that includes both its corners, so it is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    min: IVec3,
    max: IVec3,
}

impl Region {
    /// Every cell that a world has.
    pub const WORLD: Self = Self { min: IVec3::splat(-CellPos::LIMIT), max: IVec3::splat(CellPos::LIMIT) };

    /// The box between two opposite corners, in either order.
    #[inline]
    pub fn new(a: impl Into<CellPos>, b: impl Into<CellPos>) -> Self {
        let (a, b) = (a.into().to_ivec3(), b.into().to_ivec3());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The lowest cell.
    pub fn min(self) -> CellPos {
        self.min.into()
    }

    /// The highest cell.
    pub fn max(self) -> CellPos {
        self.max.into()
    }

    /// The number of cells along each axis.
    pub fn size(self) -> I64Vec3 {
        self.max.as_i64vec3() - self.min.as_i64vec3() + 1
    }

    /// The number of cells.
    pub fn volume(self) -> u128 {
        self.size().to_array().into_iter().map(|side| side as u128).product()
    }

    /// Whether a cell is one of the region's.
    #[inline]
    pub fn contains(self, cell: impl Into<CellPos>) -> bool {
        let cell = cell.into().to_ivec3();
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    /// The cells in both regions, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(Self { min, max })
    }

    /// The smallest region that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The region with `cells` more on every side.
    #[must_use]
    pub fn grown(self, cells: u16) -> Self {
        let margin = IVec3::splat(cells.into());
        Self { min: self.min.saturating_sub(margin), max: self.max.saturating_add(margin) }
    }

    /// The region moved by a step.
    #[must_use]
    pub fn moved(self, step: IVec3) -> Self {
        Self::new(self.min() + step, self.max() + step)
    }

    /// Every cell: x runs fastest, then z, then y.
    pub fn cells(self) -> impl Iterator<Item = CellPos> + Clone {
        points(self.min, self.max).map(CellPos::from)
    }

    /// Every chunk that holds a cell of the region, in the same order.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> + Clone {
        points(self.min().chunk().to_ivec3(), self.max().chunk().to_ivec3()).map(ChunkPos::from)
    }

    /// How many [chunks](Self::chunks) the region touches.
    pub fn chunk_count(self) -> u128 {
        Self::new(self.min().chunk().to_ivec3(), self.max().chunk().to_ivec3()).volume()
    }

    /// Boxes that hold just these cells, by greedy merging: each grows from its first cell along one axis after
    /// another.
    #[doc(hidden)]
    pub fn merged(cells: impl IntoIterator<Item = CellPos>) -> Vec<Self> {
        let (mut cells, mut boxes) = (BTreeSet::from_iter(cells), Vec::new());
        while let Some(mut found) = cells.first().copied().map(Self::from) {
            for axis in [IVec3::Z, IVec3::X, IVec3::Y] {
                let mut layer = found.moved(axis);
                while layer.intersection(found).is_none() && layer.cells().all(|cell| cells.contains(&cell)) {
                    (found, layer) = (found.union(layer), layer.moved(axis));
                }
            }
            found.cells().for_each(|cell| _ = cells.remove(&cell));
            boxes.push(found);
        }
        boxes
    }

    /// Every chunk that the region touches, with the part of the region inside it.
    pub fn by_chunk(self) -> impl Iterator<Item = (ChunkPos, Self)> + Clone {
        self.chunks().filter_map(move |chunk| Some((chunk, self.intersection(chunk.region())?)))
    }
}

fn points(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> + Clone {
    (min.y..=max.y)
        .flat_map(move |y| (min.z..=max.z).map(move |z| (y, z)))
        .flat_map(move |(y, z)| (min.x..=max.x).map(move |x| IVec3::new(x, y, z)))
}

impl From<CellPos> for Region {
    #[inline]
    fn from(cell: CellPos) -> Self {
        Self::new(cell, cell)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.min(), self.max())
    }
}
