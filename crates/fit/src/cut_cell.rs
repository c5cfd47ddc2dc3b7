//! A cell with a density at each corner: where the surface cuts its edges, and which solid follows that best.

use glam::IVec3;
use tetravox_shape::{Face, Solid};

use crate::cuts::{BASES, Candidate, Cuts, Quarters, WHOLE, folds_towards};

/// The density at a corner of a cell, which is inside from 0 up.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub value: i32,
    /// Whether the surface has been moved onto it.
    pub is_snapped: bool,
}

/// Corner `x + 2y + 4z` is at that index.
#[derive(Clone, Copy)]
pub(crate) struct CutCell(pub [Corner; 8]);

impl CutCell {
    /// Whether a solid has just these cuts.
    pub(crate) fn has_solid(&self) -> bool {
        !self.cuts().candidates().is_empty()
    }

    /// That solid, or else the fold that rises the way the density falls.
    pub(crate) fn solid(&self) -> Solid {
        let cuts = self.cuts();
        match cuts.candidates() {
            [] => {
                let outwards = self.outwards();
                let is_steepest = |up: &Face| up.normal().dot(outwards) == outwards.abs().max_element();
                self.smoothest(
                    Face::ALL.into_iter().filter(is_steepest).flat_map(|up| folds_towards(up, cuts)),
                )
            }
            [only] => only.solid,
            several => self.smoothest(several.iter().copied()),
        }
    }

    /// A bit for each corner that is the nearer end of an edge which is cut between its ends.
    pub(crate) fn snappable(&self) -> u8 {
        let cuts = self.cuts();
        edges().filter(|&(low, axis)| !matches!(cuts.get(low, axis), 0 | WHOLE)).fold(
            0,
            |bits, (low, axis)| {
                let high = low | 1 << axis;
                let [a, b] = [low, high].map(|end| self.0[end].value.abs());
                bits | u8::from(a <= b) << low | u8::from(b <= a) << high
            },
        )
    }

    #[inline]
    fn cuts(&self) -> Cuts {
        let quarters = |low: usize, axis: usize| cut(self.0[low], self.0[low | 1 << axis]);
        edges().fold(Cuts::default(), |cuts, (low, axis)| cuts.with(low, axis, quarters(low, axis)))
    }

    /// The negative gradient.
    fn outwards(&self) -> IVec3 {
        let share = |corner: usize| {
            (1 - 2 * ((IVec3::splat(corner as i32) >> IVec3::new(0, 1, 2)) & 1)) * self.0[corner].value
        };
        (0..8).map(share).sum()
    }

    /// The solid whose worse triangle is turned least from the true surface. A tie goes to the ridge.
    fn smoothest(&self, candidates: impl Iterator<Item = Candidate>) -> Solid {
        let outwards = self.outwards().as_vec3().normalize_or_zero();
        let score = |&Candidate { solid, normals: [a, b] }: &Candidate| {
            ((a.dot(outwards).min(b.dot(outwards)) * 256.0 + 256.5) as i32, solid.volume())
        };
        candidates.max_by_key(score).map_or(Solid::CUBE, |best| best.solid)
    }
}

/// The low end and the axis of each of a cell's edges.
#[inline]
fn edges() -> impl Iterator<Item = (usize, usize)> {
    (0..12).map(|edge| (BASES[edge / 4 * 2 + 1][edge % 4], edge / 4))
}

/// Linear interpolation, with halves rounded towards the outside so that a mirror image is cut alike.
#[inline]
fn cut(low: Corner, high: Corner) -> Quarters {
    let (inner, outer) = match (low.value >= 0, high.value >= 0) {
        (true, true) => return WHOLE,
        (false, false) => return 0,
        (true, false) => (low, high),
        (false, true) => (high, low),
    };
    let span = inner.value - outer.value;
    let length = match (inner.is_snapped, outer.is_snapped) {
        (false, false) => (8 * inner.value + span) / (2 * span),
        (true, true) if 2 * inner.value >= span => 4,
        (true, _) => 0,
        (false, true) => 4,
    };
    if low.value >= 0 { WHOLE >> (4 - length) } else { WHOLE << (4 - length) & WHOLE }
}
