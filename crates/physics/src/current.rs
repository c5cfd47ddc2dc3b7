//! Which way a liquid runs. It follows from the levels in the blocks, so it needs no state.

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::{BlockLiquidExt, LIQUID_UNITS, Vessel};
use tetravox_chunk::{Block, CellPos};
use tetravox_shape::Face;
use tetravox_world::World;

use crate::queries::is_in_liquid;

/// How far under the surface a current is felt, in cells.
const DEEPEST: usize = 8;
/// In blocks a second.
const FASTEST: f64 = 4.0;
/// The speed at a slope of 1, before that limit. It goes by the root of the slope, as in Manning's formula.
const SPEED_FACTOR: f64 = 14.0;
/// A gentler slope is what rounding leaves on a surface at rest.
const LEAST_SLOPE: f64 = 0.001;
/// The edge of a puddle stands this high without running.
const FILM: f64 = 1.0 / 16.0;

/// The velocity of the liquid at a point, in blocks a second: down the slope of its surface, and down a waterfall.
/// It is zero outside a liquid, and in one whose cells are all full.
pub fn liquid_velocity(world: &World, point: impl Into<DVec3>) -> DVec3 {
    let point = point.into();
    if is_in_liquid(world, point) { current_in(world, CellPos::containing(point)) } else { DVec3::ZERO }
}

pub(crate) fn current_in(world: &World, cell: CellPos) -> DVec3 {
    let block = |cell: CellPos| world.block(cell).unwrap_or_default();
    let vessel = |block: Block| Vessel::of(block, world.materials()).unwrap_or_else(Vessel::shut);
    let is_submerged =
        |cell: &CellPos| !block(*cell).has_partial_level() && block(*cell + IVec3::Y).liquid().is_some();
    let upwards = std::iter::successors(Some(cell), |&cell| Some(cell + IVec3::Y));
    let Some(top) = upwards.take(DEEPEST).find(|cell| !is_submerged(cell)) else { return DVec3::ZERO };
    let (own, mut slope) = (block(top), DVec3::ZERO);
    let mut moves = own.has_partial_level();
    for face in [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ] {
        let next = block(top + face.normal());
        let Some(sill) = vessel(own).sill(face, &vessel(next)) else { continue };
        let (sill, above) =
            (f64::from(sill) / f64::from(LIQUID_UNITS), block(top + face.normal() + IVec3::Y));
        let fall = match next.liquid_height() {
            0.0 => (own.liquid_height() - sill - FILM).max(0.0),
            1.0 => own.liquid_height() - 1.0 - above.liquid_height(),
            height => own.liquid_height().max(sill) - height.max(sill),
        };
        moves |= next.has_partial_level();
        slope += face.normal().as_dvec3() * fall / 2.0;
    }
    let below = block(top + IVec3::NEG_Y);
    let falls = own.has_partial_level()
        && (below.liquid().is_none() || below.has_partial_level())
        && vessel(own).sill(Face::NegY, &vessel(below)).is_some();
    let steepness = if moves { (slope.length() - LEAST_SLOPE).max(0.0) } else { 0.0 };
    let level = slope.normalize_or_zero() * (SPEED_FACTOR * steepness.sqrt()).min(FASTEST);
    level.with_y(if falls { -FASTEST } else { 0.0 })
}
