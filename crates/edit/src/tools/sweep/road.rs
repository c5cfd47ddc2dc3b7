//! Roads.

use glam::{DVec2, IVec2, IVec3, Vec2Swizzles};
use rustc_hash::FxHashSet;
use tetravox_chunk::{Block, CellPos, Material};
use tetravox_shape::{Axis, Face, Section, Solid};

use super::curve::Curve;
use super::earthworks::Earthworks;
use super::tunnel;
use crate::error::ActionError;
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::combine::liquid;
use crate::tools::land::{Soil, floor_of, in_column};
use crate::tools::strip::prism_between;

/// The level verge on each side, which holds the corners of every paved column.
const VERGE: f64 = 1.42;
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
        let (height, column) = (corners[0].height, works.land.columns.get(&place));
        if column.is_none() && works.land.ground(in_column(place, height as i32 + 2)) == Solid::CUBE {
            buried.insert(place);
            continue;
        }
        let covers =
            |point: DVec2| curve.covers(corners[0].piece, place.as_dvec2() + point.yx(), width / 2.0);
        let paved = tetravox_fit::internal::section(covers);
        if 2 * paved.area() >= Section::FULL.area() {
            works.target.surfaces.insert(place, Some(material));
        }
        if let Some(column) = column.filter(|column| !column.is_built_on() && column.surface != material) {
            let is_crossed = paved != Section::EMPTY && paved != Section::FULL;
            edges
                .extend(is_crossed.then(|| (in_column(place, height.round() as i32), paved, column.surface)));
        }
    }
    let mut plan = works.plan()?;
    for (near, paved, verge) in edges {
        draw_edge(blocks, near, paved, [material, verge], &mut plan);
    }
    if !buried.is_empty() {
        let is_buried = |place: IVec2| buried.contains(&place);
        plan.extend(tunnel::dig(blocks, curve, [width + 1.0, HEADROOM], material, is_buried)?.blocks());
    }
    Ok(plan)
}

/// Parts the top of a column between the road and its verge.
fn draw_edge(
    blocks: &Blocks<'_>,
    near: CellPos,
    paved: Section,
    [road, verge]: [Material; 2],
    plan: &mut Plan,
) {
    let block = |cell: CellPos| blocks.after(plan, cell);
    let solid = |cell: CellPos| block(cell).solid_where(Material::is_solid);
    let Some(top) = floor_of(near, 3, |cell| solid(cell) != Solid::AIR) else { return };
    if solid(top) == Solid::CUBE {
        return plan.set(top, Block::from_solid(prism_between(paved, Axis::Y, 0.0, 1.0), road, verge));
    }
    // The cell's second material is the air, so the smaller part is borrowed from beneath.
    let is_mostly_road = 2 * paved.area() >= Section::FULL.area();
    let (own, other, reveal) =
        if is_mostly_road { (road, verge, paved.complement()) } else { (verge, road, paved) };
    let is_in_sight = |&cell: &CellPos| solid(cell + IVec3::Y).section(Face::NegY) != Section::FULL;
    let seen = Vec::from_iter((0..3).map(|depth| top + IVec3::Y * -depth).take_while(is_in_sight));
    let beneath = top + IVec3::Y * -(seen.len() as i32);
    if solid(beneath) == Solid::CUBE {
        let parted = |&cell: &CellPos| {
            (cell, Block::from_solid(solid(cell), own, liquid(block(cell))).with_reveal(reveal))
        };
        let parted = Vec::from_iter(seen.iter().map(parted));
        plan.extend(parted.into_iter().chain([(beneath, other.into())]));
    }
}
