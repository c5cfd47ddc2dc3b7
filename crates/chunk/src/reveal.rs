//! Reveals, which let the edge of a road cross a sloping cell.
//!
//! A cell has room for two materials, and on a slope one of them is the air. So a second surface is not stored in
//! the block, but borrowed from the block beneath.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use tetravox_shape::internal::{SectionExt, ShapeExt};
use tetravox_shape::{Axis, Face, QUARTERS, Section, Shape, Symmetry};

use crate::Block;
use crate::clipping::clip;
use crate::props::{PROP_BITS, REVEAL_SHIFT};

impl Block {
    /// The part of its top, as seen from above, that is drawn in the material of the first block beneath that has
    /// no reveal. For most blocks it is empty. It changes nothing but the picture.
    #[inline]
    pub fn reveal(self) -> Section {
        self.reveal_prism().map_or(Section::EMPTY, |prism| prism.section(Face::PosY))
    }

    /// The block with a [reveal](Self::reveal). It changes nothing in air or in a prop.
    #[must_use]
    pub fn with_reveal(self, reveal: Section) -> Self {
        if self.is_air() || self.prop().is_some() {
            return self;
        }
        let prism = reveal.prism().prism_along(Axis::Y).canonical();
        let detail = self.paint().detail >> PROP_BITS << PROP_BITS | u32::from(prism.id()) << REVEAL_SHIFT;
        self.with_detail(detail)
    }

    /// The upright prism over its reveal, which is how that is stored.
    #[inline]
    pub(crate) fn reveal_prism(self) -> Option<Shape> {
        let id = (self.paint().detail >> REVEAL_SHIFT) as u16;
        if id == 0 || self.prop().is_some() { None } else { Shape::from_id(id).ok() }
    }

    /// The block with another's reveal, turned. It is lost if the top does not stay on top.
    #[inline]
    pub(crate) fn with_reveal_of(self, other: Self, turn: Symmetry) -> Self {
        let kept = other.reveal_prism().filter(|_| turn.apply(IVec3::Y) == IVec3::Y);
        kept.map_or(self, |prism| self.with_reveal(prism.transformed(turn).section(Face::PosY)))
    }
}

/// The convex parts of a convex polygon of the unit cell that lie over a section.
pub fn parts_over(section: Section, polygon: &[DVec3]) -> Vec<Vec<DVec3>> {
    let (mut inside, mut outside) =
        (Vec::from_iter(polygon.iter().map(|&point| (point, DVec2::ZERO))), Vec::new());
    for line in section.lines().into_iter().flatten() {
        let beyond = |point: DVec3| {
            point.zx().dot(line.normal().xy().as_dvec2()) - f64::from(line.offset()) / f64::from(QUARTERS)
        };
        outside.push(clip(&inside, |point| -beyond(point)));
        inside = clip(&inside, beyond);
    }
    let rings = if section.prism().is_inverted() { outside } else { vec![inside] };
    rings
        .into_iter()
        .filter(|ring| ring.len() > 2)
        .map(|ring| ring.into_iter().map(|(point, _)| point).collect())
        .collect()
}
