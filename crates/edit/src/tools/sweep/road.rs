//! Roads.

use glam::{DVec2, IVec2, IVec3, Vec2Swizzles};
use rustc_hash::FxHashSet;
use tetravox_chunk::{Block, Material};
use tetravox_shape::{Axis, Solid};

use super::curve::Curve;
use super::earthworks::Earthworks;
use super::strip::between;
use super::tunnel;
use crate::action::ActionError;
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::land::{Soil, in_column};

/// The level verge on each side, which holds the corners of every paved column.
const VERGE: f64 = 1.0;
const HEADROOM: f64 = 4.0;

pub(super) fn plan(
    blocks: &Blocks<'_>,
    curve: &Curve,
    width: f64,
    material: Material,
) -> Result<Plan, ActionError> {
    let mut works =
        Earthworks::new(blocks, Soil::new(blocks.world).with(material), curve, width / 2.0 + VERGE)?;
    let (mut buried, mut edges) = (FxHashSet::default(), Vec::new());
    for (place, corners) in works.flat_columns() {
        let covers =
            move |point: DVec2| curve.covers(corners[0].piece, place.as_dvec2() + point, width / 2.0);
        let (level, column) = (corners[0].height.round(), works.land.columns.get(&place));
        if column.is_none() && works.land.ground(in_column(place, level as i32 + 1)) == Solid::CUBE {
            buried.insert(place);
            continue;
        }
        if let Some(column) = column.filter(|column| !column.is_built_on())
            && corners.iter().all(|corner| (corner.height - level).abs() < 0.125)
        {
            edges.push((in_column(place, level as i32 - 1), covers, column.surface));
        }
        if covers(DVec2::splat(0.5)) {
            works.target.surfaces.insert(place, Some(material));
        }
    }
    let mut plan = works.plan()?;
    // A cell has room for two materials only where it needs no air, so only a level road gets a true edge.
    for (cell, covers, verge) in edges {
        let paved = between(tetravox_fit::internal::section(|point| covers(point.yx())), Axis::Y, 0.0, 1.0);
        let is_bare = plan
            .get(cell + IVec3::Y)
            .unwrap_or_else(|| blocks.get(cell + IVec3::Y))
            .solid_material()
            .is_none();
        if paved != Solid::AIR && is_bare {
            plan.set(cell, Block::from_solid(paved, material, verge));
        }
    }
    if !buried.is_empty() {
        let is_buried = |place: IVec2| buried.contains(&place);
        plan.extend(tunnel::dig(blocks, curve, [width + VERGE, HEADROOM], material, is_buried)?.blocks());
    }
    Ok(plan)
}
