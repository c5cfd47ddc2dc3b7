//! Mountains, as heaps of pyramids whose faces have exactly the pitches of slopes and corners.

use glam::{DVec2, IVec2};

use super::chance::{Dice, Lattice};
use super::fields::Geography;
use super::home::{self, Home};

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
const REACH: i32 = 192;

/// Mountains keep this far from the clearing, and from the middle of its lake.
const ELBOW_ROOM: f64 = 15.0;

/// A pyramid with eight faces. All its measures are whole, so that its faces are fitted exactly.
#[derive(Clone, Copy)]
pub(super) struct Peak {
    center: DVec2,
    top: f64,
    /// Half the width of the four faces that look along the axes.
    bevel: f64,
    /// From −1 to 1: moves the borders of rock and snow, so that they follow the ridges.
    pub character: f64,
}

impl Peak {
    fn new(center: DVec2, top: f64, dice: &mut Dice) -> Self {
        let bevel = dice.between(0.0, 9.0).floor();
        Self { center: center.floor(), top: top.floor(), bevel, character: dice.between(-1.0, 1.0) }
    }

    /// Lowers the peak until it keeps out of the clearing and the lake.
    fn spare(&mut self, home: &Home) {
        for away in [home::beyond_clearing(self.center), (self.center - home.lake.center.floor()).abs()] {
            self.top = self.top.min(self.fall((away - ELBOW_ROOM).max(DVec2::ZERO)));
        }
    }

    fn fall(&self, away: DVec2) -> f64 {
        away.max_element().max(away.element_sum() - self.bevel)
    }

    #[inline]
    pub(super) fn height(&self, point: DVec2) -> f64 {
        self.top - self.fall((point - self.center).abs())
    }

    /// The least and the greatest height within a rectangle.
    fn bounds(&self, min: DVec2, max: DVec2) -> [f64; 2] {
        let farthest = (min - self.center).abs().max((max - self.center).abs());
        [self.top - self.fall(farthest), self.height(self.center.clamp(min, max))]
    }
}

/// The peaks that may rise above a floor somewhere in a rectangle.
pub(super) fn peaks(geography: &Geography, sites: Lattice, [min, max]: [IVec2; 2], floor: f64) -> Vec<Peak> {
    let [first, last] = [min - REACH, max + REACH].map(|point| point.div_euclid(IVec2::splat(SPACING)));
    let (min, max) = (min.as_dvec2(), max.as_dvec2());
    let home = geography.home.mountain.center;
    let mut peaks = Vec::new();
    for site in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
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
    let floor = peaks.iter().map(|peak| peak.bounds(min, max)[0]).fold(floor, f64::max);
    peaks.retain(|peak| peak.bounds(min, max)[1] >= floor);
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
