//! The fast path for corners that have only open sky around them, as most on the surface do. All that can darken them
//! is occlusion, which is summed for whole layers at once.

use tetravox_chunk::internal::set_bits;
use tetravox_light::Light;
use tetravox_light::internal::ChunkLight;
use tetravox_shape::{QUARTERS, Solid};

use super::corner::occluded;
use crate::arrays::boxed_array;
use crate::cells::{CELLS, LAYER, OCTANT_OFFSETS, PaddedCells, SIDE};
use crate::internal::CornerLight;
use crate::polygons::POLYGONS;
use crate::trilinear::{GridPoint, TOTAL_WEIGHT};

/// What a cell in any other light adds to a sum. It is more than the volume of eight cells.
const SHADED: u16 = 1 << 12;
/// The volume of a cube.
const WHOLE: u16 = 384;

pub(super) struct SunlitCorners {
    /// At each cell, the opaque volume of the 2 × 2 cells of its layer that start there, with [`SHADED`] for each of
    /// those that is open and not in plain sunlight.
    sums: Box<[u16; CELLS]>,
    /// The layers that have been summed.
    layers: u64,
}

impl SunlitCorners {
    pub(super) fn new() -> Self {
        Self { sums: boxed_array(0), layers: 0 }
    }

    pub(super) fn reset(&mut self) {
        self.layers = 0;
    }

    /// Whether the corners of a layer's cells have been [summed](Self::sum_around).
    #[inline(always)]
    pub(super) fn has_summed_around(&self, y: usize) -> bool {
        self.layers >> y & 0b111 == 0b111
    }

    /// Sums a layer and those above and below it. `cells` must have read them.
    pub(super) fn sum_around(&mut self, y: usize, cells: &PaddedCells, light: &ChunkLight) {
        for first in set_bits(0b111 << y & !self.layers).map(|layer| LAYER * layer as usize) {
            let values = values_of(&cells.all()[first..][..LAYER], &light.cells()[first..][..LAYER]);
            for (cell, sum) in self.sums[first..][..LAYER - SIDE - 1].iter_mut().enumerate() {
                *sum = values[cell] + values[cell + 1] + values[cell + SIDE] + values[cell + SIDE + 1];
            }
        }
        self.layers |= 0b111 << y;
    }

    /// The light at four points of the cell whose lowest corner has a slot, if all are on its edges and sunlit.
    #[inline(always)]
    pub(super) fn lights(&self, lowest: usize, points: [GridPoint; 4]) -> Option<[CornerLight; 4]> {
        let sums: &[u16; 2 * LAYER + SIDE + 2] = self.sums[lowest..].first_chunk()?;
        let (mut opaque, mut all_sums, mut are_on_edges) = ([0; 4], 0, true);
        for (opaque, stencil) in opaque.iter_mut().zip(points.map(GridPoint::stencil)) {
            let corner = |end: usize| {
                let slot = OCTANT_OFFSETS[usize::from(stencil.ends[end] % 8)];
                u32::from(sums[slot] + sums[slot + LAYER])
            };
            let (first, second, along) = (corner(0), corner(1), u32::from(stencil.along));
            *opaque = (first * (QUARTERS as u32 - along) + second * along) * (TOTAL_WEIGHT / QUARTERS as u32);
            all_sums |= first | second;
            are_on_edges &= stencil.is_on_edge;
        }
        let sky = u32::from(Light::MAX) * CornerLight::LEVEL;
        (are_on_edges & (all_sums < SHADED.into()))
            .then(|| opaque.map(|opaque| occluded([sky, 0, 0, 0], opaque)))
    }
}

/// What each cell of a layer adds to a sum.
#[inline(always)]
fn values_of(shapes: &[Solid], lights: &[Light]) -> [u16; LAYER] {
    let (mut values, polygons) = ([0; LAYER], &*POLYGONS);
    for ((value, &shape), &light) in values.iter_mut().zip(shapes).zip(lights) {
        let (is_cube, is_shaded) = (shape == Solid::CUBE, light != Light::OPEN_SKY);
        *value = WHOLE * u16::from(is_cube) + SHADED * u16::from(is_shaded & !is_cube);
    }
    // Only the few groups that hold a shape take the look-ups.
    let is_shaped = |shape: Solid| (shape != Solid::AIR) & (shape != Solid::CUBE);
    let mut add_volumes = |first: usize, shapes: &[Solid]| {
        if shapes.iter().fold(false, |has_shape, &shape| has_shape | is_shaped(shape)) {
            for (value, &shape) in values[first..][..shapes.len()].iter_mut().zip(shapes) {
                *value = *value & SHADED | polygons.shape_info(shape).volume;
            }
        }
    };
    let (groups, rest) = shapes.as_chunks::<8>();
    groups.iter().enumerate().for_each(|(number, group)| add_volumes(8 * number, group));
    add_volumes(LAYER - rest.len(), rest);
    values
}
