use glam::DVec3;

use crate::{Axis, Extent, Face, Section, ShapeError, Symmetry, table};

const INVERT: u16 = 1 << 15;

/// A valid 16-bit shape ID: `code_x | code_y << 5 | code_z << 10 | invert << 15`.
///
/// Several IDs can name one solid, and `==` compares IDs. Compare [canonical](Self::canonical) forms to
/// compare solids.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(u16);

impl Shape {
    /// Nothing.
    pub const AIR: Self = Self(0x0000);
    /// The whole cell.
    pub const CUBE: Self = Self(0x5294);
    /// The lower half.
    pub const SLAB: Self = Self(0x50d4);
    /// A 45° slope that falls towards +x.
    pub const SLOPE: Self = Self(0x539c);
    /// A slope that falls from half to a quarter of a block towards +x.
    pub const RAMP: Self = Self(0x511c);
    /// The tetrahedron at the cell's lowest corner.
    pub const OUTER_CORNER: Self = Self(0x739c);
    /// The cell without the tetrahedron at its highest corner.
    pub const INNER_CORNER: Self = Self(0xf7bd);
    /// Two steps that fall towards +x.
    pub const STAIRS: Self = Self(0xd0e7);
    /// The cell with the three edges at its highest corner bevelled.
    pub const CHAMFER: Self = Self(0x5ad6);
    /// An upright bar, a quarter thick.
    pub const POST: Self = Self(0x0a82);
    /// A wall a quarter thick on the −z side.
    pub const PANEL: Self = Self(0x0a94);

    /// The uninverted shape with these extents along x, y and z.
    pub const fn new(extents: [Extent; 3]) -> Self {
        let [x, y, z] = extents;
        Self(x.code() as u16 | (y.code() as u16) << 5 | (z.code() as u16) << 10)
    }

    /// The shape with this ID.
    ///
    /// # Errors
    /// When one of the three codes is 30 or 31.
    #[inline]
    pub const fn from_id(id: u16) -> Result<Self, ShapeError> {
        match Self::try_from_id(id) {
            Some(shape) => Ok(shape),
            None => Err(ShapeError::InvalidId(id)),
        }
    }

    #[inline]
    pub(crate) const fn try_from_id(id: u16) -> Option<Self> {
        if id & 31 < 30 && (id >> 5) & 31 < 30 && (id >> 10) & 31 < 30 { Some(Self(id)) } else { None }
    }

    /// All 54,000 shapes in the order of their IDs.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u16::MAX).filter_map(|id| Self::from_id(id).ok())
    }

    /// The shape turned or mirrored about the centre of its cell. The result may not be canonical.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self(symmetry.permute_codes(self.0))
    }

    /// The 16-bit ID.
    pub const fn id(self) -> u16 {
        self.0
    }

    /// The extent along one axis.
    pub const fn extent(self, axis: Axis) -> Extent {
        Extent::ALL[(self.0 as usize >> (5 * axis.index())) & 31]
    }

    /// The extents along x, y and z.
    pub const fn extents(self) -> [Extent; 3] {
        [self.extent(Axis::X), self.extent(Axis::Y), self.extent(Axis::Z)]
    }

    /// This shape with another extent along one axis.
    #[must_use]
    pub const fn with_extent(self, axis: Axis, extent: Extent) -> Self {
        let shift = 5 * axis.index();
        Self(self.0 & !(31 << shift) | (extent.code() as u16) << shift)
    }

    /// Whether the solid is the part of the cell that the extents leave out.
    pub const fn is_inverted(self) -> bool {
        self.0 & INVERT != 0
    }

    /// The rest of the cell.
    #[must_use]
    pub const fn inverted(self) -> Self {
        Self(self.0 ^ INVERT)
    }

    pub(crate) const fn inverted_if(self, invert: bool) -> Self {
        if invert { self.inverted() } else { self }
    }

    /// The smallest ID of the same solid.
    #[must_use]
    #[inline]
    pub fn canonical(self) -> Self {
        Self(table::entry(self.0).canonical.id())
    }

    /// The volume in 384ths of a block.
    #[inline]
    pub fn volume(self) -> u32 {
        table::entry(self.0).volume.into()
    }

    /// The part of a cell face that the solid touches.
    #[inline]
    pub fn section(self, face: Face) -> Section {
        table::entry(self.0).sections[face.index()]
    }

    /// The outline that the uninverted solid shows when seen along an axis, in the frame of
    /// [`Axis::others`]. The shape's [sections](Self::section) on that axis follow from it.
    ///
    /// ```
    /// use tetravox_shape::{Axis, Section, Shape};
    ///
    /// // From the side, a slope and a corner are the same triangle. From above, a slope is a square.
    /// assert_eq!(Shape::SLOPE.cross_section(Axis::Z), Shape::OUTER_CORNER.cross_section(Axis::Z));
    /// assert_eq!(Shape::SLOPE.cross_section(Axis::Y), Section::FULL);
    /// ```
    pub fn cross_section(self, axis: Axis) -> Section {
        table::TABLE.cross_sections.of(self, axis)
    }

    /// Whether two shapes lie on one line of the 30 × 30 × 30 table along an axis: they have the same extents
    /// along the other two. Either may be inverted.
    ///
    /// Those of them that reach along the axis at all share their [cross-section](Self::cross_section).
    /// Shapes on different lines may share one too.
    pub const fn is_in_line_with(self, other: Self, axis: Axis) -> bool {
        (self.0 ^ other.0) & !(INVERT | 31 << (5 * axis.index())) == 0
    }

    /// The 30 shapes on this one's [line of the table](Self::is_in_line_with) along an axis, in the order of
    /// their codes. They are inverted if it is.
    pub fn line(self, axis: Axis) -> impl ExactSizeIterator<Item = Self> + Clone {
        Extent::ALL.into_iter().map(move |extent| self.with_extent(axis, extent))
    }

    /// Whether a point of the unit cell lies in the solid. A point on the cut belongs to the
    /// uninverted side.
    pub fn contains(self, point: DVec3) -> bool {
        self.core().contains(point)
    }
}

/// Engine-internal methods of [`Shape`].
#[easy_ext::ext(ShapeExt)]
#[doc(hidden)]
pub impl Shape {
    /// Turns a prism along z, such as a [section's](Section::prism), into the prism along another axis that has the
    /// same outline in the frame of [`Axis::others`]. The result may not be canonical.
    #[inline]
    fn prism_along(self, axis: Axis) -> Shape {
        let [u, v] = axis.others();
        let outlined = self.with_extent(u, self.extent(Axis::X)).with_extent(v, self.extent(Axis::Y));
        outlined.with_extent(axis, Extent::FULL)
    }
}

impl TryFrom<u16> for Shape {
    type Error = ShapeError;

    fn try_from(id: u16) -> Result<Self, ShapeError> {
        Self::from_id(id)
    }
}

impl From<Shape> for u16 {
    fn from(shape: Shape) -> Self {
        shape.id()
    }
}
