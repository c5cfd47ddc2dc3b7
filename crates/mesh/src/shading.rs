//! Smooth light and ambient occlusion at the corners of faces.
//!
//! Both are worked out at the corners of cells and interpolated from there. Light is the mean of those of
//! the eight cells at a corner that are open to one another, so none leaks through a thin roof. Occlusion
//! begins where more than half of their volume is opaque, so no open plane is darkened, at any slope.

use glam::{IVec3, Vec3, Vec4};
use tetravox_chunk::{Material, Materials, set_bits};
use tetravox_light::{ChunkLight, Light, Surroundings};
use tetravox_shape::{Axis, Polygon, QUARTERS, Shape};

use crate::CornerLight;

/// The levels of light that a corner would lose if it were wholly enclosed.
const FULL_OCCLUSION: f32 = 4.5;
const SIDE: usize = 33;

pub(crate) trait Shading {
    /// Whether two faces can differ in their light.
    const VARIES: bool;

    /// The light at the corners of a polygon of a cell, as seen from the cell that is a step away.
    fn corners(&mut self, cell: IVec3, towards_viewer: IVec3, polygon: Polygon) -> [CornerLight; 4];
}

pub(crate) struct Unlit;

impl Shading for Unlit {
    const VARIES: bool = false;

    #[inline]
    fn corners(&mut self, _: IVec3, _: IVec3, _: Polygon) -> [CornerLight; 4] {
        [CornerLight::OPEN_SKY; 4]
    }
}

#[derive(Clone, Copy, Default)]
struct Corner {
    /// Sky, red, green and blue, in sixteenths of a level.
    light: [u8; 4],
    /// The opaque volume of the eight cells, in 384ths of a block.
    opaque: u16,
    /// Which of the eight cells this is the light of. None, until it has been worked out.
    cells: u8,
}

/// Room for the corners of a chunk's cells.
#[derive(Default)]
pub(crate) struct Corners {
    corners: Vec<Corner>,
    known: Vec<usize>,
}

pub(crate) struct Lit<'a> {
    surroundings: &'a Surroundings,
    materials: &'a Materials,
    /// Not computed until a face needs it: most chunks have none.
    light: Option<ChunkLight>,
    cache: &'a mut Corners,
}

/// One of the eight cells at a corner, or one of a cell's eight corners.
#[inline]
fn octant(number: usize) -> IVec3 {
    IVec3::new(number as i32 & 1, number as i32 >> 1 & 1, number as i32 >> 2)
}

impl<'a> Lit<'a> {
    pub(crate) fn new(
        surroundings: &'a Surroundings,
        materials: &'a Materials,
        cache: &'a mut Corners,
    ) -> Self {
        cache.corners.resize(SIDE.pow(3), Corner::default());
        cache.known.drain(..).for_each(|slot| cache.corners[slot].cells = 0);
        Self { surroundings, materials, light: None, cache }
    }

    /// The light levels at a corner for a viewer in one of its cells, and the opaque share of them.
    #[inline]
    fn corner(&mut self, point: IVec3, viewer: IVec3) -> (Vec4, f32) {
        let slot = point.dot(IVec3::new(1, (SIDE * SIDE) as i32, SIDE as i32)) as usize;
        let seen_from = 1 << (viewer - point + 1).dot(IVec3::new(1, 2, 4));
        if self.cache.corners[slot].cells & seen_from == 0 {
            self.cache.corners[slot] = self.work_out(point, seen_from);
            self.cache.known.push(slot);
        }
        let Corner { light, opaque, .. } = self.cache.corners[slot];
        (Vec4::from_array(light.map(f32::from)) / 16.0, f32::from(opaque) / (8.0 * 384.0))
    }

    fn work_out(&mut self, point: IVec3, seen_from: u8) -> Corner {
        let light = self.light.get_or_insert_with(|| ChunkLight::compute(self.surroundings, self.materials));
        let (mut shapes, mut lights) = ([Shape::AIR; 8], [Light::DARK; 8]);
        let (mut opaque, mut open) = (0, seen_from);
        for number in 0..8 {
            let cell = point - 1 + octant(number);
            shapes[number] = self.surroundings.chunks().block(cell).shape_where(Material::is_opaque);
            lights[number] = light.get(cell);
            opaque += shapes[number].volume() as u16;
            open |= u8::from(shapes[number] != Shape::CUBE) << number;
        }
        let own = lights[seen_from.trailing_zeros() as usize];
        let levels = |light: Light| {
            let [red, green, blue] = light.rgb();
            [light.sky(), red, green, blue]
        };
        if set_bits(open).all(|number| lights[number as usize] == own) {
            return Corner { light: levels(own).map(|level| level * 16), opaque, cells: open };
        }
        let cells = connected(&shapes, open, seen_from);
        let of_cell = |number: i32| Vec4::from_array(levels(lights[number as usize]).map(f32::from));
        let mean = set_bits(cells).map(of_cell).sum::<Vec4>() / cells.count_ones() as f32;
        Corner { light: (mean * 16.0 + 0.5).to_array().map(|sixteenths| sixteenths as u8), opaque, cells }
    }

    #[inline]
    fn vertex(&mut self, cell: IVec3, viewer: IVec3, quarters: IVec3) -> CornerLight {
        let (levels, opaque) = if quarters & (QUARTERS - 1) == IVec3::ZERO {
            self.corner(cell + quarters / QUARTERS, viewer)
        } else {
            self.between_corners(cell, viewer, quarters.as_vec3() / QUARTERS as f32)
        };
        let occlusion = FULL_OCCLUSION * (2.0 * opaque - 1.0).max(0.0);
        CornerLight::from_levels((levels - occlusion).max(Vec4::ZERO))
    }

    fn between_corners(&mut self, cell: IVec3, viewer: IVec3, within: Vec3) -> (Vec4, f32) {
        let mut sum = (Vec4::ZERO, 0.0);
        for corner in (0..8).map(octant) {
            let weight = (Vec3::ONE - (corner.as_vec3() - within).abs()).element_product();
            if weight > 0.0 {
                let (levels, opaque) = self.corner(cell + corner, viewer);
                sum = (sum.0 + levels * weight, sum.1 + opaque * weight);
            }
        }
        sum
    }
}

impl Shading for Lit<'_> {
    const VARIES: bool = true;

    fn corners(&mut self, cell: IVec3, towards_viewer: IVec3, polygon: Polygon) -> [CornerLight; 4] {
        polygon.corners().map(|quarters| self.vertex(cell, cell + towards_viewer, quarters))
    }
}

/// The cells at a corner that light can reach from one of them without leaving the eight.
fn connected(opaque: &[Shape; 8], open: u8, start: u8) -> u8 {
    let (mut reached, mut unvisited) = (start, start);
    while unvisited != 0 && reached != open {
        let here = unvisited.trailing_zeros() as usize;
        unvisited &= unvisited - 1;
        for axis in Axis::ALL {
            let there = here ^ 1 << axis.index();
            let face = axis.faces()[usize::from(there > here)];
            let is_new = open & !reached & 1 << there != 0;
            if is_new && !opaque[here].section(face).seals_with(opaque[there].section(face.opposite())) {
                reached |= 1 << there;
                unvisited |= 1 << there;
            }
        }
    }
    reached
}
