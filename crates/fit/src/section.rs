//! Fits one of the table's sections to an outline that may have a corner within the cell.

use std::sync::LazyLock;

use glam::{DVec2, Vec3Swizzles};
use tetravox_shape::{Axis, Face, Section};

use crate::chord::{chord, sample_perimeter};

/// A straight cut is kept unless it misplaces more of the 64 inner samples than this.
const MOST_MISPLACED: u32 = 6;
/// A quarter of the perimeter counts as this many inner samples, since a wall between neighbours shows more.
const PERIMETER_WEIGHT: u32 = 5;

#[derive(Clone, Copy)]
struct Samples {
    perimeter: u16,
    inner: u64,
}

static SECTIONS: LazyLock<Vec<(Section, Samples)>> = LazyLock::new(|| {
    let sampled = |section: Section| Samples::of(|point| section.prism().contains(point.extend(0.5)));
    Section::all().map(|section| (section, sampled(section))).collect()
});

impl Samples {
    fn of(inside: impl Fn(DVec2) -> bool) -> Self {
        // Stretched unequally, so that none lies on a diagonal.
        let point = |bit: u32| {
            (DVec2::new(f64::from(bit % 8), f64::from(bit / 8)) - 3.5) / DVec2::new(8.0, 8.01) + 0.5
        };
        Self {
            perimeter: sample_perimeter(|point| inside(inset(point))),
            inner: (0..64).fold(0, |bits, bit| bits | u64::from(inside(point(bit))) << bit),
        }
    }

    fn misfit(self, other: Self) -> u32 {
        PERIMETER_WEIGHT * (self.perimeter ^ other.perimeter).count_ones()
            + (self.inner ^ other.inner).count_ones()
    }
}

/// An outline that lies on a cell's border belongs to one side only.
fn inset(point: DVec2) -> DVec2 {
    (point - 0.5) * 0.9995 + 0.5
}

/// The section nearest to an outline. `inside` is asked about points of the unit square.
pub fn section(inside: impl Fn(DVec2) -> bool) -> Section {
    let (wanted, straight) = (Samples::of(&inside), chord(Axis::Z, |point| inside(inset(point.xy()))));
    let straight = straight.section(Face::PosZ);
    let misfit = |&(section, samples): &(Section, Samples)| {
        (samples.misfit(wanted) + if section == straight { 0 } else { MOST_MISPLACED }, section != straight)
    };
    SECTIONS.iter().min_by_key(|entry| misfit(entry)).map_or(straight, |&(section, _)| section)
}
