//! Folds: solids whose four corners on one side each stand at their own height.

use arrayvec::ArrayVec;
use glam::IVec3;

use crate::convex::{Core, Plane};
use crate::polygon::PolygonList;
use crate::{Axis, Extent, Face, QUARTERS, Section, Shape, ShapeError, Solid, Symmetry};

/// The diagonal along which a [`Fold`] bends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Crease {
    /// From corner A to corner C.
    Ac,
    /// From corner B to corner D.
    Bd,
}

/// A solid that stands on one face of its cell, and rises to a height of its own at each of four corners.
///
/// ```text
///   D ───── C      u and v are the other two axes, in alphabetical order.
///   │     ╱ │      Heights are in quarters, from 0 to 4.
/// v │   ╱   │      The surface is two triangles that meet along the crease.
///   A ───── B
///       u
/// ```
///
/// Several folds can be one [`Solid`], and some are shapes of the table.
///
/// ```
/// use tetravox_shape::{Crease, Face, Fold, Shape, Solid};
///
/// assert_eq!(Fold::new(Face::PosY, [4, 0, 0, 0], Crease::Ac)?.solid(), Solid::HIP);
/// assert_eq!(Fold::new(Face::PosY, [4, 0, 0, 0], Crease::Bd)?.solid(), Shape::OUTER_CORNER.into());
/// # Ok::<(), tetravox_shape::ShapeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fold {
    direction: Face,
    heights: [u8; 4],
    crease: Crease,
}

/// The u and v of corners A, B, C and D, in sides of the cell.
pub(crate) const CORNERS: [[u8; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// The other two axes, in alphabetical order.
pub(crate) const fn across(axis: Axis) -> [Axis; 2] {
    match axis {
        Axis::X => [Axis::Y, Axis::Z],
        Axis::Y => [Axis::X, Axis::Z],
        Axis::Z => [Axis::X, Axis::Y],
    }
}

/// The point, in quarters, at a height over the base of a solid that rises in a direction.
pub(crate) fn point_above(direction: Face, [u, v]: [u8; 2], height: u8) -> IVec3 {
    let [along_u, along_v] = across(direction.axis()).map(|axis| IVec3::AXES[axis.index()]);
    let base = (-direction.normal()).max(IVec3::ZERO) * QUARTERS;
    base + along_u * i32::from(u) + along_v * i32::from(v) + direction.normal() * i32::from(height)
}

impl Fold {
    /// The fold that rises towards a face, with these heights at corners A, B, C and D.
    ///
    /// # Errors
    /// When a height is over 4.
    pub fn new(direction: Face, heights: [u8; 4], crease: Crease) -> Result<Self, ShapeError> {
        match heights.into_iter().max() {
            Some(height @ 5..) => Err(ShapeError::TooHigh(height)),
            _ => Ok(Self { direction, heights, crease }),
        }
    }

    /// All 7,500 combinations of a direction, four heights and a crease.
    pub fn all() -> impl Iterator<Item = Self> {
        Face::ALL.into_iter().flat_map(Self::rising_towards)
    }

    pub(crate) fn rising_towards(direction: Face) -> impl Iterator<Item = Self> {
        (0..Self::PER_DIRECTION).map(move |number| Self::numbered(direction, number))
    }

    const PER_DIRECTION: u16 = 2 * 5u16.pow(4);

    const fn numbered(direction: Face, number: u16) -> Self {
        let heights = [number / 250, number / 50 % 5, number / 10 % 5, number / 2 % 5];
        let heights = [heights[0] as u8, heights[1] as u8, heights[2] as u8, heights[3] as u8];
        Self { direction, heights, crease: if number.is_multiple_of(2) { Crease::Ac } else { Crease::Bd } }
    }

    /// The face that it rises towards. It stands on the opposite one.
    pub const fn direction(self) -> Face {
        self.direction
    }

    /// The heights at corners A, B, C and D, in quarters.
    pub const fn heights(self) -> [u8; 4] {
        self.heights
    }

    /// The diagonal that it bends along.
    pub const fn crease(self) -> Crease {
        self.crease
    }

    /// The surface's corners A, B, C and D, in quarters from the cell's lowest corner.
    pub fn corners(self) -> [IVec3; 4] {
        [0, 1, 2, 3].map(|at| point_above(self.direction, CORNERS[at].map(|side| 4 * side), self.heights[at]))
    }

    /// The canonical solid that it describes.
    pub fn solid(self) -> Solid {
        match self.table_shape() {
            Some(shape) => Solid::from_canonical(shape.id()),
            None if self.is_planar() => Solid::from_canonical(Self { crease: Crease::Ac, ..self }.id()),
            None => Solid::from_canonical(self.id()),
        }
    }

    /// Its ID. The code of its own axis is 30 or 31, for the crease. The other two codes hold where the surface
    /// meets each edge, so that toggling the invert bit gives the rest of the cell.
    pub(crate) fn id(self) -> u16 {
        let is_positive = self.direction.is_positive();
        let [a, b, c, d] =
            self.heights.map(|height| u16::from(if is_positive { height } else { 4 - height }));
        let [u, v] = across(self.direction.axis()).map(|axis| 5 * axis.index());
        let crease = (30 + self.crease as u16) << (5 * self.direction.axis().index());
        crease | (5 * a + b) << u | (5 * c + d) << v | u16::from(!is_positive) << 15
    }

    pub(crate) const fn from_id(id: u16) -> Option<Self> {
        let codes = (id as u8 & 31, (id >> 5) as u8 & 31, (id >> 10) as u8 & 31);
        let (axis, crease, first, second) = match codes {
            (crease @ 30.., first @ ..25, second @ ..25) => (Axis::X, crease, first, second),
            (first @ ..25, crease @ 30.., second @ ..25) => (Axis::Y, crease, first, second),
            (first @ ..25, second @ ..25, crease @ 30..) => (Axis::Z, crease, first, second),
            _ => return None,
        };
        let fold = Self {
            direction: axis.faces()[1],
            heights: [first / 5, first % 5, second / 5, second % 5],
            crease: if crease == 30 { Crease::Ac } else { Crease::Bd },
        };
        Some(if id >> 15 == 1 { fold.inverted() } else { fold })
    }

    const fn inverted(self) -> Self {
        let [a, b, c, d] = self.heights;
        Self { direction: self.direction.opposite(), heights: [4 - a, 4 - b, 4 - c, 4 - d], ..self }
    }

    /// The corners at the ends of the crease, and then the other two.
    const fn diagonals(self) -> [[usize; 2]; 2] {
        match self.crease {
            Crease::Ac => [[0, 2], [1, 3]],
            Crease::Bd => [[1, 3], [2, 0]],
        }
    }

    /// Positive where the crease is a ridge, and negative where it is a valley.
    fn bend(self) -> i32 {
        let [on, off] = self.diagonals().map(|[first, second]| self.heights[first] + self.heights[second]);
        i32::from(on) - i32::from(off)
    }

    fn is_planar(self) -> bool {
        self.bend() == 0
    }

    /// The table has the folds that are level along u or v, and those that are one corner's tetrahedron or the
    /// cell less one. The result is canonical.
    const fn table_shape(self) -> Option<Shape> {
        let [a, b, c, d] = self.heights;
        let [u, v] = across(self.direction.axis());
        if a == d && b == c {
            return Some(ramp(self.direction, u, a, b));
        } else if a == b && d == c {
            return Some(ramp(self.direction, v, a, d));
        }
        match (self.tetrahedron(), self.inverted().tetrahedron()) {
            (None, Some(rest)) => Some(rest.inverted()),
            (own, _) => own,
        }
    }

    const fn tetrahedron(self) -> Option<Shape> {
        let [[first, second], [third, fourth]] = self.diagonals();
        let tip = match [self.heights[first], self.heights[second], self.heights[third], self.heights[fourth]]
        {
            [0, 0, _, 0] => third,
            [0, 0, 0, _] => fourth,
            _ => return None,
        };
        let [u, v] = across(self.direction.axis());
        let rise = Extent::of(0, self.heights[tip], !self.direction.is_positive());
        let shape = Shape::CUBE.with_extent(u, Extent::of(0, 4, CORNERS[tip][0] == 1));
        Some(
            shape
                .with_extent(v, Extent::of(0, 4, CORNERS[tip][1] == 1))
                .with_extent(self.direction.axis(), rise),
        )
    }

    /// The ramp or corner of the table whose surface is nearest, by least squares. It is never air or the cube.
    pub(crate) const fn nearest_shape(self) -> Shape {
        let (mut best, mut least, mut number) = (Shape::SLAB, i32::MAX, 0);
        while number < Self::PER_DIRECTION {
            let other = Self::numbered(self.direction, number);
            if let Some(shape) = other.table_shape()
                && shape.id() != Shape::AIR.id()
                && shape.id() != Shape::CUBE.id()
                && self.squared_gap(other) < least
            {
                (best, least) = (shape, self.squared_gap(other));
            }
            number += 1;
        }
        best
    }

    const fn squared_gap(self, other: Self) -> i32 {
        let (mut sum, mut sample) = (0, 0);
        while sample < 16 {
            let [u, v] = [2 * (sample % 4) + 1, 2 * (sample / 4) + 1];
            sum += (self.height_at(u, v) - other.height_at(u, v)).pow(2);
            sample += 1;
        }
        sum
    }

    /// In 32nds of a block, at a u and v in eighths.
    const fn height_at(self, u: i32, v: i32) -> i32 {
        let [a, b, c, d] = self.heights;
        let [a, b, c, d] = [a as i32, b as i32, c as i32, d as i32];
        match self.crease {
            Crease::Ac if u >= v => 8 * a + (b - a) * u + (c - b) * v,
            Crease::Ac => 8 * a + (c - d) * u + (d - a) * v,
            Crease::Bd if u + v <= 8 => 8 * a + (b - a) * u + (d - a) * v,
            Crease::Bd => 8 * c + (d - c) * (8 - u) + (b - c) * (8 - v),
        }
    }

    /// In 384ths of a block: two triangular prisms.
    pub(crate) fn volume(self) -> u16 {
        let [on, off] = self.diagonals().map(|[first, second]| self.heights[first] + self.heights[second]);
        16 * u16::from(2 * on + off)
    }

    /// For a fold that is not in the table. Each side is that of the ramp between the two corners on it.
    pub(crate) fn section(self, face: Face, of_shape: impl Fn(Shape, Face) -> Section) -> Section {
        let ([a, b, c, d], [u, v]) = (self.heights, across(self.direction.axis()));
        let ramp = match (face.axis(), face.is_positive()) {
            (axis, false) if axis == v => ramp(self.direction, u, a, b),
            (axis, true) if axis == v => ramp(self.direction, u, d, c),
            (axis, false) if axis == u => ramp(self.direction, v, a, d),
            (axis, true) if axis == u => ramp(self.direction, v, b, c),
            _ => return if face == self.direction { Section::EMPTY } else { Section::FULL },
        };
        of_shape(ramp, face)
    }

    fn triangles(self) -> [[IVec3; 3]; 2] {
        let (corners, [[first, second], off]) = (self.corners(), self.diagonals());
        off.map(|third| [first, third, second].map(|corner| corners[corner]))
    }

    /// Under a ridge, the solid is below both triangles' planes. Over a valley, the rest is above both.
    pub(crate) fn core(self) -> Core {
        let is_inverted = self.bend() < 0;
        let outwards = self.direction.normal() * if is_inverted { -1 } else { 1 };
        let triangles = self.triangles().into_iter().take(if self.is_planar() { 1 } else { 2 });
        Core {
            cuts: Some(ArrayVec::from_iter(triangles.map(|at| Plane::spanning(at, outwards)))),
            is_inverted,
        }
    }

    pub(crate) fn inner_polygons(self) -> PolygonList {
        let mut surface = PolygonList::default();
        if self.is_planar() {
            surface.add(self.corners(), self.direction.normal());
        } else {
            self.triangles().into_iter().for_each(|corners| surface.add(corners, self.direction.normal()));
        }
        surface
    }

    /// The two tetrahedra that are left of the cell, if the crease runs along its top and parts them.
    pub(crate) fn split_rest(self) -> Option<[Solid; 2]> {
        let (rest, [on, off]) = (self.inverted(), self.diagonals());
        let is_split = on.map(|at| rest.heights[at]) == [0; 2] && off.iter().all(|&at| rest.heights[at] > 0);
        let only = |tip: usize| [0, 1, 2, 3].map(|at| if at == tip { rest.heights[at] } else { 0 });
        is_split.then(|| off.map(|tip| Self { heights: only(tip), ..rest }.solid()))
    }

    pub(crate) fn transformed(self, symmetry: Symmetry) -> Self {
        let direction = symmetry.face(self.direction);
        let [u, v] = across(direction.axis());
        let places = self.corners().map(|corner| {
            let turned = symmetry.apply(corner - 2);
            [[0, 3], [1, 2]][usize::from(turned[u.index()] > 0)][usize::from(turned[v.index()] > 0)]
        });
        let mut heights = [0; 4];
        places.into_iter().zip(self.heights).for_each(|(place, height): (usize, u8)| heights[place] = height);
        let crease = if places[self.diagonals()[0][0]].is_multiple_of(2) { Crease::Ac } else { Crease::Bd };
        Self { direction, heights, crease }
    }
}

/// The canonical shape that goes from one height to another along an axis.
const fn ramp(direction: Face, along: Axis, from: u8, to: u8) -> Shape {
    let rise = Extent::of(if from < to { from } else { to }, from.abs_diff(to), !direction.is_positive());
    match (from, to) {
        (0, 0) => Shape::AIR,
        (4, 4) => Shape::CUBE,
        _ if from == to => Shape::CUBE.with_extent(direction.axis(), rise),
        _ => Shape::CUBE.with_extent(direction.axis(), rise).with_extent(along, Extent::of(0, 4, from < to)),
    }
}

impl From<Fold> for Solid {
    fn from(fold: Fold) -> Self {
        fold.solid()
    }
}
