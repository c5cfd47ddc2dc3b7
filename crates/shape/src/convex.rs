//! Shapes as intersections of half-spaces.

use arrayvec::ArrayVec;
use glam::{DVec3, IVec3};

use crate::{Axis, Extent, Face, QUARTERS, Shape};

/// The half-space `normal · p ≤ offset`, with `p` in quarters. Always in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plane {
    normal: IVec3,
    offset: i32,
}

impl Plane {
    fn through(point: IVec3, normal: IVec3) -> Self {
        let normal = lowest_terms(normal);
        Self { normal, offset: normal.dot(point) }
    }

    /// The plane of a triangle, with its normal on the side that a direction points to.
    pub(crate) fn spanning([a, b, c]: [IVec3; 3], outwards: IVec3) -> Self {
        let normal = (b - a).cross(c - a);
        Self::through(a, normal * normal.dot(outwards).signum())
    }

    /// The outward normal, not of unit length.
    pub fn normal(self) -> IVec3 {
        self.normal
    }

    /// The value of `normal · p` on the plane.
    pub fn offset(self) -> i32 {
        self.offset
    }

    /// Negative inside and positive outside, for a point in blocks.
    pub(crate) fn side(self, point: DVec3) -> f64 {
        self.normal.as_dvec3().dot(point) - f64::from(self.offset) / f64::from(QUARTERS)
    }

    pub(crate) fn opposite(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

pub(crate) fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

pub(crate) fn lowest_terms(vector: IVec3) -> IVec3 {
    vector / gcd(gcd(vector.x, vector.y), vector.z).max(1)
}

/// A convex part of a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexPiece {
    cuts: ArrayVec<Plane, 7>,
}

impl ConvexPiece {
    /// The half-spaces whose intersection is the piece: the cell's six, then its own cuts.
    pub fn planes(&self) -> impl Iterator<Item = Plane> + '_ {
        let wall = |face: Face| Plane::through(face.normal().max(IVec3::ZERO) * QUARTERS, face.normal());
        Face::ALL.into_iter().map(wall).chain(self.cuts.iter().copied())
    }

    /// The piece's corners, in blocks.
    pub fn vertices(&self) -> Vec<DVec3> {
        let planes: Vec<Plane> = self.planes().collect();
        let mut vertices = Vec::new();
        for (i, a) in planes.iter().enumerate() {
            for (j, b) in planes[..i].iter().enumerate() {
                for c in &planes[..j] {
                    let determinant = a.normal.dot(b.normal.cross(c.normal));
                    let scaled = b.normal.cross(c.normal) * a.offset
                        + c.normal.cross(a.normal) * b.offset
                        + a.normal.cross(b.normal) * c.offset;
                    let (scaled, weight) = (scaled * determinant.signum(), determinant.abs());
                    if weight > 0 && planes.iter().all(|p| p.normal.dot(scaled) <= p.offset * weight) {
                        let vertex = scaled.as_dvec3() / f64::from(weight * QUARTERS);
                        if !vertices.contains(&vertex) {
                            vertices.push(vertex);
                        }
                    }
                }
            }
        }
        vertices
    }
}

/// Every solid is a convex part of its cell, or the rest of the cell.
pub(crate) struct Core {
    /// The planes that cut the convex part out of the cell, or `None` if it has no volume.
    pub cuts: Option<ArrayVec<Plane, 7>>,
    pub is_inverted: bool,
}

impl Core {
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        let in_cell = point.cmpge(DVec3::ZERO).all() && point.cmple(DVec3::ONE).all();
        let in_core = self.cuts.as_ref().is_some_and(|cuts| cuts.iter().all(|cut| cut.side(point) <= 0.0));
        in_cell && in_core != self.is_inverted
    }

    /// For the core of a canonical solid.
    pub(crate) fn pieces(self) -> Vec<ConvexPiece> {
        match self.cuts {
            None => Vec::new(),
            Some(cuts) if !self.is_inverted => vec![ConvexPiece { cuts }],
            Some(cuts) => {
                let beyond = |cut: &Plane| ConvexPiece { cuts: [cut.opposite()].into_iter().collect() };
                cuts.iter().map(beyond).collect()
            }
        }
    }
}

impl Shape {
    /// Convex pieces whose union is the solid: none for air, one for a convex shape, and up to seven
    /// that overlap for an inverted one.
    pub fn pieces(self) -> Vec<ConvexPiece> {
        self.canonical().core().pieces()
    }

    #[inline]
    pub(crate) fn core(self) -> Core {
        Core { cuts: self.planes(), is_inverted: self.is_inverted() }
    }

    /// The planes that cut the uninverted solid out of its cell, or `None` if it has no volume. None is
    /// redundant: each holds a face of the solid.
    pub(crate) fn planes(self) -> Option<ArrayVec<Plane, 7>> {
        let extents = Extent::normalized(self.extents())?;
        let along = |axis: Axis| extents[axis.index()];
        // The corner of the solid that lies farthest along an axis.
        let tip = |axis: Axis| {
            let across = axis.others().map(|other| along(other).coordinate(along(other).extrude()));
            axis.point(along(axis).coordinate(along(axis).reach()), across)
        };
        let signs = IVec3::from_array(extents.map(Extent::sign));
        let scales = IVec3::from_array(extents.map(|extent| extent.scale().into()));

        let mut planes = ArrayVec::new();
        for axis in Axis::ALL {
            let [u, v] = axis.others();
            let flat_end = along(axis).scale() == 0 || along(u).extrude() * along(v).extrude() > 0;
            if along(axis).reach() < 4 && flat_end {
                planes.push(Plane::through(tip(axis), axis.point(1, [0, 0]) * signs));
            }
            if along(u).scale() * along(v).scale() * along(axis).extrude() > 0 {
                let slant = axis.point(0, [scales[v.index()], scales[u.index()]]);
                planes.push(Plane::through(tip(u), slant * signs));
            }
        }
        if scales.min_element() > 0 {
            planes.push(Plane::through(tip(Axis::X), scales.element_product() / scales * signs));
        }
        Some(planes)
    }
}
