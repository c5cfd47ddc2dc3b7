//! Ground that has been levelled for roads and buildings.

use glam::DVec2;

use super::index::SpatialHash;
use crate::arithmetic::{lerp, smoothstep, to_segment};

/// How far beside a road the ground is drawn towards it.
const VERGE: f64 = 6.0;

/// How far from a pad a tall tree keeps, so that its crown stays off the roof.
pub(crate) const YARD: f64 = 9.0;

/// A straight piece of a road.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub ends: [DVec2; 2],
    pub heights: [f64; 2],
    pub half_width: f64,
}

/// A level rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Pad {
    pub middle: DVec2,
    pub half_size: DVec2,
    pub height: f64,
    /// How far around it the ground is drawn towards it.
    pub skirt: f64,
}

impl Pad {
    /// One that levels nothing, and only keeps trees away.
    pub(crate) fn reserving(min: DVec2, max: DVec2) -> Self {
        Self { middle: min.midpoint(max), half_size: (max - min) / 2.0, height: 0.0, skirt: 0.0 }
    }

    /// It is 0 on the pad.
    #[inline]
    pub(crate) fn distance(&self, point: DVec2) -> f64 {
        ((point - self.middle).abs() - self.half_size).max(DVec2::ZERO).length()
    }
}

/// How far a point is from the nearest edge of a road, up to [`VERGE`], and of a pad, up to [`YARD`].
#[derive(Clone, Copy)]
pub(crate) struct Clearance {
    pub road: f64,
    pub pad: f64,
}

impl Clearance {
    /// Whether no road or pad has any effect here.
    pub(crate) fn is_untouched(self) -> bool {
        self.road == VERGE && self.pad == YARD
    }

    pub(crate) fn least(self) -> f64 {
        self.road.min(self.pad)
    }
}

#[derive(Default)]
pub(crate) struct Earthworks {
    pub roads: SpatialHash<Stretch>,
    pub pads: SpatialHash<Pad>,
}

impl Earthworks {
    pub(crate) fn add_road(&mut self, stretch: Stretch) {
        self.roads.add(stretch, stretch.ends, stretch.half_width + VERGE);
    }

    pub(crate) fn add_pad(&mut self, pad: Pad) {
        self.pads.add(pad, [pad.middle; 2], pad.half_size.length() + pad.skirt.max(YARD));
    }

    /// The height that the land has once it has been levelled.
    #[inline]
    pub(crate) fn level(&self, point: DVec2, height: f64) -> (f64, Clearance) {
        let mut clearance = Clearance { road: VERGE, pad: YARD };
        let (mut sum, mut weights) = (height, 1.0);
        // A weight grows without bound towards a full pull, so that each keeps its own height whatever is near.
        let mut pull = |target: f64, share: f64| {
            let weight = share / (1.000_000_1 - share);
            (sum, weights) = (sum + weight * target, weights + weight);
        };
        for road in self.roads.near(point) {
            let (distance, part) = to_segment(point, road.ends);
            clearance.road = clearance.road.min(distance - road.half_width);
            let share = smoothstep(VERGE, -road.half_width, distance - road.half_width);
            pull(lerp(road.heights[0], road.heights[1], part), 0.95 * share);
        }
        for pad in self.pads.near(point) {
            let distance = pad.distance(point);
            clearance.pad = clearance.pad.min(distance);
            if distance < pad.skirt {
                pull(pad.height, smoothstep(pad.skirt, 0.0, distance));
            }
        }
        (sum / weights, clearance)
    }
}
