//! A ramp that runs between two cells at any angle.

use glam::{DVec3, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::{CellPos, Region};

/// The sides' distance counts this many times the top's, which keeps the top flat up to its edges.
const SIDE_WEIGHT: f64 = 4.0;
/// Narrower, it could pass between the corners of cells.
const NARROWEST: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlantedRamp {
    pub foot: CellPos,
    pub head: CellPos,
    pub width: u16,
}

impl SlantedRamp {
    pub(crate) fn region(&self) -> Region {
        let (span, aside) =
            (Region::new(self.foot, self.head), IVec3::new(1, 0, 1) * (i32::from(self.width) / 2 + 1));
        Region::new(span.min() + -aside, span.max() + aside)
    }

    /// About how far inside a point is.
    pub(crate) fn depth(&self, point: DVec3) -> f64 {
        let way = (self.head.center() - self.foot.center()).xz();
        let (length, along) = (way.length() + 1.0, way.normalize_or_zero());
        let from_foot = (point - self.foot.center()).xz();
        let (run, aside) = (from_foot.dot(along) + 0.5, from_foot.perp_dot(along).abs());
        let rise = f64::from(self.head.y) + 1.0 - f64::from(self.foot.y);
        // Below its base it is as on it.
        let top = rise * run / length - (point.y - f64::from(self.foot.y)).max(0.0);
        top.min(SIDE_WEIGHT * (f64::from(self.width).max(NARROWEST) / 2.0 - aside).min(length - run))
    }
}

impl Wire for SlantedRamp {
    fn write(&self, writer: &mut Writer) {
        ((self.foot, self.head), self.width).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Ok(Self { foot: Wire::read(reader)?, head: Wire::read(reader)?, width: Wire::read(reader)? })
    }
}
