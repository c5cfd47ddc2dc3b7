//! The pieces of a hip that is steeper than 1:1. Each is the intersection of two of the table's ramps, and the
//! rest of its cell is a piece of a valley.

use arrayvec::ArrayVec;
use glam::IVec3;

use crate::convex::{Core, Plane};
use crate::fold::{CORNERS, across, point_above};
use crate::polygon::PolygonList;
use crate::{Crease, Extent, Face, Fold, Section, Shape, Solid};

/// A frustum in one corner of the cell: a square of `extrude + scale` at its base, and of `extrude` at its top.
#[derive(Clone, Copy)]
pub(crate) struct SteepHip {
    pub direction: Face,
    /// Both ramps' extent towards their eaves. It is not flipped, and has a scale.
    pub taper: Extent,
    /// An index into [`CORNERS`].
    pub corner: usize,
    pub is_inverted: bool,
}

impl SteepHip {
    /// The axes across it have the code 30, or 31 if flipped. Its own has the taper's, flipped if it hangs. So
    /// the symmetries act on its ID as on a shape's.
    pub(crate) fn id(self) -> u16 {
        let taper = u16::from(self.taper.code()) + u16::from(!self.direction.is_positive());
        let sides = across(self.direction.axis()).into_iter().zip(CORNERS[self.corner]);
        let sides = sides.map(|(axis, side)| (30 + u16::from(side)) << (5 * axis.index()));
        sides.sum::<u16>() | taper << (5 * self.direction.axis().index()) | u16::from(self.is_inverted) << 15
    }

    pub(crate) const fn from_id(id: u16) -> Option<Self> {
        let (axis, own, u, v) = match (id & 31, (id >> 5) & 31, (id >> 10) & 31) {
            (own @ ..30, u @ 30.., v @ 30..) => (0, own, u, v),
            (u @ 30.., own @ ..30, v @ 30..) => (1, own, u, v),
            (u @ 30.., v @ 30.., own @ ..30) => (2, own, u, v),
            _ => return None,
        };
        let hip = Self {
            direction: Face::ALL[2 * axis + 1 - own as usize % 2],
            taper: Extent::ALL[own as usize & !1],
            corner: [[0, 3], [1, 2]][u as usize % 2][v as usize % 2],
            is_inverted: id >> 15 == 1,
        };
        if hip.taper.scale() > 0 { Some(hip) } else { None }
    }

    /// At 1:1 it is a fold.
    pub(crate) fn solid(self) -> Solid {
        let heights = [0, 1, 2, 3].map(|at| if at == self.corner { 4 } else { 0 });
        let crease = if self.corner.is_multiple_of(2) { Crease::Ac } else { Crease::Bd };
        match Fold::new(self.direction, heights, crease) {
            Ok(fold) if self.taper.scale() == 4 => Solid::from_canonical(fold.id() ^ self.id() & 1 << 15),
            _ => Solid::from_canonical(self.id()),
        }
    }

    /// The shape with the same two slopes, whose hip is cut off by a facet.
    pub(crate) const fn nearest_shape(self) -> Shape {
        let ([u, v], [flips_u, flips_v]) = (across(self.direction.axis()), CORNERS[self.corner]);
        let (extrude, scale) = (self.taper.extrude(), self.taper.scale());
        Shape::CUBE
            .with_extent(self.direction.axis(), Extent::of(0, 4, !self.direction.is_positive()))
            .with_extent(u, Extent::of(extrude, scale, flips_u == 1))
            .with_extent(v, Extent::of(extrude, scale, flips_v == 1))
            .inverted_if(self.is_inverted)
    }

    /// In 384ths of a block.
    pub(crate) fn volume(self) -> u16 {
        let [top, base] = [self.taper.extrude(), self.taper.reach()].map(u16::from);
        let frustum = 8 * (top * top + top * base + base * base);
        if self.is_inverted { 384 - frustum } else { frustum }
    }

    /// Only its base differs from that of the [nearest shape](Self::nearest_shape).
    pub(crate) fn section(self, face: Face, of_shape: impl Fn(Shape, Face) -> Section) -> Section {
        let (nearest, axis) = (self.nearest_shape(), self.direction.axis());
        if face != self.direction.opposite() {
            return of_shape(nearest, face);
        }
        let square = across(axis).into_iter().fold(nearest.with_extent(axis, Extent::FULL), |shape, side| {
            shape.with_extent(side, Extent::of(self.taper.reach(), 0, shape.extent(side).is_flipped()))
        });
        of_shape(square, face)
    }

    /// The two sloping quads, each with a direction that points out of the frustum.
    fn slopes(self) -> [([IVec3; 4], IVec3); 2] {
        let (top, base) = (self.taper.extrude(), self.taper.reach());
        let point = |from_corner: [u8; 2], height| {
            let place = [0, 1].map(|at| from_corner[at].abs_diff(4 * CORNERS[self.corner][at]));
            point_above(self.direction, place, height)
        };
        let (foot, head) = (point([base; 2], 0), point([top; 2], 4));
        let quads = [[[base, 0], [top, 0]], [[0, base], [0, top]]];
        quads.map(|[low, high]| ([point(low, 0), foot, head, point(high, 4)], self.direction.normal()))
    }

    pub(crate) fn core(self) -> Core {
        let cuts = self.slopes().map(|([a, b, c, _], outwards)| Plane::spanning([a, b, c], outwards));
        Core { cuts: Some(ArrayVec::from_iter(cuts)), is_inverted: self.is_inverted }
    }

    pub(crate) fn inner_polygons(self) -> PolygonList {
        let mut surface = PolygonList::default();
        for (corners, outwards) in self.slopes() {
            surface.add(corners, if self.is_inverted { -outwards } else { outwards });
        }
        surface
    }
}
