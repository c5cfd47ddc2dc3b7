//! Everything that can be a block's form: the table's shapes, the folds and the steep hips.

use glam::DVec3;

use crate::convex::Core;
use crate::steep_hip::SteepHip;
use crate::{
    Axis, ConvexPiece, Crease, Extent, Face, Fold, Polygon, Section, Shape, ShapeError, Symmetry, table,
};

/// A [`Shape`] of the table, a [`Fold`], or a piece of a steep hip or valley.
///
/// It is always canonical, so `==` compares solids. A shape keeps its canonical ID, and the others have IDs that
/// the table leaves spare. All of them lie on the quarter grid and press one of the table's [`Section`]s against
/// each face.
///
/// ```
/// use tetravox_shape::{Face, Shape, Solid};
///
/// assert_eq!("fold/+y/4000/ac".parse(), Ok(Solid::HIP));
/// assert_eq!(Solid::HIP.volume(), Solid::CUBE.volume() / 3);
/// assert_eq!(Solid::HIP.section(Face::NegZ), Shape::SLOPE.section(Face::PosZ));
/// assert_eq!((Solid::HIP.shape(), Solid::from(Shape::SLOPE).shape()), (None, Some(Shape::SLOPE)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solid(u16);

/// An ID, decoded into the kind of solid that it describes.
#[derive(Clone, Copy)]
pub(crate) enum Spelling {
    Shape(Shape),
    Fold(Fold),
    SteepHip(SteepHip),
}

impl Spelling {
    #[inline]
    pub(crate) const fn of(id: u16) -> Option<Self> {
        if let Some(shape) = Shape::try_from_id(id) {
            Some(Self::Shape(shape))
        } else if let Some(fold) = Fold::from_id(id) {
            Some(Self::Fold(fold))
        } else if let Some(hip) = SteepHip::from_id(id) {
            Some(Self::SteepHip(hip))
        } else {
            None
        }
    }
}

impl Solid {
    /// Nothing.
    pub const AIR: Self = Self(Shape::AIR.id());
    /// The whole cell.
    pub const CUBE: Self = Self(Shape::CUBE.id());
    /// Where two [slopes](Shape::SLOPE) meet at a roof's outer corner: `fold/+y/4000/ac`.
    pub const HIP: Self = Self(0x03d4);
    /// Where they meet at an inner corner: `fold/+y/4404/ac`.
    pub const VALLEY: Self = Self(0x13d8);

    /// For the engine's other crates, whose `const` functions cannot call an `internal` trait. The ID is not checked.
    #[doc(hidden)]
    #[inline]
    pub const fn from_canonical(id: u16) -> Self {
        Self(id)
    }

    /// The solid with an ID. The ID need not be canonical.
    ///
    /// # Errors
    /// When no solid has that ID.
    #[inline]
    pub fn from_id(id: u16) -> Result<Self, ShapeError> {
        Spelling::of(id).map(|_| table::entry(id).canonical).ok_or(ShapeError::InvalidId(id))
    }

    /// All 39,984 solids, in the order of their IDs.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u16::MAX).filter_map(|id| Self::from_id(id).ok().filter(|solid| solid.0 == id))
    }

    /// One cell of a roof's hip: the intersection of two ramps that rise towards the face `direction`.
    ///
    /// Both ramps have the extent `taper` towards their eaves. `corner` is the highest corner, from 0 to 3 for a
    /// [fold's](Fold) A to D. The result is `None` for any other corner, or a taper without a scale.
    #[doc(hidden)]
    pub fn hip(direction: Face, taper: Extent, corner: usize) -> Option<Self> {
        let taper = Extent::of(taper.extrude(), taper.scale(), false);
        let hip = SteepHip { direction, taper, corner, is_inverted: false };
        (corner < 4 && taper.scale() > 0).then(|| hip.solid())
    }

    /// The 16-bit ID.
    pub const fn id(self) -> u16 {
        self.0
    }

    #[inline]
    pub(crate) const fn spelling(self) -> Spelling {
        Spelling::of(self.0).expect("a solid's ID is valid")
    }

    /// The same solid as a shape, if the table has it.
    #[inline]
    pub const fn shape(self) -> Option<Shape> {
        Shape::try_from_id(self.0)
    }

    /// The canonical shape that is this solid, or else the table's ramp or corner that is most like it.
    #[inline]
    pub const fn nearest_shape(self) -> Shape {
        match self.spelling() {
            Spelling::Shape(shape) => shape,
            Spelling::Fold(fold) => fold.nearest_shape(),
            Spelling::SteepHip(hip) => hip.nearest_shape(),
        }
    }

    /// The same solid as a fold that rises towards a face, if it is one.
    pub fn fold(self, direction: Face) -> Option<Fold> {
        match self.spelling() {
            Spelling::Shape(_) => Fold::rising_towards(direction).find(|fold| fold.solid() == self),
            Spelling::Fold(fold) => Some(fold).filter(|fold| fold.direction() == direction),
            Spelling::SteepHip(_) => None,
        }
    }

    /// The rest of the cell.
    #[must_use]
    #[inline]
    pub fn inverted(self) -> Self {
        table::entry(self.0 ^ 1 << 15).canonical
    }

    /// The solid turned or mirrored about the centre of its cell.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        match self.spelling() {
            Spelling::Fold(fold) => fold.transformed(symmetry).solid(),
            _ => table::entry(symmetry.permute_codes(self.0)).canonical,
        }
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

    /// Whether a point of the unit cell lies in the solid.
    pub fn contains(self, point: DVec3) -> bool {
        self.core().contains(point)
    }

    /// Convex pieces whose union is the solid. They may overlap, and a fold has at most two.
    pub fn pieces(self) -> Vec<ConvexPiece> {
        self.core().pieces()
    }

    /// The whole surface of the solid.
    pub fn polygons(self) -> impl Iterator<Item = Polygon> {
        let on_faces = Face::ALL.into_iter().flat_map(move |face| self.section(face).polygons(face));
        on_faces.chain(self.inner_polygons())
    }

    #[inline]
    pub(crate) fn core(self) -> Core {
        match self.spelling() {
            Spelling::Shape(shape) => shape.core(),
            Spelling::Fold(fold) => fold.core(),
            Spelling::SteepHip(hip) => hip.core(),
        }
    }
}

/// Engine-internal methods of [`Solid`].
#[easy_ext::ext(SolidExt)]
#[doc(hidden)]
pub impl Solid
where
    Self: Sized,
{
    /// A cell of a roof that falls towards +x, or of its hip that falls towards +z too. Within the cell's column
    /// the surface falls from `high` to `low`, in quarters over the cell's floor. If it spans layers, it must span
    /// whole ones.
    fn pitched(low: i64, high: i64, is_hip: bool) -> Self {
        if low >= 4 || high <= 0 {
            return if low >= 4 { Self::CUBE } else { Self::AIR };
        }
        if low >= 0 && high <= 4 {
            let heights = [high, low, low, if is_hip { low } else { high }].map(|height| height as u8);
            return Fold::new(Face::PosY, heights, Crease::Ac).map_or(Self::CUBE, Fold::solid);
        }
        // How far from the high side the surface is at a height, to the nearest quarter.
        let reach = |height: i64| 4 - ((8 * (height - low) + high - low) / (2 * (high - low))) as u8;
        let taper = Extent::of(reach(4), reach(0) - reach(4), false);
        let ramp = || Shape::new([taper, Extent::of(0, 4, false), Extent::FULL]).into();
        Self::hip(Face::PosY, taper, 0).filter(|_| is_hip).unwrap_or_else(ramp)
    }

    /// The same for any cell of a roof's planes, from which of its corners A to D are the high ones: a slope, a hip
    /// or a valley. Any other choice is level at `low`.
    fn roof_cell(low: i64, high: i64, is_high: [bool; 4]) -> Self {
        // Each turn takes a corner to the one before it.
        let turned = |solid: Self, corner: usize| {
            (corner..4).fold(solid, |solid, _| solid.transformed(Symmetry::turn(Axis::Y)))
        };
        let starting = |pattern: [bool; 4]| {
            (0..4).find(|first| (0..4).all(|at| is_high[(first + at) % 4] == pattern[at]))
        };
        if let Some(corner) = starting([true, false, false, true]) {
            turned(Self::pitched(low, high, false), corner)
        } else if let Some(corner) = starting([true, false, false, false]) {
            turned(Self::pitched(low, high, true), corner)
        } else if let Some(corner) = starting([false, true, true, true]) {
            turned(Self::pitched(4 - high, 4 - low, true), corner)
                .transformed(Symmetry::mirror(Axis::Y))
                .inverted()
        } else {
            Self::pitched(low, low, false)
        }
    }

    /// The part of the surface that lies inside the cell, between the solid and the rest.
    fn inner_polygons(self) -> impl Iterator<Item = Polygon> {
        match self.spelling() {
            Spelling::Shape(shape) => shape.inner_polygons(),
            Spelling::Fold(fold) => fold.inner_polygons(),
            Spelling::SteepHip(hip) => hip.inner_polygons(),
        }
        .into_polygons()
    }

    /// The two parts of the rest of the cell, if they touch only along a line. Nothing may flow between them.
    #[inline]
    fn split_rest(self) -> Option<[Self; 2]> {
        Fold::from_id(self.0)?.split_rest()
    }
}

impl From<Shape> for Solid {
    #[inline]
    fn from(shape: Shape) -> Self {
        table::entry(shape.id()).canonical
    }
}
