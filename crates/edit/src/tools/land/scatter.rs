//! Standing builds on the ground at random, by jittered sampling: each square of a grid has one spot.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use tetravox_chunk::{Block, CellPos, Grid, Region};
use tetravox_shape::{Axis, Solid, Symmetry};
use tetravox_world::WorldError;

use super::circle::Circle;
use super::mask::Mask;
use super::soil::Soil;
use super::survey::{Column, Land, Standing, layers};
use crate::plan::Plan;

/// A hash of a place and a salt, from 0 to 1. Each decision about a place uses another salt.
pub(super) fn hash_at(place: IVec2, salt: u64) -> f64 {
    let seed = u64::from(place.x as u32) << 32 | u64::from(place.y as u32);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ salt).f64()
}

pub(super) fn scatter(
    land: &Land<'_>,
    circle: Circle,
    mask: &Mask,
    builds: &[Arc<Grid>],
    percent: u8,
) -> Result<Plan, WorldError> {
    let widest = builds.iter().map(|build| build.size().x.max(build.size().z)).max().unwrap_or(1);
    // Crowns may touch.
    let spacing = IVec2::splat((widest - widest / 3) as i32);
    let mut plan = Plan::new();
    for (done, place) in circle.places().enumerate() {
        let square = place.div_euclid(spacing);
        let jitter = |salt| (hash_at(square, salt) * f64::from(spacing.x) * 0.7) as i32;
        let is_chosen = place == square * spacing + IVec2::new(jitter(1), jitter(2))
            && hash_at(square, 3) * 100.0 < percent.into();
        let is_free = |column: &&Column| {
            column.standing == Standing::Nothing && mask.allows(column.surface, column.slope())
        };
        let build = builds.get((hash_at(square, 4) * builds.len() as f64) as usize).filter(|_| is_chosen);
        if let Some((column, build)) = land.columns.get(&place).filter(is_free).zip(build) {
            land.blocks.report(done, (2 * circle.radius as usize + 1).pow(2))?;
            let turns = (0..(hash_at(square, 5) * 4.0) as u8).map(|_| Symmetry::turn(Axis::Y));
            stand(land, column, build, turns.fold(Symmetry::IDENTITY, Symmetry::then), &mut plan);
        }
    }
    Ok(plan)
}

/// Puts the middle of a build's lowest layer on a column, unless it would be in water or in something built.
fn stand(land: &Land<'_>, column: &Column, build: &Grid, turn: Symmetry, plan: &mut Plan) {
    let foot = build.blocks().filter(|(cell, _)| cell.y == 0);
    let Some(footprint) = foot.map(|(cell, _)| Region::from(cell)).reduce(Region::union) else { return };
    let (middle, spot) = (footprint.min() + footprint.size().as_ivec3() / 2, column.top + IVec3::Y);
    let is_prop = build.get(middle).prop().is_some();
    // A prop comes down onto a slope by itself.
    let base = if is_prop { spot } else { CellPos { y: layers(column.heights).start, ..spot } };
    let placed =
        || build.blocks().map(|(cell, block)| (base + turn.apply(cell - middle), block.transformed(turn)));
    let is_built = |cell: CellPos| {
        let block = land.blocks.get(cell);
        land.is_taken(cell) && !Soil::is_leaves(block) && !land.soil.is_wood(block)
    };
    let is_wet = land.is_under_liquid(column);
    if is_wet || is_prop && !land.blocks.get(spot).is_air() || placed().any(|(cell, _)| is_built(cell)) {
        return;
    }
    for (cell, block) in placed() {
        let is_open = match land.ground(cell) {
            Solid::AIR => !land.is_taken(cell),
            ground => {
                ground != Solid::CUBE && block == Block::cube(block.material()).with_grain(block.grain())
            }
        };
        if is_open && plan.get(cell).is_none_or(|other| Soil::is_leaves(other) && other.is_shaped()) {
            plan.set(cell, block);
        }
    }
}
