//! Upright walls along straight lines.

use glam::{DVec2, DVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_shape::{Axis, Section, Solid};
use tetravox_world::WorldError;

use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::combine::{added, carved, liquid};
use crate::tools::strip::{StripCell, prism_between, strip_cells};

const DEEPEST_FOOTING: i32 = 12;

pub(super) fn plan(
    blocks: &Blocks<'_>,
    points: &[DVec3],
    [thickness, height]: [f64; 2],
    is_on_ground: bool,
    material: Material,
) -> Result<Plan, WorldError> {
    let (mut plan, flat) = (Plan::new(), Vec::from_iter(points.iter().map(|point| point.zx())));
    for StripCell { place, section, line } in strip_cells(&flat, thickness, |_| true) {
        blocks.report(line, points.len())?;
        let (from, to) = (points[line], points[line + 1]);
        let foot_at = |point: DVec2| {
            let way = (to - from).zx();
            from.y + (to.y - from.y) * ((point - from.zx()).dot(way) / way.length_squared()).clamp(0.0, 1.0)
        };
        let (middle, cell) = (foot_at(place.as_dvec2() + 0.5), |y: i32| CellPos::new(place.y, y, place.x));
        let is_level = from.y == to.y;
        let level_along = [Axis::X, Axis::Z].into_iter().find(|axis| (to - from)[axis.index()] == 0.0);
        // Only a wall along the grid can have a sloping top. Any other climbs in steps.
        let ramp = level_along.filter(|_| !is_level && section == Section::FULL);
        let (foot, top) =
            if is_level { (middle, middle + height) } else { (middle.floor(), (middle + height).round()) };
        let is_open = |&y: &i32| blocks.get(cell(y)).solid_where(Material::is_solid) != Solid::CUBE;
        let under = foot.ceil() as i32 - 1;
        let footing = (under - DEEPEST_FOOTING..=under).rev().find(|y| !is_open(y)).filter(|_| is_on_ground);
        let foot = footing.map_or(foot, |ground| f64::from(ground) + 1.0);
        let rise =
            ramp.map_or(0.0, |_| ((to.y - from.y) / (to - from).zx().length()).abs().min(height) + 1.0);
        for y in foot.floor() as i32..(top + rise).ceil() as i32 {
            let solid = match ramp {
                Some(along) => {
                    let under_top = |point: DVec3| foot_at(point.zx()) + height - point.y;
                    let mut fitted = tetravox_fit::prism(Region::from(cell(y)), along, under_top);
                    fitted.next().map_or(Solid::AIR, |(_, shape)| shape.into())
                }
                None => prism_between(section, Axis::Y, foot - f64::from(y), top - f64::from(y)),
            };
            plan.extend(
                (solid != Solid::AIR).then(|| (cell(y), built(blocks.get(cell(y)), solid, material))),
            );
        }
    }
    Ok(plan)
}

/// A block with a piece of a wall or a beam in it. A cell cannot hold that, sloping ground and air, so there the
/// ground fills the rest of the cell or none of it.
pub(super) fn built(old: Block, solid: Solid, material: Material) -> Block {
    let present = old.solid_where(Material::is_solid);
    match old.solid_material() {
        _ if material.is_air() => carved(old, solid),
        Some(other) if other != material && material.is_solid() && old.prop().is_none() => {
            let around = if 2 * present.volume() > Solid::CUBE.volume() { other } else { liquid(old) };
            Block::from_solid(solid, material, around)
        }
        _ => added(old, solid, material),
    }
}
