use std::fmt;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, IVec3};
use tetravox_chunk::{LocalPos, Material};
use tetravox_shape::internal::{PolygonCutExt, PolygonExt, SectionExt};
use tetravox_shape::{Axis, QUARTERS, Section};

use crate::internal::TablePolygon;
use crate::polygons::POLYGONS;

/// The light at a corner of a face, ambient occlusion included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CornerLight(u32);

impl CornerLight {
    pub(crate) const OPEN_SKY: Self = Self(60);

    /// The fixed-point scale of a light level in [`from_levels`](Self::from_levels).
    pub(crate) const LEVEL: u32 = 1024;

    /// Keeps the sky to a quarter of a level in 6 bits, and each colour to a whole level in 4.
    #[inline]
    pub(crate) fn from_levels([sky, red, green, blue]: [u32; 4]) -> Self {
        let whole = |level: u32| (level + Self::LEVEL / 2) / Self::LEVEL;
        Self(whole(4 * sky) | whole(red) << 6 | whole(green) << 10 | whole(blue) << 14)
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The sky's level, from 0 to 15.
    pub fn sky(self) -> f32 {
        (self.0 & 63) as f32 / 4.0
    }

    /// The red, green and blue levels, from 0 to 15.
    pub fn rgb(self) -> [u8; 3] {
        [6, 10, 14].map(|shift| (self.0 >> shift) as u8 & 15)
    }
}

/// Whether the light stays the same along each of a quad's [stretch axes](TablePolygon::stretch_axes).
#[inline]
pub(crate) fn is_light_constant([a, b, c, d]: [CornerLight; 4]) -> [bool; 2] {
    [a == b && d == c, a == d && b == c]
}

/// One face in 16 bytes, which the vertex shader expands with the [`polygon_table`](crate::internal::polygon_table).
///
/// | Word | Bits, lowest first |
/// |---|---|
/// | 0 | cell 15, material 14, is cut 1, the lowest 2 of corner 0's light |
/// | 1 | polygon 16, two stretches of 5 or the cutting section 10, the lowest 2 of the other corners' light |
/// | 2, 3 | the upper 16 of each corner's light |
#[derive(Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct PackedFace([u32; 4]);

const CELL: u32 = LocalPos::COUNT as u32 - 1;
const MATERIAL_SHIFT: u32 = 15;
const IS_CUT: u32 = 1 << 29;
const STRETCH_SHIFT: u32 = 16;
const STRETCHES: u32 = 1023 << STRETCH_SHIFT;

/// How far apart the indices of neighbouring cells are.
const fn stride(axis: Axis) -> u32 {
    LocalPos::wrapping(axis.point(1, [0, 0])).index() as u32
}

impl PackedFace {
    #[inline]
    pub(crate) fn new(cell: LocalPos, material: Material, polygon: u16, lights: [CornerLight; 4]) -> Self {
        let [CornerLight(a), CornerLight(b), CornerLight(c), CornerLight(d)] = lights;
        Self([
            cell.index() as u32 | (material.index() as u32) << MATERIAL_SHIFT | a << 30,
            u32::from(polygon) | (b & 3) << 26 | (c & 3) << 28 | d << 30,
            a >> 2 | b >> 2 << 16,
            c >> 2 | d >> 2 << 16,
        ])
    }

    /// The face with more cells along one of its polygon's two stretch axes.
    #[inline]
    pub(crate) fn stretched(mut self, which: usize, cells: u32) -> Self {
        self.0[1] += cells << (STRETCH_SHIFT + 5 * which as u32);
        self
    }

    /// A hash key made of the face's polygon and its line of cells along an axis.
    #[inline]
    pub(crate) fn line(self, axis: Axis) -> u32 {
        self.0[0] & CELL & !(31 * stride(axis)) | self.0[1] << 16
    }

    /// Whether `next` is the same face again in the next cells along one of their stretch axes.
    #[inline]
    pub(crate) fn is_continued_by(self, next: Self, which: usize, axis: Axis) -> bool {
        let more = self.0[1] >> (STRETCH_SHIFT + 5 * which as u32) & 31;
        let [first, second, third, fourth] = next.stretched(which, more).0;
        let is_first_in_line = first & (31 * stride(axis)) == 0;
        !is_first_in_line && self.0 == [first.wrapping_sub((more + 1) * stride(axis)), second, third, fourth]
    }

    /// The face without the part that a neighbour's section hides. It cannot be stretched.
    pub(crate) fn cut_by(mut self, section: Section) -> Self {
        self.0[0] |= IS_CUT;
        self.0[1] |= (section.index() as u32) << STRETCH_SHIFT;
        self
    }

    /// The same polygon, material and light, in one cell.
    #[inline]
    pub(crate) fn in_cell(self, cell: IVec3) -> Self {
        let [first, second, third, fourth] = self.0;
        Self([first & !CELL | LocalPos::wrapping(cell).index() as u32, second & !STRETCHES, third, fourth])
    }

    /// The lowest cell that the face belongs to, counted from its chunk's lowest.
    #[inline]
    pub fn cell(self) -> IVec3 {
        LocalPos::from_index(self.0[0] as usize).to_ivec3()
    }

    /// The [index](Material::index) of the face's material.
    pub fn material_index(self) -> usize {
        (self.0[0] >> MATERIAL_SHIFT) as usize % Material::LIMIT
    }

    /// The face's polygon within one cell.
    #[inline]
    pub fn polygon(self) -> &'static TablePolygon {
        POLYGONS.get(self.polygon_number())
    }

    pub(crate) fn polygon_number(self) -> u16 {
        self.0[1] as u16
    }

    /// The section that is cut out of the face, where a neighbour hides only part of it.
    #[inline]
    pub fn cut(self) -> Option<Section> {
        let section = Section::from_index(((self.0[1] & STRETCHES) >> STRETCH_SHIFT) as usize);
        section.filter(|_| self.0[0] & IS_CUT != 0)
    }

    /// How many cells past its first the face goes on for, along each axis.
    #[inline]
    pub fn stretch(self) -> IVec3 {
        if self.0[1] & STRETCHES == 0 || self.cut().is_some() {
            return IVec3::ZERO;
        }
        let stretches = (self.0[1] >> STRETCH_SHIFT) as i32;
        let along = self.polygon().stretch_axes().into_iter().zip([stretches & 31, stretches >> 5 & 31]);
        along.filter_map(|(axis, cells)| Some(axis?.point(cells, [0, 0]))).sum()
    }

    /// The light at each of the polygon's [corners](tetravox_shape::Polygon::corners).
    pub fn lights(self) -> [CornerLight; 4] {
        let [first, second, third, fourth] = self.0;
        let lowest = [first >> 30, second >> 26 & 3, second >> 28 & 3, second >> 30];
        let upper = [third & 0xffff, third >> 16, fourth & 0xffff, fourth >> 16];
        std::array::from_fn(|corner| CornerLight(upper[corner] << 2 | lowest[corner]))
    }

    /// The polygon's corners after stretching, in blocks from the chunk's lowest corner.
    pub(crate) fn corners(self) -> [DVec3; 4] {
        let stretched = |vertex: IVec3| vertex + vertex / QUARTERS * QUARTERS * self.stretch();
        let place = |vertex| self.cell().as_dvec3() + stretched(vertex).as_dvec3() / f64::from(QUARTERS);
        self.polygon().polygon().corners().map(place)
    }

    /// The face as anticlockwise convex rings, in blocks from its chunk's lowest corner. There is one
    /// unless the face is [cut](Self::cut).
    pub fn rings(self) -> Vec<Vec<DVec3>> {
        let (corner, polygon) = (self.cell().as_dvec3(), self.polygon().polygon());
        match self.cut() {
            Some(section) => {
                let rings = polygon.minus(section).into_iter();
                rings.map(|ring| ring.into_iter().map(|point| corner + point.to_blocks()).collect()).collect()
            }
            None => vec![self.corners()[..polygon.vertices().len()].to_vec()],
        }
    }
}

impl fmt::Debug for PackedFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PackedFace(material {}, {:?})", self.material_index(), self.rings())
    }
}
