//! The height and the nature of the land at any point of a rectangle.

use glam::{DVec2, IVec2};

use super::chance::{Dice, Lattice};
use super::fields::{ARID, Field, Fields, Geography};
use super::mountains::{self, Peak};

/// Fields are read this many blocks apart, and blended in between.
const STEP: i32 = 4;

/// The width and height of the heap at a cliff's foot.
pub(super) const SCREE: f64 = 3.0;

/// All that a seed decides.
#[derive(Clone, Debug)]
pub(super) struct Land {
    geography: Geography,
    mountain_sites: Lattice,
    pub plant_sites: Lattice,
}

impl Land {
    pub(super) fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            geography: Geography::new(&mut dice),
            mountain_sites: dice.lattice(),
            plant_sites: dice.lattice(),
        }
    }

    /// Prepares to answer for the points from `min` to `max`. The answers do not depend on the rectangle.
    pub(super) fn survey(&self, min: IVec2, max: IVec2) -> Survey {
        let [first, last] = [min, max + STEP].map(|point| point.div_euclid(IVec2::splat(STEP)));
        let nodes = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z) * STEP));
        let nodes: Vec<Fields> = nodes.map(|node| self.geography.fields(node.as_dvec2())).collect();
        let floor = nodes.iter().map(|node| node[Field::Lowland]).fold(f64::INFINITY, f64::min);
        let peaks = mountains::peaks(&self.geography, self.mountain_sites, [min, max], floor);
        Survey { origin: (first * STEP).as_dvec2(), width: (last.x - first.x + 1) as usize, nodes, peaks }
    }
}

pub(super) struct Survey {
    origin: DVec2,
    width: usize,
    nodes: Vec<Fields>,
    peaks: Vec<Peak>,
}

/// The land at one point.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub fields: Fields,
    pub height: f64,
    /// The [character](Peak::character) of the peak whose face this is, if any.
    pub peak: Option<f64>,
}

impl Survey {
    pub(super) fn place(&self, point: DVec2) -> Place {
        let fields = self.fields(point);
        let height = bluff(&fields).max(fields[Field::Lowland] + dune(&fields));
        self.peaks.iter().fold(Place { fields, height, peak: None }, |mut place, peak| {
            let height = peak.height(point);
            if height > place.height {
                (place.height, place.peak) = (height, Some(peak.character));
            }
            place
        })
    }

    fn fields(&self, point: DVec2) -> Fields {
        let steps = (point - self.origin) / f64::from(STEP);
        let node = steps.as_uvec2();
        let part = steps - node.as_dvec2();
        let along = |first: usize| self.nodes[first].mix(&self.nodes[first + 1], part.x);
        let first = node.x as usize + node.y as usize * self.width;
        along(first).mix(&along(first + self.width), part.y)
    }
}

/// A long rise on the windward side, then a sharp crest.
fn dune(fields: &Fields) -> f64 {
    const CREST: f64 = 0.7;
    if fields[Field::DuneHeight] <= 0.0 {
        return 0.0;
    }
    let phase = fields[Field::DunePhase] - fields[Field::DunePhase].floor();
    let rise = (phase / CREST).min((1.0 - phase) / (1.0 - CREST));
    fields[Field::DuneHeight] * rise * rise
}

/// Scree, then a cliff. In the desert it is higher, and a second one stands on it.
fn bluff(fields: &Fields) -> f64 {
    const TERRACE: f64 = 10.0;
    let (inside, lowland) = (fields[Field::Bluff], fields[Field::Lowland]);
    let tier =
        |inside: f64, foot: f64, top: f64| if inside > 0.0 { top } else { foot + (inside + SCREE).max(0.0) };
    match fields[Field::Drought] > ARID {
        true if inside > TERRACE - SCREE => tier(inside - TERRACE, 21.0, 36.0),
        true => tier(inside, lowland, 21.0),
        false => tier(inside, lowland, 15.0 + 0.3 * lowland),
    }
}
