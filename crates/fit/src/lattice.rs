//! Marching cubes with snapping (as in SnapMC).
//!
//! The surface cuts each edge of the grid at a quarter, and neighbours share those cuts, so no wall shows between
//! them. Where no solid has a cell's cuts, the surface is moved onto the corner nearest to it, for all the cells
//! that meet there.

use glam::IVec3;
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::Solid;

use crate::cut_cell::CutCell;

/// Each round of snapping reaches one cell farther, so this is also the margin that keeps the fit local.
pub const MARGIN: i32 = 4;
/// Densities are rounded to this many steps a block, so that rounding error cannot break a symmetry.
const STEPS: f64 = 1024.0;
const DEEPEST: f64 = 4096.0;

/// Fits solids to a density, and lists the cells of a region that are not air.
///
/// The surface is never moved onto a corner that `is_fixed`.
pub fn folded(
    region: Region,
    density: impl Fn(IVec3) -> f64,
    is_fixed: impl Fn(IVec3) -> bool,
) -> impl Iterator<Item = (CellPos, Solid)> {
    let mut lattice = Lattice::new(region, density);
    lattice.snap(is_fixed);
    region.cells().zip(lattice.solids()).filter(|&(_, solid)| solid != Solid::AIR)
}

/// The density at the corners of a region's cells, and of [`MARGIN`] more on every side. It should be about the
/// distance to the surface, in blocks. A cell has the index of its lowest corner.
pub struct Lattice {
    origin: IVec3,
    size: IVec3,
    values: Vec<i32>,
    is_snapped: Vec<bool>,
    /// How many corners of each cell are inside. The last cell of each row is not one, and means nothing.
    inside_counts: Vec<u8>,
    /// From a cell's index to each of its corners'.
    steps: [usize; 8],
}

impl Lattice {
    /// Asks for the density with x running fastest, then z, then y.
    pub fn new(region: Region, mut density: impl FnMut(IVec3) -> f64) -> Self {
        Self::from_rows(region, |first, row| {
            (0..).zip(row).for_each(|(x, value)| *value = density(first + IVec3::X * x));
        })
    }

    /// Has the density written into each row along x, and gives the row's first point.
    pub fn from_rows(region: Region, mut fill: impl FnMut(IVec3, &mut [f64])) -> Self {
        let (origin, size) = (region.min().to_ivec3() - MARGIN, region.size().as_ivec3() + 2 * MARGIN + 1);
        let (mut values, mut row) =
            (Vec::with_capacity(size.element_product() as usize), vec![0.0; size.x as usize]);
        for (y, z) in (0..size.y).flat_map(|y| (0..size.z).map(move |z| (y, z))) {
            fill(origin + IVec3::new(0, y, z), &mut row);
            values.extend(row.iter().map(|&depth| rounded(depth)));
        }
        let step = |corner: i32| (corner & 1) + size.x * ((corner >> 2) + size.z * (corner >> 1 & 1));
        let steps: [usize; 8] = std::array::from_fn(|corner| step(corner as i32) as usize);
        let is_inside = Vec::from_iter(values.iter().map(|&value| u8::from(value >= 0)));
        let inside_counts = [1, 2, 4].into_iter().fold(is_inside, |counts, corner| {
            counts.iter().zip(&counts[steps[corner]..]).map(|(own, next)| own + next).collect()
        });
        Self { origin, size, is_snapped: vec![false; values.len()], values, inside_counts, steps }
    }

    /// Moves the surface until nearly every cell has a solid, but never onto a corner that `is_fixed`.
    pub fn snap(&mut self, is_fixed: impl Fn(IVec3) -> bool) {
        // The last round in which each cell is looked at.
        let mut queued = vec![0u8; self.values.len()];
        let mut unsure = self.crossed_cells();
        for round in 1..=MARGIN {
            // All cells choose before any corner moves, so that their order does not matter.
            let mut chosen = Vec::new();
            for cell in unsure.drain(..) {
                let corners = set_bits(self.corners_to_snap(cell, &is_fixed));
                chosen.extend(corners.map(|corner| cell + self.steps[corner as usize]));
            }
            for point in chosen {
                // What lies nearer the edge can no longer reach the region.
                if std::mem::replace(&mut self.is_snapped[point], true) || !self.is_within(point, round) {
                    continue;
                }
                let cells = self.steps.map(|step| point - step).into_iter();
                let crossed = cells.filter(|&cell| !self.inside_counts[cell].is_multiple_of(8));
                unsure.extend(
                    crossed.filter(|&cell| std::mem::replace(&mut queued[cell], round as u8) != round as u8),
                );
            }
        }
    }

    /// The solid of each of the region's cells, in the order of [`Region::cells`].
    pub fn solids(&self) -> Vec<Solid> {
        let (inner, counts) = (self.size - 2 * MARGIN - 1, &self.inside_counts);
        let mut solids = Vec::with_capacity(inner.element_product() as usize);
        for (y, z) in (0..inner.y).flat_map(|y| (0..inner.z).map(move |z| (y, z))) {
            let first = (MARGIN + self.size.x * (MARGIN + z + self.size.z * (MARGIN + y))) as usize;
            solids.extend((first..).zip(&counts[first..][..inner.x as usize]).map(
                |(cell, count)| match count {
                    0 => Solid::AIR,
                    8 => Solid::CUBE,
                    _ => self.cell(cell).solid(),
                },
            ));
        }
        solids
    }

    fn crossed_cells(&self) -> Vec<usize> {
        let (mut crossed, length) = (Vec::new(), self.size.x as usize - 1);
        for (y, z) in (0..self.size.y - 1).flat_map(|y| (0..self.size.z - 1).map(move |z| (y, z))) {
            let first = (self.size.x * (z + self.size.z * y)) as usize;
            let counts = &self.inside_counts[first..][..length];
            if counts.iter().fold(0, |any, count| any | count) & 7 != 0 {
                crossed.extend(
                    (first..).zip(counts).filter(|(_, count)| !count.is_multiple_of(8)).map(|(cell, _)| cell),
                );
            }
        }
        crossed
    }

    #[inline]
    fn point(&self, index: usize) -> IVec3 {
        let (index, size) = (index as u32, self.size.as_uvec3());
        IVec3::new(
            (index % size.x) as i32,
            (index / size.x / size.z) as i32,
            (index / size.x % size.z) as i32,
        )
    }

    /// Whether at least this many cells lie between a corner and the edge.
    #[inline]
    fn is_within(&self, corner: usize, depth: i32) -> bool {
        let point = self.point(corner);
        point.min(self.size - 1 - point).min_element() >= depth
    }

    #[inline]
    fn cell(&self, cell: usize) -> CutCell {
        let corners = self.steps.map(|step| cell + step);
        CutCell::new(corners.map(|corner| self.values[corner]), corners.map(|corner| self.is_snapped[corner]))
    }

    /// A bit for each of the corners nearest the surface, unless the cell has a solid already.
    fn corners_to_snap(&self, cell: usize, is_fixed: impl Fn(IVec3) -> bool) -> u8 {
        let cut = self.cell(cell);
        if cut.has_solid() {
            return 0;
        }
        let (mut least, mut nearest) = (i32::MAX, 0);
        for corner in set_bits(cut.snappable()).map(|corner| corner as usize) {
            // Of two that are equally near, the outer one comes first.
            let distance = 2 * cut.values[corner].abs() + i32::from(cut.values[corner] >= 0);
            if distance <= least && !is_fixed(self.origin + self.point(cell + self.steps[corner])) {
                (least, nearest) = (distance, 1 << corner | if distance == least { nearest } else { 0 });
            }
        }
        nearest
    }
}

/// To the nearest step. What is not a number is outside.
#[inline]
fn rounded(depth: f64) -> i32 {
    // Adding this leaves a whole number in the low bits. Unlike a cast, that vectorises.
    const SHIFT: f64 = (3u64 << 51) as f64;
    let depth = if depth > -DEEPEST { depth } else { -DEEPEST };
    let depth = if depth < DEEPEST { depth } else { DEEPEST };
    (depth * STEPS + SHIFT).to_bits() as i32
}
