//! A smooth curve through points, and where the corners of cells lie beside it.
//!
//! Seen from above it is a chordal Catmull–Rom spline. Its height is a monotone cubic of the distance along it, so
//! it never rises past the points on either side.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::error::ActionError;
use crate::tools::land::square;

/// A bank starts at this slope and grows steeper, so that it meets a hillside instead of running down it.
const BANK_SLOPE: f64 = 0.6;
const BANK_CURVE: f64 = 0.08;

pub(super) struct Curve {
    /// About a block apart.
    pub samples: Vec<DVec3>,
}

/// A point's position relative to a curve.
#[derive(Clone, Copy)]
pub(super) struct CurveOffset {
    pub distance: f64,
    /// The curve's height at its nearest point.
    pub height: f64,
    /// The sample at which the nearest piece starts.
    pub piece: usize,
    /// The lowest and the highest that the ground may be here, for the banks of every piece.
    pub banks: [f64; 2],
}

impl Curve {
    pub(super) fn through(points: &[DVec3]) -> Result<Self, ActionError> {
        let mut points = points.to_vec();
        points.dedup();
        let flat = Vec::from_iter(points.iter().map(|point| point.xz()));
        if flat.windows(2).any(|pair| pair[0].distance(pair[1]) < 0.01) {
            return Err(ActionError::OutOfRange("a way cannot go straight up or down"));
        }
        let heading = |point: usize| {
            let ways = flat[point.saturating_sub(1)..flat.len().min(point + 2)].windows(2);
            ways.clone().map(|pair| (pair[1] - pair[0]).normalize()).sum::<DVec2>().normalize_or_zero()
        };
        let spans = Vec::from_iter((0..flat.len() - 1).map(|span| {
            let (way, length) = (flat[span + 1] - flat[span], flat[span].distance(flat[span + 1]));
            let (steps, [start, end]) =
                (length.ceil() as u32, [span, span + 1].map(|point| heading(point) * length));
            let at = |share: f64| {
                DVec2::new(hermite(share, way.x, start.x, end.x), hermite(share, way.y, start.y, end.y))
            };
            let places =
                Vec::from_iter((0..=steps).map(|step| flat[span] + at(f64::from(step) / f64::from(steps))));
            let length: f64 = places.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            (places, length, (points[span + 1].y - points[span].y) / length)
        }));
        // The harmonic mean of the grades on both sides, as in the method of Fritsch and Butland.
        let grade = |point: usize| {
            let (before, after) = (spans[point.saturating_sub(1)].2, spans[point.min(spans.len() - 1)].2);
            if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
        };
        let mut samples = vec![points[0]];
        for (span, (places, length, own)) in spans.iter().enumerate() {
            let mut gone = 0.0;
            for pair in places.windows(2) {
                gone += pair[0].distance(pair[1]);
                let rise = hermite(gone / length, *own, grade(span), grade(span + 1)) * length;
                samples.push(DVec3::new(pair[1].x, points[span].y + rise, pair[1].y));
            }
        }
        Ok(Self { samples })
    }

    /// Every corner within a reach of the curve. Its banks start `flat` blocks from it.
    pub(super) fn corners(&self, flat: f64, reach: f64) -> FxHashMap<IVec2, CurveOffset> {
        let mut corners = FxHashMap::<IVec2, CurveOffset>::default();
        for piece in 0..self.samples.len() - 1 {
            for corner in square(self.samples[piece].xz().round().as_ivec2(), reach as i32 + 2) {
                let (distance, height) = self.nearest_on(piece, corner.as_dvec2());
                if distance <= reach {
                    let out = (distance - flat).max(0.0);
                    let slack = out * (BANK_SLOPE + BANK_CURVE * out);
                    let new =
                        CurveOffset { distance, height, piece, banks: [height - slack, height + slack] };
                    let known = corners.entry(corner).or_insert(new);
                    let banks = [known.banks[0].max(new.banks[0]), known.banks[1].min(new.banks[1])];
                    *known = CurveOffset { banks, ..if distance < known.distance { new } else { *known } };
                }
            }
        }
        corners
    }

    /// Whether a point is within a distance of the pieces around one. The ends are square.
    pub(super) fn covers(&self, near: usize, point: DVec2, half_width: f64) -> bool {
        let last = self.samples.len() - 1;
        let is_past = |end: usize, inner: usize| {
            (point - self.samples[end].xz()).dot((self.samples[end] - self.samples[inner]).xz().normalize())
                > 0.5
        };
        let pieces = near.saturating_sub(2)..last.min(near + 3);
        !(pieces.start == 0 && is_past(0, 1) || pieces.end == last && is_past(last, last - 1))
            && pieces.into_iter().any(|piece| self.nearest_on(piece, point).0 <= half_width)
    }

    /// The distance to a piece, and its height there.
    fn nearest_on(&self, piece: usize, point: DVec2) -> (f64, f64) {
        let (from, way) = (self.samples[piece], self.samples[piece + 1] - self.samples[piece]);
        let share = (point - from.xz()).dot(way.xz()) / way.xz().length_squared().max(f64::MIN_POSITIVE);
        let nearest = from + way * share.clamp(0.0, 1.0);
        (nearest.xz().distance(point), nearest.y)
    }
}

impl CurveOffset {
    /// The ground's height once it is cut or filled to the banks.
    pub(super) fn banked(&self, ground: f64) -> f64 {
        let [lowest, highest] = self.banks;
        if lowest <= highest { ground.clamp(lowest, highest) } else { lowest.midpoint(highest) }
    }
}

/// The cubic from 0 to `end` with these slopes at its ends.
fn hermite(share: f64, end: f64, first_slope: f64, last_slope: f64) -> f64 {
    let rest = 1.0 - share;
    share * (end * share * (3.0 - 2.0 * share) + rest * (first_slope * rest - last_slope * share))
}
