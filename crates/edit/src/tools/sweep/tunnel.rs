//! Tunnels.

use glam::{DVec2, IVec2, IVec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::{Material, Region};
use tetravox_fit::internal::folded;
use tetravox_shape::Solid;

use super::curve::Curve;
use crate::error::ActionError;
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::combine::carved;
use crate::tools::land::{Soil, in_column, tiles};
use crate::tools::water::spill;

/// The vault's distance counts this many times the floor's, which keeps the floor flat up to the walls.
const VAULT_WEIGHT: f64 = 3.0;

pub(super) fn plan(
    blocks: &Blocks<'_>,
    curve: &Curve,
    size: [f64; 2],
    material: Material,
) -> Result<Plan, ActionError> {
    dig(blocks, curve, size, material, |_| true)
}

/// The part of a tunnel in some columns.
pub(super) fn dig(
    blocks: &Blocks<'_>,
    curve: &Curve,
    [width, height]: [f64; 2],
    material: Material,
    is_dug: impl Fn(IVec2) -> bool,
) -> Result<Plan, ActionError> {
    let radii = DVec2::new(width / 2.0, (width / 2.0).min(height / 2.0));
    let (soil, corners) = (Soil::new(blocks.world).with(material), curve.corners(0.0, radii.x + 2.0));
    let depth = |point: IVec3| {
        corners.get(&IVec2::new(point.x, point.z)).map_or(f64::MIN, |beside| {
            let up = f64::from(point.y) - beside.height;
            let share = DVec2::new(beside.distance, (up - height + radii.y).max(0.0)) / radii;
            up.min((1.0 - share.length()) * radii.min_element() * VAULT_WEIGHT)
        })
    };
    let (mut plan, tiles) = (Plan::new(), tiles(corners.keys().copied().filter(|&place| is_dug(place))));
    for (done, places) in tiles.iter().enumerate() {
        blocks.report(done, tiles.len())?;
        let cells = |&place: &IVec2| {
            let floor = corners[&place].height;
            Region::new(
                in_column(place, floor.floor() as i32 - 2),
                in_column(place, (floor + height) as i32 + 2),
            )
        };
        let Some(region) = places.iter().map(cells).reduce(Region::union) else { continue };
        let hollows = FxHashMap::from_iter(folded(region, depth, |_| false));
        for place in places {
            let floor = corners[place].height;
            let is_paved = curve.covers(corners[place].piece, place.as_dvec2() + 0.5, radii.x - 0.25);
            for cell in cells(place).cells() {
                let (old, hollow) = (blocks.get(cell), hollows.get(&cell).copied());
                let is_floor = is_paved && (floor - 1.5..floor + 0.25).contains(&cell.y.into());
                let is_ground =
                    soil.ground_in(old, cell) == old.solid_where(Material::is_solid) && old.prop().is_none();
                if is_ground && old.solid_material().is_some() && (is_floor || hollow.is_some()) {
                    let new = carved(old, hollow.unwrap_or(Solid::AIR));
                    let paved = |part: Material| if is_floor && part.is_solid() { material } else { part };
                    plan.set(cell, new.with_materials(paved(new.material()), paved(new.fill())));
                }
            }
        }
    }
    spill(blocks, &mut plan).map_err(ActionError::WouldEscape)?;
    Ok(plan)
}
