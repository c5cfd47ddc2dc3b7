//! The height and the nature of the land at any point of a rectangle.

use glam::{DVec2, IVec2};

use super::arithmetic::{ease, mix, plots};
use super::dunes::dune;
use super::fields::{ARID, Field, Fields, Geography};
use super::home;
use super::mountains::{self, Peak};
use crate::random::{Dice, Lattice, Noise};

/// Fields are read this many blocks apart, and blended in between.
const STEP: i32 = 4;
/// The width and height of the heap at a cliff's foot.
pub(super) const SCREE: f64 = 5.0;
/// A bluff with less [bulk](Field::Bulk) than this stays below its full height.
pub(super) const FULL_BULK: f64 = 5.0;
/// The height of a bank between two levels of the lowland.
const BANK: f64 = 3.0;

/// All that a seed decides.
#[derive(Clone, Debug)]
pub(super) struct Land {
    geography: Geography,
    mountain_sites: Lattice,
    dune_windings: Noise,
    pub plant_sites: Lattice,
}

impl Land {
    pub(super) fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            geography: Geography::new(&mut dice),
            mountain_sites: dice.lattice(),
            plant_sites: dice.lattice(),
            dune_windings: dice.noise(44.0, 1),
        }
    }

    /// The places at some points from `min` to `max` that lie too far apart to share a survey's nodes.
    pub(super) fn sparse_places(
        &self,
        bounds: [IVec2; 2],
        points: impl Iterator<Item = IVec2>,
    ) -> Vec<Place> {
        let peaks = mountains::peaks(&self.geography, self.mountain_sites, bounds, 0.0);
        let survey = Survey { origin: DVec2::ZERO, width: 0, nodes: Vec::new(), peaks, land: self };
        points
            .map(|point| point.as_dvec2())
            .map(|point| survey.place_with(self.geography.fields(point), point))
            .collect()
    }

    /// Prepares to answer for the points from `min` to `max`. The answers do not depend on the rectangle.
    pub(super) fn survey(&self, min: IVec2, max: IVec2) -> Survey<'_> {
        let step = IVec2::splat(STEP);
        let [first, last] = [min, max + STEP].map(|point| point.div_euclid(step));
        let nodes = plots(min, max + STEP, step).map(|node| node * STEP);
        let nodes: Vec<Fields> = nodes.map(|node| self.geography.fields(node.as_dvec2())).collect();
        let floor = nodes.iter().map(|node| node[Field::Lowland]).fold(f64::INFINITY, f64::min) - BANK;
        let peaks = mountains::peaks(&self.geography, self.mountain_sites, [min, max], floor);
        Survey {
            origin: (first * STEP).as_dvec2(),
            width: (last.x - first.x + 1) as usize,
            nodes,
            peaks,
            land: self,
        }
    }
}

pub(super) struct Survey<'a> {
    origin: DVec2,
    width: usize,
    nodes: Vec<Fields>,
    peaks: Vec<Peak>,
    land: &'a Land,
}

/// The land at one point.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub fields: Fields,
    pub height: f64,
    /// The [character](Peak::character) of the peak whose face this is, if any.
    pub peak: Option<f64>,
}

impl Survey<'_> {
    pub(super) fn place(&self, point: DVec2) -> Place {
        self.place_with(self.fields(point), point)
    }

    fn place_with(&self, mut fields: Fields, point: DVec2) -> Place {
        fields[Field::Lowland] = terraced(&fields);
        let height = bluff(&fields).max(self.with_dunes(point, &fields));
        self.peaks.iter().fold(Place { fields, height, peak: None }, |mut place, peak| {
            let height = peak.pyramid.height(point);
            if height > place.height {
                (place.height, place.peak) = (height, Some(peak.character));
            }
            place
        })
    }

    fn with_dunes(&self, point: DVec2, fields: &Fields) -> f64 {
        let (lowland, sand) = (fields[Field::Lowland], fields[Field::Sand]);
        if sand > 0.0 {
            dune(&self.land.dune_windings, point).clamp(lowland, lowland + sand)
        } else {
            lowland
        }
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

/// Gathers the lowland's rise into banks of clean facets, with level ground between them.
fn terraced(fields: &Fields) -> f64 {
    let (height, level) = (fields[Field::Lowland], f64::from(home::LEVEL));
    let middle = level + BANK * (((height - level) / BANK).floor() + 0.5);
    middle + ((height - middle) / fields[Field::LowlandPitch].clamp(0.01, 1.0)).clamp(-BANK / 2.0, BANK / 2.0)
}

/// Scree, then a cliff. In the desert it is higher, and a second one stands on it.
fn bluff(fields: &Fields) -> f64 {
    const TERRACE: f64 = 12.0;
    let (inside, lowland) = (fields[Field::Bluff], fields[Field::Lowland]);
    let tier = |inside: f64, foot: f64, top: f64| {
        let scree = foot + (inside + SCREE).clamp(0.0, SCREE);
        if inside > 0.0 { mix(scree, top, ease(1.0, FULL_BULK, fields[Field::Bulk])) } else { scree.min(top) }
    };
    match fields[Field::Drought] > ARID {
        true if inside > TERRACE - SCREE => tier(inside - TERRACE, 18.0, 34.0),
        true => tier(inside, lowland, 18.0),
        false => tier(inside, lowland, 16.0),
    }
}
