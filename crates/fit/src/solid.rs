//! Fits facets to a density, after a morphological dilation by half a step and the removal of isolated specks.

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region, agonals};
use tetravox_shape::Shape;

use crate::{TOLERANCE, facet};

/// How many corners are read beyond those of the cells that are fitted.
const MARGIN: i32 = 2;
/// A corner is an isolated speck if no more than this many of its 18 nearest neighbours are inside.
const MAX_SPECK_NEIGHBOURS: usize = 6;

/// Fits slopes and corners to a density, and lists the cells of a region that are not air.
///
/// The density is read at the corners of cells, up to two blocks outside the region. It should grow
/// steadily across the surface, as a distance does; its scale does not matter. A symmetric density
/// gives symmetric shapes, a box on cell borders gives cubes, and a shell at least 1.25 blocks thick has
/// no holes. What is thinner than a block may vanish.
pub fn solid(
    region: Region,
    mut density: impl FnMut(DVec3) -> f64,
) -> impl Iterator<Item = (CellPos, Shape)> {
    region.by_chunk().flat_map(move |(_, part)| {
        let read = Samples::new(part, &mut density);
        let samples = read.dilated().without_specks(&read);
        let shapes = part.cells().map(move |cell| (cell, facet(samples.around(cell))));
        shapes.filter(|&(_, shape)| shape != Shape::AIR)
    })
}

/// A value at each corner of some cells, with a margin. Each filter invalidates one more outer layer of the margin.
struct Samples {
    /// The lowest of the cells.
    first: CellPos,
    strides: IVec3,
    values: Vec<f64>,
}

impl Samples {
    fn new(cells: Region, density: impl FnMut(DVec3) -> f64) -> Self {
        let size = cells.size().as_ivec3() + 1 + 2 * MARGIN;
        let origin = cells.min().corner() - f64::from(MARGIN);
        let points = Region::new(IVec3::ZERO, size - 1).cells().map(|step| origin + step.corner());
        let strides = IVec3::new(1, size.x * size.z, size.x);
        Self { first: cells.min(), strides, values: points.map(density).collect() }
    }

    /// The index offsets of the neighbours that are one step away along exactly this many axes.
    fn steps(&self, axes: usize) -> Vec<isize> {
        agonals(3, axes).map(|step| IVec3::from_slice(&step).dot(self.strides) as isize).collect()
    }

    fn near(&self, index: usize, steps: &[isize]) -> impl Iterator<Item = f64> {
        steps.iter().filter_map(move |&step| self.values.get(index.wrapping_add_signed(step)).copied())
    }

    fn filtered(&self, filter: impl Fn(usize, f64) -> f64) -> Self {
        let values = self.values.iter().enumerate().map(|(index, &value)| filter(index, value)).collect();
        Self { values, ..*self }
    }

    /// Moves the surface out by half a step: a facet lies that far within it on average.
    fn dilated(&self) -> Self {
        let steps = self.steps(1);
        self.filtered(|index, value| value.midpoint(self.near(index, &steps).fold(value, f64::max)))
    }

    /// Drops the isolated corners that are inside only because of the dilation.
    fn without_specks(&self, read: &Self) -> Self {
        let steps = [self.steps(1), self.steps(2)].concat();
        let inside = |value: f64| value >= -TOLERANCE;
        self.filtered(|index, value| {
            let brought_in = inside(value) && !inside(read.values[index]);
            let is_isolated =
                || self.near(index, &steps).filter(|&next| inside(next)).count() <= MAX_SPECK_NEIGHBOURS;
            if brought_in && is_isolated() { read.values[index] } else { value }
        })
    }

    fn around(&self, cell: CellPos) -> [f64; 8] {
        let [x, y, z] = self.strides.to_array();
        let first = (cell - self.first + MARGIN).dot(self.strides);
        [0, x, y, x + y, z, x + z, y + z, x + y + z].map(|step| self.values[(first + step) as usize])
    }
}
