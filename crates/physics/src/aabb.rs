use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Material, Region};

use crate::CONTACT_EPSILON;
use crate::hull::hulls;

/// A box with its edges along the axes, in blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub(crate) centre: DVec3,
    pub(crate) half: DVec3,
}

impl Aabb {
    /// The box between two opposite corners, in either order.
    pub fn new(a: impl Into<DVec3>, b: impl Into<DVec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { centre: (a + b) / 2.0, half: (a - b).abs() / 2.0 }
    }

    /// A box with a square base whose middle is at `feet`.
    pub fn standing(feet: impl Into<DVec3>, width: f64, height: f64) -> Self {
        let half = DVec3::new(width, height, width).abs() / 2.0;
        Self { centre: feet.into() + DVec3::Y * half, half }
    }

    /// The lowest corner.
    pub fn min(self) -> DVec3 {
        self.centre - self.half
    }

    /// The highest corner.
    pub fn max(self) -> DVec3 {
        self.centre + self.half
    }

    /// The box a step away.
    #[must_use]
    pub fn moved(self, step: DVec3) -> Self {
        Self { centre: self.centre + step, ..self }
    }

    /// Whether the solid parts of a block would overlap the box if it were in a cell. Touching is not
    /// overlapping, and a prop does not count.
    pub fn overlaps_block(self, cell: impl Into<CellPos>, block: Block) -> bool {
        let local = self.moved(-cell.into().corner());
        hulls(block.solid_where(Material::is_solid)).iter().any(|hull| hull.overlaps(local))
    }

    pub(crate) fn grown(self, margin: DVec3) -> Self {
        Self { half: self.half + margin, ..self }
    }

    /// The cells that the box reaches into, when it is measured from the corner of `origin`.
    pub(crate) fn cells(self, origin: CellPos) -> Region {
        let cell = |point: DVec3| origin + point.floor().as_ivec3();
        Region::new(cell(self.min() + CONTACT_EPSILON / 2.0), cell(self.max() - CONTACT_EPSILON / 2.0))
    }
}
