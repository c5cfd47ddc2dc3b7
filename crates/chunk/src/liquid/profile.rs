//! How the empty volume beside a solid grows with height.

use std::sync::{LazyLock, OnceLock};

use glam::{DVec2, DVec3};
use tetravox_shape::{QUARTERS, Solid};

use super::LIQUID_UNITS;
use crate::clipping::clip;

const SLICES: usize = 16;
const SLICE: i32 = LIQUID_UNITS / SLICES as i32;

/// The empty volume under each sixteenth of a cell's height. It is exact there, and linear in between.
pub(super) struct Profile([i32; SLICES + 1]);

/// By the divergence theorem, for a field that is zero on the plane of the cut.
fn solid_volume_below(solid: Solid, height: f64) -> f64 {
    let mut volume = 0.0;
    for polygon in solid.polygons() {
        let ring = polygon.vertices().map(|at| (at.as_dvec3() / f64::from(QUARTERS), DVec2::ZERO));
        let ring = clip(&Vec::from_iter(ring), |point| point.y - height);
        for last in 2..ring.len() {
            let [a, b, c]: [DVec3; 3] = [0, last - 1, last].map(|at| ring[at].0);
            volume += (b - a).cross(c - a).y / 2.0 * ((a.y + b.y + c.y) / 3.0 - height);
        }
    }
    volume
}

impl Profile {
    /// It is computed on first use.
    #[inline]
    pub(super) fn of(solid: Solid) -> &'static Self {
        static PROFILES: LazyLock<Vec<OnceLock<Box<Profile>>>> =
            LazyLock::new(|| (0..=u16::MAX).map(|_| OnceLock::new()).collect());
        PROFILES[usize::from(solid.id())].get_or_init(|| {
            Box::new(Self(std::array::from_fn(|slice| {
                let height = slice as f64 / SLICES as f64;
                ((height - solid_volume_below(solid, height)) * f64::from(LIQUID_UNITS)).round() as i32
            })))
        })
    }

    #[inline]
    pub(super) fn capacity(&self) -> i32 {
        self.0[SLICES]
    }

    #[inline]
    pub(super) fn volume_below(&self, height: i32) -> i32 {
        let height = height.clamp(0, LIQUID_UNITS);
        let slice = ((height / SLICE) as usize).min(SLICES - 1);
        self.0[slice] + (self.0[slice + 1] - self.0[slice]) * (height - slice as i32 * SLICE) / SLICE
    }

    /// With no liquid, it is the height of the lowest room.
    #[inline]
    pub(super) fn height_of(&self, amount: i32) -> i32 {
        if self.capacity() == LIQUID_UNITS {
            return amount;
        }
        let slice = self.0[1..SLICES].partition_point(|&below| below < amount.max(1));
        let (below, within) = (self.0[slice], self.0[slice + 1] - self.0[slice]);
        slice as i32 * SLICE + ((amount - below) * SLICE + within - 1).max(0) / within.max(1)
    }
}
