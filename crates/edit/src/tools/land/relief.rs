//! Raising, lowering, smoothing and flattening the ground.

use glam::{DVec3, IVec2};
use rustc_hash::FxHashMap;
use tetravox_world::{World, WorldError};

use super::circle::Circle;
use super::mask::Mask;
use super::reshape::Target;
use super::survey::{CORNERS, Land, square};
use crate::plan::Plan;
use crate::tools::blocks::Blocks;

/// A change to the height of the ground within a circle. The ground keeps its own materials, and buildings hold it
/// in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relief {
    /// A round hill this many blocks high, or as high as its radius if that is less.
    Raise(u8),
    /// A round hollow this many blocks deep, or as deep as its radius if that is less.
    Lower(u8),
    /// Evens out bumps, and turns steps into slopes.
    Smooth,
    /// Levels the ground at the height of the circle's middle.
    Flatten,
}

/// How many corners on each side of one are averaged to smooth it.
const BLUR: i32 = 2;
/// Flattening eases into the land over this share of the radius.
const RIM: f64 = 0.45;

impl Relief {
    /// Reshapes the ground around the cell corner nearest a point. In each column, the ground is the floor
    /// nearest the point's height, and no farther from it than the radius and a few blocks.
    ///
    /// # Errors
    /// When the circle leaves the world, is too large, or is partly unavailable.
    pub fn plan(self, world: &World, centre: DVec3, radius: u16) -> Result<Plan, WorldError> {
        let (blocks, circle) = (Blocks::new(world), Circle::new(centre, radius));
        self.reshape(&circle.survey(&blocks)?, circle, &Mask::new())
    }

    pub(super) fn reshape(self, land: &Land<'_>, circle: Circle, mask: &Mask) -> Result<Plan, WorldError> {
        let corners = square(circle.middle(), circle.radius + BLUR);
        let old = FxHashMap::from_iter(corners.filter_map(|corner| Some((corner, land.corner(corner)?))));
        let is_allowed = |place: IVec2| {
            land.columns.get(&place).is_none_or(|column| mask.allows(column.surface, column.slope()))
        };
        let mut target = Target::default();
        for (&corner, &height) in &old {
            if circle.share(corner.as_dvec2()) < 1.0 && CORNERS.iter().all(|step| is_allowed(corner - step)) {
                target.heights.insert(corner, self.height(circle, corner, height, blurred(&old, corner)));
            }
        }
        // Cubes in steps agree with no heights at their corners, so they are rebuilt even where those stay.
        for (&place, column) in land.columns.iter().filter(|_| matches!(self, Self::Smooth | Self::Flatten)) {
            let shared =
                CORNERS.map(|step| target.heights.get(&(place + step)).and(old.get(&(place + step))));
            let is_off =
                |(shared, own): (&Option<&f64>, f64)| shared.is_some_and(|shared| (shared - own).abs() > 0.3);
            if shared.iter().all(Option::is_some) && shared.iter().zip(column.heights).any(is_off) {
                target.surfaces.insert(place, None);
            }
        }
        land.reshape(&target)
    }

    fn height(self, circle: Circle, corner: IVec2, old: f64, blurred: f64) -> f64 {
        let share = circle.share(corner.as_dvec2());
        let weight = 1.0 - share * share;
        let mound = |blocks: u8| f64::from(i32::from(blocks).min(circle.radius)) * weight * weight.sqrt();
        // Starting from blurred heights keeps rounding from piling up, stroke after stroke.
        let smooth = old + (blurred - old) * (2.0 * weight).min(1.0);
        match self {
            Self::Raise(blocks) => (smooth + mound(blocks)).max(old),
            Self::Lower(blocks) => (smooth - mound(blocks)).min(old),
            Self::Smooth => smooth,
            Self::Flatten => {
                let inwards = ((1.0 - share) / RIM).min(1.0);
                old + ((circle.centre.y * 4.0).round() / 4.0 - old)
                    * inwards
                    * inwards
                    * (3.0 - 2.0 * inwards)
            }
        }
    }
}

/// A tent filter.
fn blurred(heights: &FxHashMap<IVec2, f64>, corner: IVec2) -> f64 {
    let share = |other: IVec2| f64::from((BLUR + 1 - (other - corner).abs()).element_product());
    let known = square(corner, BLUR).filter_map(|other| Some((heights.get(&other)?, share(other))));
    let (sum, shares) =
        known.fold((0.0, 0.0), |(sum, shares), (height, share)| (sum + height * share, shares + share));
    sum / shares
}
