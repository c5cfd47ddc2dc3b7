//! Fits folds and the table's cuts to a density, by marching cubes with snapping (as in SnapMC).
//!
//! The surface cuts each edge of the grid at a quarter, and neighbours share those cuts, so no wall shows between
//! them. Where no solid has a cell's cuts, the surface is moved onto the corner nearest to it, for all the cells
//! that meet there.

use glam::IVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::Solid;

use crate::cut_cell::{Corner, CutCell};

/// Each round of snapping reaches one cell farther, so this is also the margin that keeps the fit local.
const ROUNDS: i32 = 4;
/// Densities are rounded to this many steps a block, so that rounding error cannot break a symmetry.
const STEPS: f64 = 1024.0;
const DEEPEST: f64 = 4096.0;

/// Fits solids to a density, and lists the cells of a region that are not air.
///
/// The density is read at the corners of cells, up to four blocks outside the region. It should be about the
/// distance to the surface, in blocks. The surface is never moved onto a corner that `is_fixed`.
pub fn folded(
    region: Region,
    density: impl Fn(IVec3) -> f64,
    is_fixed: impl Fn(IVec3) -> bool,
) -> impl Iterator<Item = (CellPos, Solid)> {
    let mut lattice = Lattice::new(region, density);
    let mut unsure = lattice.crossed_cells();
    for _ in 0..ROUNDS {
        // All cells choose before any corner moves, so that their order does not matter.
        let chosen = Vec::from_iter(unsure.iter().flat_map(|&cell| lattice.corners_to_snap(cell, &is_fixed)));
        for &point in &chosen {
            let index = lattice.index(point);
            lattice.corners[index].is_snapped = true;
        }
        unsure = chosen.iter().flat_map(|point| STEP_TO_CORNER.map(|step| point - step)).collect();
        unsure.retain(|cell| cell.min_element() >= 0 && cell.cmplt(lattice.size - 1).all());
        unsure.sort_unstable_by_key(|&cell| lattice.index(cell));
        unsure.dedup();
    }
    let fitted = region.cells().map(move |cell| (cell, lattice.solid(cell.to_ivec3() - lattice.origin)));
    fitted.filter(|&(_, solid)| solid != Solid::AIR)
}

const STEP_TO_CORNER: [IVec3; 8] = {
    let (mut steps, mut corner) = ([IVec3::ZERO; 8], 0);
    while corner < 8 {
        steps[corner as usize] = IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
        corner += 1;
    }
    steps
};

/// The corners of some cells. Its points and cells are counted from its origin.
struct Lattice {
    origin: IVec3,
    size: IVec3,
    corners: Vec<Corner>,
    /// How many corners of each cell are inside, at the index of its lowest.
    inside_counts: Vec<u8>,
}

impl Lattice {
    fn new(region: Region, density: impl Fn(IVec3) -> f64) -> Self {
        let (origin, size) = (region.min().to_ivec3() - ROUNDS, region.size().as_ivec3() + 2 * ROUNDS + 1);
        let mut corners = Vec::with_capacity(size.element_product() as usize);
        for (y, z) in (0..size.y).flat_map(|y| (0..size.z).map(move |z| (y, z))) {
            corners.extend((0..size.x).map(|x| {
                let depth = density(origin + IVec3::new(x, y, z)).clamp(-DEEPEST, DEEPEST) * STEPS;
                Corner { value: (depth + 0.5f64.copysign(depth)) as i32, is_snapped: false }
            }));
        }
        // Summed along one axis after another. The last cell of each row is not one, and is never read.
        let mut inside_counts = Vec::from_iter(corners.iter().map(|corner| u8::from(corner.value >= 0)));
        for stride in [1, size.x, size.x * size.z] {
            inside_counts = inside_counts
                .iter()
                .zip(&inside_counts[stride as usize..])
                .map(|(own, next)| own + next)
                .collect();
        }
        Self { origin, size, corners, inside_counts }
    }

    fn crossed_cells(&self) -> Vec<IVec3> {
        let crossed = (0..).zip(&self.inside_counts).filter(|(_, count)| !matches!(count, 0 | 8));
        let (row, layer) = (self.size.x, self.size.x * self.size.z);
        let cells = crossed.map(|(index, _)| IVec3::new(index % row, index / layer, index % layer / row));
        cells.filter(|cell| cell.cmplt(self.size - 1).all()).collect()
    }

    fn index(&self, point: IVec3) -> usize {
        (point.x + self.size.x * (point.z + self.size.z * point.y)) as usize
    }

    fn cell(&self, cell: IVec3) -> CutCell {
        CutCell(STEP_TO_CORNER.map(|step| self.corners[self.index(cell + step)]))
    }

    fn solid(&self, cell: IVec3) -> Solid {
        match self.inside_counts[self.index(cell)] {
            0 => Solid::AIR,
            8 => Solid::CUBE,
            _ => self.cell(cell).solid(),
        }
    }

    /// The corners nearest the surface that give a cell a solid, or else just the nearest. Equals go together.
    fn corners_to_snap(&self, cell: IVec3, is_fixed: impl Fn(IVec3) -> bool) -> Vec<IVec3> {
        let cut = self.cell(cell);
        if cut.has_solid() {
            return Vec::new();
        }
        let (snappable, point) = (cut.snappable(), |corner: usize| cell + STEP_TO_CORNER[corner]);
        let is_free =
            |&corner: &usize| snappable >> corner & 1 == 1 && !is_fixed(self.origin + point(corner));
        // Of two that are equally near, the outer one comes first.
        let distance = |&corner: &usize| (cut.0[corner].value.abs(), cut.0[corner].value >= 0);
        let mut free = Vec::from_iter((0..8).filter(is_free));
        free.sort_by_key(distance);
        let groups = || free.chunk_by(|a, b| distance(a) == distance(b));
        let mends = |group: &&[usize]| {
            let mut trial = cut;
            group.iter().for_each(|&corner| trial.0[corner].is_snapped = true);
            trial.has_solid()
        };
        groups().find(mends).or(groups().next()).into_iter().flatten().copied().map(point).collect()
    }
}
