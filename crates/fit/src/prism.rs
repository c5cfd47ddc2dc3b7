use glam::DVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Shape};

use crate::TOLERANCE;
use crate::chord::chord;

/// How far inside its cell an outline is read, so that one on a cell border belongs to one side only.
const INSET: f64 = 1.0 / 4096.0;

/// Fits a density that does not change along an axis, and lists the cells of a region that are not air.
///
/// The table has a shape for every straight cut along an axis, so this follows the outline to the
/// nearest quarter of a block, and neighbours meet. Only the density's sign matters. It is read halfway
/// through each layer of cells, so the outline may differ from layer to layer.
///
/// ```
/// use tetravox_chunk::Region;
/// use tetravox_shape::Axis;
///
/// let around = Region::new([-4, 0, -4], [3, 9, 3]);
/// let tower = tetravox_fit::prism(around, Axis::Y, |point| 4.0 - point.x.hypot(point.z));
/// let blocks = tower.map(|(_, shape)| shape.volume()).sum::<u32>() / 384;
/// assert!(blocks.abs_diff(503) < 15); // π · 4² · 10
/// ```
pub fn prism(
    region: Region,
    axis: Axis,
    mut density: impl FnMut(DVec3) -> f64,
) -> impl Iterator<Item = (CellPos, Shape)> {
    region.by_chunk().flat_map(|(_, part)| part.cells()).filter_map(move |cell| {
        let inside = |point: DVec3| density(cell.center() + (point - 0.5) * (1.0 - INSET)) >= -TOLERANCE;
        Some((cell, chord(axis, inside))).filter(|&(_, shape)| shape != Shape::AIR)
    })
}
