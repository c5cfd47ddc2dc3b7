//! A ramp that runs between two cells at any angle.

use glam::{DVec2, IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::{CellPos, Region};
use tetravox_fit::internal::folded;
use tetravox_shape::{Axis, Section, Solid};

use super::strip::{StripCell, prism_between, strip_cells};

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

    /// The solids in a part of its region. Its top is of folds. Along its upright sides, that is level in each cell.
    pub(crate) fn solids(&self, part: Region) -> impl Iterator<Item = (CellPos, Solid)> {
        let along = (self.head.center() - self.foot.center()).zx().normalize_or_zero();
        let ends = [self.foot.center().zx() - along / 2.0, self.head.center().zx() + along / 2.0];
        let (base, rise) = (f64::from(self.foot.y), f64::from(self.head.y) + 1.0 - f64::from(self.foot.y));
        let top = move |place: DVec2| base + rise * (place - ends[0]).dot(along) / ends[0].distance(ends[1]);
        let under_top =
            |corner: IVec3| top(corner.zx().as_dvec2()).clamp(base, base + rise) - f64::from(corner.y);
        let folds = FxHashMap::from_iter(folded(part, under_top, |_| false));
        let is_in_part = |place: IVec2| part.contains([place.y, part.min().y, place.x]);
        let mut solids = Vec::new();
        for StripCell { place, section, .. } in strip_cells(&ends, self.width.into(), is_in_part) {
            for cell in (part.min().y..=part.max().y).map(|y| CellPos::new(place.y, y, place.x)) {
                let beside =
                    prism_between(section, Axis::Y, 0.0, top(place.as_dvec2() + 0.5) - f64::from(cell.y));
                solids.push((
                    cell,
                    if section == Section::FULL {
                        folds.get(&cell).copied().unwrap_or(Solid::AIR)
                    } else {
                        beside
                    },
                ));
            }
        }
        solids.into_iter()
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
