//! Runs the [marching cubes fit](crate::lattice) on one chunk.

use std::fmt;
use std::ops::Range;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CHUNK_SIZE, CellPos, ChunkPos, Region};
use tetravox_shape::Solid;

use crate::lattice::{Lattice, MARGIN};
use crate::rounding::floor_i32;

/// How many corners are read along a side of a chunk.
const SIDE: usize = (CHUNK_SIZE + 2 * MARGIN + 1) as usize;

/// The folds and table shapes that follow a surface through one chunk, to a quarter of a block.
///
/// Chunks that are fitted to one function meet, in whatever order they are made.
///
/// ```
/// use tetravox_chunk::ChunkPos;
/// use tetravox_fit::Folds;
/// use tetravox_shape::Solid;
///
/// let ground = Folds::under(ChunkPos::new(0, 0, 0), |x, z| 2.25 + x / 4.0 + z / 4.0);
/// assert_eq!(ground.solid([0, 1, 0]), Solid::CUBE);
/// assert_eq!(ground.solid([0, 2, 0]), "fold/+y/1232/ac".parse()?);
/// # Ok::<(), tetravox_shape::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Folds {
    /// The chunk's layers that have been fitted. Below them are cubes, and above them is air.
    layers: Range<i32>,
    solids: Vec<Solid>,
}

impl Folds {
    /// Fits a density, which is positive inside and about the distance to the surface in blocks.
    ///
    /// It is asked at the corners of cells, up to four blocks outside the chunk. Where it is not a number is outside.
    pub fn new(position: ChunkPos, mut density: impl FnMut(DVec3) -> f64) -> Self {
        let corner = position.origin().corner();
        Self::fit(0..CHUNK_SIZE, |cells| Lattice::new(cells, |point| density(corner + point.as_dvec3())))
    }

    /// Fits the ground under a height. It is quicker than [`new`](Self::new) with `height − y`, and gives the same.
    pub fn under(position: ChunkPos, mut height: impl FnMut(f64, f64) -> f64) -> Self {
        let corner = position.origin().corner() - DVec3::new(MARGIN.into(), 0.0, MARGIN.into());
        let at = |index: usize| {
            height(corner.x + (index % SIDE) as f64, corner.z + (index / SIDE) as f64) - corner.y
        };
        let heights = Vec::from_iter((0..SIDE * SIDE).map(at).map(|height| height.max(f64::MIN)));
        let [low, high] =
            [f64::min, f64::max].map(|pick| heights.iter().copied().reduce(pick).unwrap_or(0.0));
        let layer = |height: f64| floor_i32(height.clamp(0.0, CHUNK_SIZE.into()));
        Self::fit(layer(low - 1.0)..layer(high + 2.0), |cells| {
            Lattice::from_rows(cells, |first, row| {
                let heights = &heights[(first.z + MARGIN) as usize * SIDE..];
                row.iter_mut().zip(heights).for_each(|(depth, height)| *depth = height - f64::from(first.y));
            })
        })
    }

    fn fit(layers: Range<i32>, lattice: impl FnOnce(Region) -> Lattice) -> Self {
        if layers.is_empty() {
            return Self { layers, solids: Vec::new() };
        }
        let last = IVec3::splat(CHUNK_SIZE - 1).with_y(layers.end - 1);
        let mut lattice = lattice(Region::new([0, layers.start, 0], last));
        lattice.snap(|_| false);
        Self { layers, solids: lattice.solids() }
    }

    /// The solid in a cell, whose coordinates are taken modulo 32.
    #[inline]
    pub fn solid(&self, cell: impl Into<CellPos>) -> Solid {
        let cell = cell.into().local();
        match cell.index().checked_sub((self.layers.start * CHUNK_SIZE * CHUNK_SIZE) as usize) {
            Some(index) => self.solids.get(index).copied().unwrap_or(Solid::AIR),
            None => Solid::CUBE,
        }
    }
}

impl fmt::Debug for Folds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Folds").finish_non_exhaustive()
    }
}
