//! A cell with a density at each corner: where the surface cuts its edges, and which solid follows that best.

use glam::IVec3;
use tetravox_chunk::internal::set_bits;
use tetravox_shape::{Face, Solid};

use crate::cuts::{Candidate, Cuts, EDGES, Quarters, WHOLE, folds_towards};

/// For each set of inside corners, a bit for each edge that the surface crosses, and the cuts of the other edges.
const CROSSINGS: [(u16, Cuts); 256] = {
    let (mut crossings, mut index) = ([(0, Cuts::NONE); 256], 0);
    while index < 256 * 12 {
        let (inside, edge) = (index / 12, index % 12);
        match (inside >> EDGES[edge][0] & 1) + (inside >> EDGES[edge][1] & 1) {
            1 => crossings[inside].0 |= 1 << edge,
            2 => crossings[inside].1 = crossings[inside].1.with_edge(edge, WHOLE),
            _ => {}
        }
        index += 1;
    }
    crossings
};

/// Corner `x + 2y + 4z` is at that index.
pub(crate) struct CutCell {
    /// The density, which is inside from 0 up.
    pub values: [i32; 8],
    cuts: Cuts,
    crossed: u16,
}

impl CutCell {
    /// A corner is snapped if the surface has been moved onto it.
    #[inline]
    pub(crate) fn new(values: [i32; 8], is_snapped: [bool; 8]) -> Self {
        let inside = (0..8).fold(0, |bits, corner| bits | usize::from(values[corner] >= 0) << corner);
        let (crossed, whole) = CROSSINGS[inside];
        let cuts = set_bits(crossed).fold(whole, |cuts, edge| {
            let ends = EDGES[edge as usize];
            cuts.with_edge(edge as usize, cut(ends.map(|end| values[end]), ends.map(|end| is_snapped[end])))
        });
        Self { values, cuts, crossed }
    }

    /// Whether a solid has just these cuts.
    #[inline]
    pub(crate) fn has_solid(&self) -> bool {
        !self.cuts.candidates().is_empty()
    }

    /// That solid, or else the fold that rises the way the density falls.
    #[inline]
    pub(crate) fn solid(&self) -> Solid {
        match self.cuts.candidates() {
            [] => {
                let outwards = self.outwards();
                let is_steepest = |up: &Face| up.normal().dot(outwards) == outwards.abs().max_element();
                self.smoothest(
                    Face::ALL.into_iter().filter(is_steepest).flat_map(|up| folds_towards(up, self.cuts)),
                )
            }
            [only] => only.solid,
            several => self.smoothest(several.iter().copied()),
        }
    }

    /// A bit for each corner that is the nearer end of an edge which is cut between its ends.
    #[inline]
    pub(crate) fn snappable(&self) -> u8 {
        set_bits(self.crossed).fold(0, |bits, edge| {
            let (is_cut, [low, high]) =
                (!matches!(self.cuts.edge(edge as usize), 0 | WHOLE), EDGES[edge as usize]);
            let [a, b] = [low, high].map(|end| self.values[end].abs());
            bits | u8::from(is_cut & (a <= b)) << low | u8::from(is_cut & (b <= a)) << high
        })
    }

    /// The negative gradient.
    fn outwards(&self) -> IVec3 {
        let share = |corner: usize| {
            (1 - 2 * ((IVec3::splat(corner as i32) >> IVec3::new(0, 1, 2)) & 1)) * self.values[corner]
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

/// Linear interpolation along an edge that is crossed, with halves rounded towards the outside so that a mirror image
/// is cut alike. It is written without branches, which could not be predicted.
#[inline]
fn cut(values: [i32; 2], is_snapped: [bool; 2]) -> Quarters {
    let inner = usize::from(values[0] < 0);
    let (depth, span) = (values[inner], values[inner] - values[1 - inner]);
    let free = [1, 3, 5, 7].map(|eighths| u8::from(8 * depth >= eighths * span)).into_iter().sum();
    let lengths = [free, 0, 4, 4 * u8::from(2 * depth >= span)];
    let length = lengths[usize::from(is_snapped[inner]) + 2 * usize::from(is_snapped[1 - inner])];
    [WHOLE >> (4 - length), WHOLE << (4 - length) & WHOLE][inner]
}
