//! Exact subtraction of a section from a polygon, by Sutherland–Hodgman clipping in rational coordinates.

use glam::{DVec3, IVec3};

use crate::convex::gcd;
use crate::internal::SectionExt;
use crate::{Polygon, QUARTERS, Section};

/// A point whose coordinates are fractions of quarters, in lowest terms, so equal points compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExactPoint {
    numerators: IVec3,
    denominator: i32,
}

impl ExactPoint {
    fn new(numerators: IVec3, denominator: i32) -> Self {
        let common = numerators.to_array().into_iter().fold(denominator, gcd);
        Self { numerators: numerators / common, denominator: denominator / common }
    }

    /// The coordinates in quarters, times the [denominator](Self::denominator).
    pub fn numerators(self) -> IVec3 {
        self.numerators
    }

    /// The common denominator of the three coordinates. It is positive.
    pub fn denominator(self) -> i32 {
        self.denominator
    }

    /// The point in blocks.
    pub fn to_blocks(self) -> DVec3 {
        self.numerators.as_dvec3() / f64::from(self.denominator * QUARTERS)
    }
}

type Ring = Vec<ExactPoint>;

/// The part of a convex ring where `normal · p ≤ offset`, if it has area.
fn clip(ring: &[ExactPoint], normal: IVec3, offset: i32) -> Option<Ring> {
    let side = |point: ExactPoint| normal.dot(point.numerators) - offset * point.denominator;
    if ring.iter().all(|&point| side(point) >= 0) {
        return None;
    }
    let mut kept = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        if side(from) <= 0 {
            kept.push(from);
        }
        if side(from).signum() * side(to).signum() < 0 {
            let (from_weight, to_weight) = (side(to).abs(), side(from).abs());
            kept.push(ExactPoint::new(
                from.numerators * from_weight + to.numerators * to_weight,
                from.denominator * from_weight + to.denominator * to_weight,
            ));
        }
    }
    Some(kept)
}

/// Engine-internal methods of [`Polygon`].
#[easy_ext::ext(PolygonCutExt)]
#[doc(hidden)]
pub impl Polygon {
    /// This polygon minus a neighbour's section on the same cell face, as convex rings that do not overlap. A
    /// polygon inside the cell touches no neighbour and stays whole.
    fn minus(self, section: Section) -> Vec<Vec<ExactPoint>> {
        let whole: Ring = self.vertices().map(|vertex| ExactPoint::new(vertex, 1)).collect();
        let (Some(face), Some(lines)) = (self.face(), section.lines()) else {
            return vec![whole];
        };
        let mut outside = Vec::new();
        let mut inside = Some(whole);
        for line in lines {
            let Some(ring) = inside else { break };
            let normal = face.axis().point(0, [line.normal().x, line.normal().y]);
            outside.extend(clip(&ring, -normal, -line.offset()));
            inside = clip(&ring, normal, line.offset());
        }
        if section.prism().is_inverted() { inside.into_iter().collect() } else { outside }
    }
}
