//! Where a continent has land, and how fast that rises.

use glam::DVec2;

use crate::arithmetic::{smoothstep, to_segment};
use crate::random::{Noise, Rng};
use crate::wilds::land::grid::SIDE;

const HALF: f64 = SIDE as f64 / 2.0;
/// A gulf reaches in to about this far from the middle of the main range, so that a coast has a view of it.
const GULF_DISTANCE: f64 = 3100.0;

pub(super) struct Outline {
    /// The two arms of the main range, from its middle.
    range: [[DVec2; 2]; 2],
    gulf: [DVec2; 2],
    coast: [Noise; 2],
    islands: Noise,
    hills: Noise,
    spurs: Noise,
    ridges: Noise,
}

impl Outline {
    /// The gulf lies in a direction from the range.
    pub(super) fn new(to_gulf: DVec2, rng: &mut Rng) -> Self {
        let middle =
            HALF + DVec2::new(rng.between(-700.0, 700.0), rng.between(-700.0, 700.0)) - to_gulf * 700.0;
        let range = [1.0, -1.0].map(|side| {
            let heading = (to_gulf.perp() * side + to_gulf * rng.between(-0.8, 0.3)).normalize();
            [middle, middle + heading * rng.between(1500.0, 2600.0)]
        });
        let head = middle + to_gulf * GULF_DISTANCE;
        Self {
            range,
            gulf: [head, head + (to_gulf + to_gulf.perp() * rng.between(-0.9, 0.9)) * 3000.0],
            coast: [rng.noise(3000.0, 3), rng.noise(620.0, 3)],
            islands: rng.noise(640.0, 2),
            hills: rng.noise(1250.0, 2),
            spurs: rng.noise(850.0, 2),
            ridges: rng.noise(3400.0, 1),
        }
    }

    /// Positive on land, and about −1 in the deepest sea.
    pub(super) fn inland(&self, point: DVec2) -> f64 {
        let from_middle = ((point - HALF) / HALF).abs();
        let border = smoothstep(0.84, 0.98, from_middle.max_element());
        if border == 1.0 {
            return -1.0;
        }
        let roundness = 0.8 * from_middle.length() + 0.2 * from_middle.max_element();
        let mainland = (2.0 * (0.8 - roundness)).min(0.5)
            + 0.75 * self.coast[0].at(point)
            + smoothstep(2000.0, 700.0, self.to_range(point).0)
            - 1.5 * smoothstep(1150.0, 0.0, to_segment(point, self.gulf).0);
        let islands =
            if mainland < 0.3 { 1.3 * (self.islands.at(point) - 0.42) + 0.3 * mainland } else { -1.0 };
        (mainland.max(islands) + 0.2 * self.coast[1].at(point) - 2.0 * border).max(-1.0)
    }

    /// The slope of land that no water crosses, before rock gives way. Tectonic uplift would give the same.
    pub(super) fn steepness(&self, point: DVec2) -> f64 {
        let (distance, along) = self.to_range(point);
        let massifs = self.spurs.at(point);
        let range = smoothstep(1900.0, 100.0, distance * (1.0 - 0.6 * massifs)) * (1.0 - 0.4 * along);
        let range = range * (0.85 + 0.45 * massifs * smoothstep(0.0, 0.2, along + distance / 3000.0));
        let hills = smoothstep(-0.15, 0.55, self.hills.at(point));
        let ridges = smoothstep(0.3, 0.75, self.ridges.at(point));
        0.09 + 0.36 * hills + (4.0 * range * range.sqrt()).max(0.9 * ridges * ridges)
    }

    /// The distance to the main range, and how far from its middle to its end that is.
    fn to_range(&self, point: DVec2) -> (f64, f64) {
        let [first, second] = self.range.map(|arm| to_segment(point, arm));
        if first.0 < second.0 { first } else { second }
    }
}
