//! Smooth lighting and per-vertex ambient occlusion.
//!
//! Both are computed at the corners of cells and interpolated trilinearly. Light is the mean of those of the
//! eight cells at a corner that are open to one another, so none leaks through a thin roof. Occlusion begins
//! where more than half of their volume is opaque, so no open plane is darkened, at any slope.

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, set_bits};
use tetravox_chunk::{Block, Materials, neighbours};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, Surroundings};
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Axis, Face, QUARTERS, Section, Solid};

use crate::cells::{CELLS, OCTANT_OFFSETS, PaddedCells, cell_at, cell_index, octant};
use crate::internal::CornerLight;
use crate::polygons::{POLYGONS, Polygons, TablePolygon};

/// The light that a corner would lose if it were wholly enclosed.
const FULL_OCCLUSION: u32 = 9 * CornerLight::LEVEL / 2;
/// The sum of the eight trilinear weights at any point of the quarter grid.
const TOTAL_WEIGHT: u32 = QUARTERS.pow(3) as u32;
const HALF_OPAQUE: u32 = 4 * 384 * TOTAL_WEIGHT;

pub(crate) trait Shading {
    /// Whether two faces can differ in their light.
    const VARIES: bool;

    /// The light at the corners of a polygon that lies on a face of its cell, or inside it.
    fn corners(
        &mut self,
        cells: &PaddedCells,
        cell: IVec3,
        on: Option<Face>,
        polygon: &TablePolygon,
    ) -> [CornerLight; 4];
}

/// The light of the quads of props and turned grain, whose corners lie anywhere.
pub(crate) trait QuadShading {
    /// The light at a point of a cell, as it is seen from that cell or from the neighbour across a face.
    fn light_at(&mut self, cell: IVec3, seen_from: Option<Face>, point: DVec3) -> CornerLight;

    /// Whether a block lets no light through a face of its cell.
    fn is_shut(&self, block: Block, face: Face) -> bool;
}

pub(crate) struct Unlit;

impl QuadShading for Unlit {
    fn light_at(&mut self, _: IVec3, _: Option<Face>, _: DVec3) -> CornerLight {
        CornerLight::OPEN_SKY
    }

    fn is_shut(&self, _: Block, _: Face) -> bool {
        false
    }
}

impl QuadShading for (Lit<'_>, &mut PaddedCells) {
    /// It is that of the nearest point of the quarter grid.
    #[inline]
    fn light_at(&mut self, cell: IVec3, seen_from: Option<Face>, point: DVec3) -> CornerLight {
        let (lit, cells) = self;
        cells.read_around(lit.surroundings.chunks(), cell.y as usize);
        let mut quarters =
            (point * f64::from(QUARTERS) + 0.5).as_ivec3().clamp(IVec3::ZERO, IVec3::splat(QUARTERS));
        if let Some(face) = seen_from {
            quarters[face.axis().index()] = QUARTERS * i32::from(face.is_positive());
        }
        lit.vertex(cells, cell_index(cell - 1), viewers(seen_from), quarters.dot(IVec3::new(1, 5, 25)) as u8)
    }

    fn is_shut(&self, block: Block, face: Face) -> bool {
        self.0.materials.light_section(block, face) == Section::FULL
    }
}

/// The octant, around a cell's lowest corner, of the cell itself or of its neighbour across a face.
#[inline(always)]
fn viewers(on: Option<Face>) -> usize {
    7 ^ on.map_or(0, |face| 1 << face.axis().index())
}

impl Shading for Unlit {
    const VARIES: bool = false;

    #[inline]
    fn corners(&mut self, _: &PaddedCells, _: IVec3, _: Option<Face>, _: &TablePolygon) -> [CornerLight; 4] {
        [CornerLight::OPEN_SKY; 4]
    }
}

#[derive(Clone, Copy, Default)]
struct Corner {
    /// Sky, red, green and blue, in sixteenths of a level.
    light: [u8; 4],
    /// The opaque volume of the eight cells, in 384ths of a block.
    opaque: u16,
    /// A mask of the eight cells that this light is valid for. It is 0 until computed.
    cells: u8,
}

/// The computed corners, each stored at the index of the lowest of its eight cells.
#[derive(Default)]
pub(crate) struct CornerCache {
    corners: Vec<Corner>,
    known: Vec<u16>,
}

pub(crate) struct Lit<'a> {
    surroundings: &'a Surroundings,
    materials: &'a Materials,
    polygons: &'static Polygons,
    has_props: bool,
    /// Not computed until a face needs it: most chunks have none.
    light: Option<ChunkLight>,
    cache: &'a mut CornerCache,
}

/// The weight of each of a cell's corners at a point, and a mask of those that are not 0.
#[derive(Clone, Copy)]
struct TrilinearWeights {
    weights: [u8; 8],
    corners: u8,
}

/// For the point at `x + 5 y + 25 z`, in quarters.
static TRILINEAR_WEIGHTS: [TrilinearWeights; 125] = {
    const fn weight(end: i32, quarters: usize) -> u8 {
        (QUARTERS - (end * QUARTERS - (quarters % 5) as i32).abs()) as u8
    }
    let (mut blends, mut pair) = ([TrilinearWeights { weights: [0; 8], corners: 0 }; 125], 0);
    while pair < 125 * 8 {
        let (point, number) = (pair / 8, pair % 8);
        let IVec3 { x, y, z } = octant(number);
        blends[point].weights[number] = weight(x, point) * weight(y, point / 5) * weight(z, point / 25);
        blends[point].corners |= ((blends[point].weights[number] > 0) as u8) << number;
        pair += 1;
    }
    blends
};

fn levels(light: Light) -> [u8; 4] {
    let [red, green, blue] = light.rgb();
    [light.sky(), red, green, blue]
}

impl<'a> Lit<'a> {
    pub(crate) fn new(
        surroundings: &'a Surroundings,
        materials: &'a Materials,
        cache: &'a mut CornerCache,
    ) -> Self {
        cache.corners.resize(CELLS, Corner::default());
        cache.known.drain(..).for_each(|slot| cache.corners[usize::from(slot)].cells = 0);
        let has_props = |step| surroundings.chunks().chunk(step).may_have_prop(|_| true);
        let has_props = neighbours().chain([IVec3::ZERO]).any(has_props);
        Self { surroundings, materials, polygons: &POLYGONS, has_props, light: None, cache }
    }

    /// A corner as a viewer in one of its cells sees it.
    #[inline(always)]
    fn corner(&mut self, cells: &PaddedCells, slot: usize, seen_from: u8) -> Corner {
        let known = self.cache.corners[slot];
        if known.cells & seen_from != 0 { known } else { self.compute_corner(cells, slot, seen_from) }
    }

    #[inline(never)]
    fn compute_corner(&mut self, cells: &PaddedCells, slot: usize, seen_from: u8) -> Corner {
        let light = self.light.get_or_insert_with(|| ChunkLight::compute(self.surroundings, self.materials));
        let (shapes, lights) = (cells.eight(slot), &light.cells()[slot..][..=OCTANT_OFFSETS[7]]);
        let light_of = |number: usize| lights[OCTANT_OFFSETS[number % 8]];
        let own = light_of(seen_from.trailing_zeros() as usize);
        let (mut opaque, mut open, mut alike) = (0, seen_from, 0);
        for (number, shape) in shapes.into_iter().enumerate() {
            opaque += self.polygons.shape_info(shape).volume;
            open |= u8::from(shape != Solid::CUBE) << number;
            alike |= u8::from(light_of(number) == own) << number;
        }
        let corner = if open & !alike == 0 {
            Corner { light: levels(own).map(|level| level * 16), opaque, cells: open }
        } else {
            let section = |number: usize, face| match shapes[number] {
                Solid::AIR if self.has_props => {
                    let block = self.surroundings.chunks().block(cell_at(slot) + octant(number));
                    self.materials.light_section(block, face)
                }
                solid => solid.section(face),
            };
            let split = (0..8)
                .fold(0, |mask, number| mask | u8::from(shapes[number].split_rest().is_some()) << number);
            let cells =
                if split & seen_from == 0 { connected(section, open & !split, seen_from) } else { seen_from };
            // Four sums of at most eight levels fit the bytes of one word.
            let sums = set_bits(cells).map(|number| u32::from_le_bytes(levels(light_of(number as usize))));
            let (sums, count) = (sums.sum::<u32>().to_le_bytes(), cells.count_ones());
            Corner {
                light: sums.map(|sum| ((32 * u32::from(sum) + count) / (2 * count)) as u8),
                opaque,
                cells,
            }
        };
        self.cache.corners[slot] = corner;
        self.cache.known.push(slot as u16);
        corner
    }

    /// The light at one vertex. `viewers` is the octant, around the cell's lowest corner, of the cell that the
    /// polygon is seen from: its own, or the neighbour across its face.
    #[inline(always)]
    fn vertex(&mut self, cells: &PaddedCells, lowest: usize, viewers: usize, point: u8) -> CornerLight {
        let blend = &TRILINEAR_WEIGHTS[usize::from(point)];
        // The four channels are blended together as 16-bit lanes of one word (SWAR).
        let (mut light, mut opaque) = (0, 0);
        for number in set_bits(blend.corners).map(|number| number as usize % 8) {
            let corner = self.corner(cells, lowest + OCTANT_OFFSETS[number], 1 << (viewers ^ number));
            let (weight, channels) = (blend.weights[number], u64::from(u32::from_le_bytes(corner.light)));
            light += u64::from(weight) * ((channels | channels << 24) & 0x00ff_00ff_00ff_00ff);
            opaque += u32::from(weight) * u32::from(corner.opaque);
        }
        let occlusion = opaque.saturating_sub(HALF_OPAQUE) * FULL_OCCLUSION / HALF_OPAQUE;
        let level = |shift: u32| u32::from((light >> shift) as u16).saturating_sub(occlusion);
        let has_lamps = light >> 16 != 0;
        CornerLight::from_levels(if has_lamps {
            [level(0), level(32), level(16), level(48)]
        } else {
            [level(0), 0, 0, 0]
        })
    }
}

impl Shading for Lit<'_> {
    const VARIES: bool = true;

    #[inline(always)]
    fn corners(
        &mut self,
        cells: &PaddedCells,
        cell: IVec3,
        on: Option<Face>,
        polygon: &TablePolygon,
    ) -> [CornerLight; 4] {
        let (lowest, viewers) = (cell_index(cell - 1), viewers(on));
        let [a, b, c, d] = polygon.points;
        let first = self.vertex(cells, lowest, viewers, a);
        let second = self.vertex(cells, lowest, viewers, b);
        let third = self.vertex(cells, lowest, viewers, c);
        [first, second, third, if c == d { third } else { self.vertex(cells, lowest, viewers, d) }]
    }
}

/// The cells at a corner that light can reach from one of them without leaving the eight.
fn connected(section: impl Fn(usize, Face) -> Section, open: u8, start: u8) -> u8 {
    let (mut reached, mut unvisited) = (start, start);
    while unvisited != 0 && reached != open {
        let here = unvisited.trailing_zeros() as usize;
        unvisited &= unvisited - 1;
        for axis in Axis::ALL {
            let there = here ^ 1 << axis.index();
            let face = axis.faces()[usize::from(there > here)];
            let is_new = open & !reached & 1 << there != 0;
            if is_new && !section(here, face).seals_with(section(there, face.opposite())) {
                reached |= 1 << there;
                unvisited |= 1 << there;
            }
        }
    }
    reached
}
