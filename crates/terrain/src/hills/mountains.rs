//! Mountains, as heaps of pyramids.

use glam::{DVec2, IVec2};

use super::arithmetic::plots;
use super::fields::Geography;
use super::home::{self, Home};
use super::pyramid::Pyramid;
use crate::random::{Dice, Lattice};

/// The distance between the sites where a mountain may stand.
const SPACING: i32 = 64;
/// No summit is higher.
pub(super) const HIGHEST: f64 = 104.0;
const LOWEST: f64 = 26.0;
/// The height of the mountain north of the clearing.
const HOME_HEIGHT: f64 = 78.0;
/// The least that a ridge falls for each block that it runs.
const RIDGE_PITCH: f64 = 0.68;
/// No mountain reaches farther from its summit, down to the deepest sea floor.
const REACH: i32 = 208;
/// Mountains keep this far from the clearing, and from the middle of its lake.
const ELBOW_ROOM: f64 = 15.0;

/// One pyramid of a mountain.
#[derive(Clone, Copy)]
pub(super) struct Peak {
    pub pyramid: Pyramid,
    /// From −1 to 1: moves the borders of rock and snow, so that they follow the ridges.
    pub character: f64,
}

impl Peak {
    fn new(center: DVec2, top: f64, dice: &mut Dice) -> Self {
        Self {
            pyramid: Pyramid::new(center, top, dice.between(0.0, 9.0)),
            character: dice.between(-1.0, 1.0),
        }
    }

    /// Lowers the peak until it keeps out of the clearing and the lake.
    fn spare(&mut self, home: &Home) {
        let pyramid = &mut self.pyramid;
        for away in [home::beyond_clearing(pyramid.center), (pyramid.center - home.lake.center.floor()).abs()]
        {
            pyramid.top = pyramid.top.min(pyramid.fall((away - ELBOW_ROOM).max(DVec2::ZERO)));
        }
    }
}

/// The peaks that may rise above a floor somewhere in a rectangle.
pub(super) fn peaks(geography: &Geography, sites: Lattice, [min, max]: [IVec2; 2], floor: f64) -> Vec<Peak> {
    let near = plots(min - REACH, max + REACH, IVec2::splat(SPACING));
    let (min, max) = (min.as_dvec2(), max.as_dvec2());
    let home = geography.home.mountain.center;
    let mut peaks = Vec::new();
    for site in near {
        let mut dice = sites.dice(site.x, site.y);
        let nudge = DVec2::new(dice.between(0.1, 0.9), dice.between(0.1, 0.9));
        let is_home = (home / f64::from(SPACING)).floor() == site.as_dvec2();
        let center = if is_home { home } else { (site.as_dvec2() + nudge) * f64::from(SPACING) };
        let share = dice.between(0.55, 1.0);
        let reaches = |top: f64| top - RIDGE_PITCH * (center.distance(center.clamp(min, max)) - 3.0) > floor;
        if reaches(HIGHEST) {
            let top = if is_home { HOME_HEIGHT } else { HIGHEST * share * geography.ruggedness(center) };
            if top > LOWEST && reaches(top) {
                raise(center, top, &mut dice, &mut peaks);
            }
        }
    }
    peaks.iter_mut().for_each(|peak| peak.spare(&geography.home));
    let floor = peaks.iter().map(|peak| peak.pyramid.lowest(min, max)).fold(floor, f64::max);
    peaks.retain(|peak| peak.pyramid.highest(min, max) >= floor);
    peaks
}

/// Adds a summit, and ridges of lesser peaks that wander down from it.
fn raise(summit: DVec2, top: f64, dice: &mut Dice, peaks: &mut Vec<Peak>) {
    const HEADINGS: [[f64; 2]; 5] = [[1.0, 0.0], [0.3, 0.95], [-0.8, 0.6], [-0.8, -0.6], [0.3, -0.95]];
    peaks.push(Peak::new(summit, top, dice));
    let turn = DVec2::new(dice.between(-1.0, 1.0), dice.between(0.2, 1.0));
    for heading in HEADINGS {
        let mut heading = turn.rotate(heading.into());
        let (mut center, mut top) = (summit, top);
        while top > 18.0 {
            heading += heading.perp() * dice.between(-0.5, 0.5);
            let run = dice.between(7.0, 17.0);
            center += heading / heading.length() * run;
            top -= run * dice.between(RIDGE_PITCH + 0.04, 1.0);
            peaks.push(Peak::new(center, top, dice));
        }
    }
}
