//! The surface of a shape.

use arrayvec::ArrayVec;
use glam::{DVec3, IVec3};

use crate::convex::lowest_terms;
use crate::{Axis, Extent, Face, QUARTERS, Section, Shape, Solid};

/// A convex quad or triangle on the quarter grid, anticlockwise when seen from outside the solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Polygon {
    /// A triangle repeats its last vertex.
    corners: [[u8; 3]; 4],
}

impl Polygon {
    /// Three or four vertices, in quarters.
    pub fn vertices(self) -> impl ExactSizeIterator<Item = IVec3> + Clone {
        let count = if self.corners[2] == self.corners[3] { 3 } else { 4 };
        self.corners().into_iter().take(count)
    }

    /// The outward normal of unit length.
    pub fn normal(self) -> DVec3 {
        self.doubled_area().as_dvec3().normalize()
    }

    /// The area in square blocks.
    pub fn area(self) -> f64 {
        self.doubled_area().as_dvec3().length() / f64::from(2 * QUARTERS * QUARTERS)
    }

    /// The cell face that the polygon lies on, or `None` for one inside the cell.
    pub fn face(self) -> Option<Face> {
        Face::ALL
            .into_iter()
            .find(|&face| self.corners().iter().all(|corner| corner[face.axis().index()] == face_level(face)))
    }

    fn doubled_area(self) -> IVec3 {
        let [a, b, c, d] = self.corners();
        (c - a).cross(d - b)
    }
}

/// Engine-internal methods of [`Polygon`].
#[easy_ext::ext(PolygonExt)]
#[doc(hidden)]
pub impl Polygon {
    /// The vertices as a quad, in quarters: a triangle repeats its last one.
    #[inline]
    fn corners(self) -> [IVec3; 4] {
        self.corners.map(|corner| IVec3::from_array(corner.map(i32::from)))
    }

    /// The outward normal as the smallest integer vector.
    fn direction(self) -> IVec3 {
        lowest_terms(self.doubled_area())
    }

    /// The same polygon seen from its other side.
    fn reversed(self) -> Self {
        let [a, b, c, d] = self.corners;
        Self { corners: if c == d { [a, c, b, b] } else { [a, d, c, b] } }
    }
}

fn face_level(face: Face) -> i32 {
    if face.is_positive() { QUARTERS } else { 0 }
}

/// Collects convex rings of up to five points as quads and triangles.
#[derive(Default)]
pub(crate) struct PolygonList(ArrayVec<Polygon, 8>);

impl PolygonList {
    pub(crate) fn into_polygons(self) -> impl Iterator<Item = Polygon> {
        self.0.into_iter()
    }

    pub(crate) fn add(&mut self, points: impl IntoIterator<Item = IVec3>, outward: IVec3) {
        let mut ring: ArrayVec<[u8; 3], 5> = ArrayVec::new();
        for point in points.into_iter().map(|point| point.to_array().map(|quarters| quarters as u8)) {
            if !ring.contains(&point) {
                ring.push(point);
            }
        }
        let mut keep = |corners| {
            let polygon = Polygon { corners };
            match polygon.doubled_area().dot(outward) {
                0 => {}
                1.. => self.0.push(polygon),
                _ => self.0.push(polygon.reversed()),
            }
        };
        match *ring {
            [a, b, c] => keep([a, b, c, c]),
            [a, b, c, d] => keep([a, b, c, d]),
            [a, b, c, d, e] => {
                keep([a, b, c, d]);
                keep([a, d, e, e]);
            }
            _ => {}
        }
    }
}

/// The outline of two extents, as distances from the corner that they start at.
fn outline([u, v]: [Extent; 2]) -> [[u8; 2]; 5] {
    let (bevel_u, bevel_v) =
        if u.scale() > 0 && v.scale() > 0 { (u.extrude(), v.extrude()) } else { (u.reach(), v.reach()) };
    [[0, 0], [u.reach(), 0], [u.reach(), bevel_v], [bevel_u, v.reach()], [0, v.reach()]]
}

impl Section {
    /// The section as at most three outward-facing polygons on a face of the cell.
    pub fn polygons(self, face: Face) -> impl Iterator<Item = Polygon> {
        let [u, v, _] = self.prism().extents();
        let place = |[a, b]: [u8; 2]| face.axis().point(face_level(face), [u.coordinate(a), v.coordinate(b)]);
        let mut surface = PolygonList::default();
        let core = outline([u, v]);
        if self.prism().is_inverted() {
            let (far_u, far_v) = (u.reach(), v.reach());
            surface.add([[far_u, 0], [4, 0], [4, 4], [far_u, 4]].map(place), face.normal());
            surface.add([[0, far_v], [far_u, far_v], [far_u, 4], [0, 4]].map(place), face.normal());
            surface.add([core[2], [far_u, far_v], core[3]].map(place), face.normal());
        } else {
            surface.add(core.map(place), face.normal());
        }
        surface.0.into_iter()
    }
}

impl Shape {
    /// The whole surface of the solid: at most 19 polygons.
    pub fn polygons(self) -> impl Iterator<Item = Polygon> {
        Solid::from(self).polygons()
    }

    /// The part of the surface that lies inside the cell, between the solid and the rest.
    pub(crate) fn inner_polygons(self) -> PolygonList {
        let shape = self.canonical();
        let mut surface = PolygonList::default();
        if shape != Self::AIR {
            let extents = shape.extents();
            let signs = IVec3::from_array(extents.map(Extent::sign));
            let outward = if shape.is_inverted() { -signs } else { signs };
            let mut tips = [IVec3::ZERO; 3];
            for axis in Axis::ALL {
                let along = shape.extent(axis);
                let across @ [u, v] = axis.others().map(|other| shape.extent(other));
                let place = |depth: u8, [a, b]: [u8; 2]| {
                    axis.point(along.coordinate(depth), [u.coordinate(a), v.coordinate(b)])
                };
                tips[axis.index()] = place(along.reach(), [u.extrude(), v.extrude()]);
                if along.reach() < 4 {
                    let end = if along.scale() == 0 { across } else { across.map(Extent::extrusion) };
                    let ring = outline(end).map(|point| place(along.reach(), point));
                    surface.add(ring, axis.point(1, [0, 0]) * outward);
                }
                let [_, _, from, to, _] = outline(across);
                let length = along.extrude();
                surface.add([place(0, from), place(length, from), place(length, to), place(0, to)], outward);
            }
            if extents.iter().all(|extent| extent.scale() > 0) {
                surface.add(tips, outward);
            }
        }
        surface
    }
}
