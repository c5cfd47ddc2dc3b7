//! Raising, lowering and smoothing the ground.
//!
//! Rays measure a heightmap at the corners of cells. That is blurred with a tent filter, raised or lowered, and
//! fitted to shapes again.

use std::convert::Infallible;

use glam::{DVec3, IVec2, IVec3};
use tetravox_chunk::{Block, CellPos, Chunk, Crossing, Material, Ray, Region};
use tetravox_world::{Snapshot, World, WorldError};

use crate::plan::Plan;

/// A change to the height of the ground within a circle. The ground keeps its own materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relief {
    /// A round hill this many blocks high, or as high as its radius if that is less.
    Raise(u8),
    /// A round hollow this many blocks deep, or as deep as its radius if that is less.
    Lower(u8),
    /// Evens out bumps, and turns steps into slopes.
    Smooth,
}

/// How many corners on each side of one are averaged to smooth it.
const BLUR: i32 = 2;
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

impl Relief {
    /// Reshapes the ground around the cell corner nearest a point. In each column, the ground is the floor
    /// nearest the point's height, and no farther from it than the radius and a few blocks.
    ///
    /// # Errors
    /// When the circle leaves the world, is too large, or is partly unavailable.
    pub fn plan(self, world: &World, centre: DVec3, radius: u16) -> Result<Plan, WorldError> {
        let (centre, radius) = (CellPos::containing(centre + 0.5), i32::from(radius));
        let ground = GroundHeights::new(world, centre, radius + BLUR + 2)?;
        let mut plan = Plan::new();
        for place in square(radius + 1) {
            let corners = CORNERS.map(|step| self.corner(&ground, place + step, radius));
            let (Some(column), [Some(a), Some(b), Some(c), Some(d)]) = (ground.column(place), corners) else {
                continue;
            };
            let heights = [a, b, c, d];
            let moves = heights.iter().any(|(old, new)| old != new);
            let is_step = column.heights.iter().zip(heights).any(|(own, (old, _))| (own - old).abs() > 0.6);
            let is_within = CORNERS.iter().all(|&step| weight(place + step, radius) > 0.0);
            if moves || self == Self::Smooth && is_step && is_within {
                ground.rebuild(place, column, heights.map(|(_, new)| new), &mut plan);
            }
        }
        Ok(plan)
    }

    /// A corner's height in whole blocks, before and after.
    fn corner(self, ground: &GroundHeights, corner: IVec2, radius: i32) -> Option<(f64, f64)> {
        let whole = |height: f64| (height + 0.5).floor();
        let (old, weight) = (whole(ground.corner(corner)?), weight(corner, radius));
        // Sides steeper than 1:1 would come out jagged.
        let steepest = f64::from(radius) + 0.5 - corner.as_dvec2().length();
        let mound = |blocks: u8| (f64::from(blocks) * weight).min(steepest);
        // Starting from blurred heights keeps rounding from piling up, stroke after stroke.
        let new = match self {
            _ if weight <= 0.0 => old,
            Self::Raise(blocks) => whole(ground.blurred(corner) + mound(blocks)).max(old),
            Self::Lower(blocks) => whole(ground.blurred(corner) - mound(blocks)).min(old),
            Self::Smooth => whole(ground.blurred(corner)),
        };
        Some((old, new))
    }
}

/// 1 in the middle and 0 at the rim. The extra half keeps single corners from jutting out on the axes.
fn weight(corner: IVec2, radius: i32) -> f64 {
    1.0 - corner.as_dvec2().length_squared() / (f64::from(radius) + 0.5).powi(2)
}

fn square(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |z| (-reach..=reach).map(move |x| IVec2::new(x, z)))
}

/// A heightmap of the ground. Places and heights are relative to its centre.
struct GroundHeights {
    blocks: Snapshot,
    centre: CellPos,
    reach: i32,
    columns: Vec<Option<Column>>,
}

struct Column {
    /// At each of its [`CORNERS`], to the nearest quarter.
    heights: [f64; 4],
    surface: Material,
    /// The air or liquid over it.
    cover: Material,
}

impl GroundHeights {
    fn new(world: &World, centre: CellPos, reach: i32) -> Result<Self, WorldError> {
        let blocks =
            world.read_region(Region::new(centre + IVec3::splat(-reach), centre + IVec3::splat(reach)))?;
        let mut ground = Self { blocks, centre, reach, columns: Vec::new() };
        ground.columns = world.workers().map(square(reach).collect(), |place| ground.measure(place));
        Ok(ground)
    }

    fn measure(&self, place: IVec2) -> Option<Column> {
        let [a, b, c, d] = CORNERS.map(|step| self.floor(place, step));
        let floors = [a?, b?, c?, d?];
        let highest = floors.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let heights = floors.map(|floor| ((f64::from(self.reach) - floor.distance) * 4.0).round() / 4.0);
        Some(Column { heights, surface: highest.into, cover: highest.from })
    }

    /// The floor nearest the centre's height, just inside one corner of a column.
    fn floor(&self, place: IVec2, corner: IVec2) -> Option<Crossing> {
        static AIR: Chunk = Chunk::AIR;
        let (at, top) = (place.as_dvec2() + corner.as_dvec2() * 0.998 + 0.001, f64::from(self.reach));
        let ray = Ray::new(self.centre.corner() + DVec3::new(at.x, top, at.y), DVec3::NEG_Y)?;
        let mut nearest: Option<Crossing> = None;
        let chunk_at = |position| Ok::<_, Infallible>(self.blocks.chunk(position).unwrap_or(&AIR));
        let Ok(_) = ray.trace(2.0 * top, chunk_at, |next| {
            let is_floor = next.distance > 0.0 && next.into.is_solid() && !next.from.is_solid();
            if is_floor
                && nearest.is_none_or(|best| (next.distance - top).abs() < (best.distance - top).abs())
            {
                nearest = Some(*next);
            }
            is_floor && next.distance > top
        });
        nearest
    }

    fn column(&self, place: IVec2) -> Option<&Column> {
        let from_edge = Some(place + self.reach).filter(|_| place.abs().max_element() <= self.reach)?;
        self.columns[(from_edge.y * (2 * self.reach + 1) + from_edge.x) as usize].as_ref()
    }

    /// The height at a corner: the second highest of its four columns, so that a single outlier is ignored.
    fn corner(&self, corner: IVec2) -> Option<f64> {
        let [a, b, c, d] = [0, 1, 2, 3].map(|i| Some(self.column(corner - CORNERS[i])?.heights[i]));
        let mut heights = [a?, b?, c?, d?];
        heights.sort_by(f64::total_cmp);
        Some(heights[2])
    }

    fn blurred(&self, corner: IVec2) -> f64 {
        let share = |step: IVec2| f64::from((BLUR + 1 - step.abs()).element_product());
        let known = square(BLUR).filter_map(|step| Some((self.corner(corner + step)?, share(step))));
        let (sum, shares) =
            known.fold((0.0, 0.0), |(sum, shares), (height, share)| (sum + height * share, shares + share));
        sum / shares
    }

    /// Plans a column's cells between its old surface and a new one.
    fn rebuild(&self, place: IVec2, column: &Column, heights: [f64; 4], plan: &mut Plan) {
        let lowest = |heights: [f64; 4]| heights.into_iter().fold(f64::MAX, f64::min).floor() as i32;
        let highest = |heights: [f64; 4]| heights.into_iter().fold(f64::MIN, f64::max).ceil() as i32;
        let cell = |y: i32| self.centre + IVec3::new(place.x, y, place.y);
        let present = |y: i32| self.blocks.block(cell(y)).unwrap_or_default();
        let (old_base, new_base) = (lowest(column.heights), lowest(heights));
        let subsoil = present(old_base - 2).solid_material();
        for y in old_base.min(new_base) - 1..highest(column.heights).max(highest(heights)) {
            let depth = |corner: usize| {
                heights[(corner & 1) + (corner >> 2) * 2] - f64::from(y + (corner as i32 >> 1 & 1))
            };
            let shape = tetravox_fit::facet(std::array::from_fn(depth));
            let material = if y >= new_base - 1 { column.surface } else { subsoil.unwrap_or(column.surface) };
            let is_dry = y >= highest(column.heights) && !present(y).material().is_liquid();
            plan.set(
                cell(y),
                Block::filled(shape, material, if is_dry { Material::AIR } else { column.cover }),
            );
        }
    }
}
