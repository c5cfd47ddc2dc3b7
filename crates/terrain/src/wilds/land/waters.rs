//! How rivers and lakes cut their beds and hold their water.

use glam::DVec2;

use super::index::SpatialHash;
use crate::arithmetic::{lerp, smoothstep, to_segment};

/// The noise of a shore scales a half-width by at most this.
const WIDEST: f64 = 1.5;
/// Stands for the distance to a shore that has no effect.
pub(crate) const FAR: f64 = 100.0;

/// A straight piece of a river or a lake, whose water is level.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub ends: [DVec2; 2],
    pub half_widths: [f64; 2],
    pub level: i32,
    /// How far the water drops at its second end.
    pub fall: i32,
    /// How far from the shore the land is drawn towards the water's level.
    pub valley: f64,
}

/// The water nearest to a point.
#[derive(Clone, Copy)]
pub(crate) struct Shore {
    /// In blocks. It is negative in the water.
    pub distance: f64,
    pub level: i32,
}

#[derive(Default)]
pub(crate) struct Waters(SpatialHash<Reach>);

impl Waters {
    pub(crate) fn add(&mut self, reach: Reach) {
        let [from, to] = reach.half_widths;
        self.0.add(reach, reach.ends, from.max(to) * WIDEST + reach.valley);
    }

    pub(crate) fn reaches(&self) -> &[Reach] {
        self.0.all()
    }

    /// The height that the land has once the waters have cut or raised it. `noise` makes shores ragged.
    #[inline]
    pub(crate) fn carve(&self, point: DVec2, height: f64, noise: f64) -> (f64, Shore) {
        let (mut shore, mut half_width) = (Shore { distance: FAR, level: 0 }, 0.0);
        let (mut pull, mut levels, mut weights) = (0.0f64, 0.0, 0.0);
        for reach in self.0.near(point) {
            let (distance, part) = to_segment(point, reach.ends);
            let own_width =
                lerp(reach.half_widths[0], reach.half_widths[1], part) * (1.0 + 0.6 * noise).min(WIDEST);
            let distance = distance - own_width;
            if distance >= reach.valley {
                continue;
            }
            // Where two overlap the lower counts, so that none is dammed by a tributary.
            let is_overlap = distance < 0.0 && shore.distance < 0.0;
            if is_overlap || distance < shore.distance {
                shore.level = if is_overlap { shore.level.min(reach.level) } else { reach.level };
            }
            if distance < shore.distance {
                (shore.distance, half_width) = (distance, own_width);
            }
            let (own_pull, span) = (1.0 - distance.max(0.0) / reach.valley, distance.max(0.0) + 2.0);
            let weight = own_pull / (span * span * span);
            (pull, levels, weights) =
                (pull.max(own_pull), levels + weight * f64::from(reach.level), weights + weight);
        }
        if pull == 0.0 {
            return (height, shore);
        }
        // By the water it is the nearest level, so a step in a river is a cliff. Farther off, that fades into a slope.
        let level = lerp(shore.level.into(), levels / weights, smoothstep(2.5, 12.0, shore.distance));
        let bank = if shore.distance < 0.0 {
            let run = half_width.min(16.0);
            let part = (-shore.distance / run).min(1.0);
            -(0.9 + 0.36 * run) * part * (2.0 - part)
        } else {
            (0.45 * shore.distance).min(0.7 + 0.13 * shore.distance)
        };
        let carved = lerp(height, level + bank, smoothstep(0.0, 1.0, pull));
        // A river at sea level needs no dykes.
        (lerp(carved.min(height), carved, level.min(1.0)), shore)
    }
}
