//! Rows of props that follow a line and the ground.

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CellPos};
use tetravox_shape::{Axis, Solid, Symmetry};

use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::combine::liquid;
use crate::tools::land::{floor_of, in_column};

/// How far above and below the line the ground is looked for, in cells.
const REACH: i32 = 24;

pub(super) fn plan(blocks: &Blocks<'_>, points: &[DVec3], spacing: f64, block: Block) -> Plan {
    let is_floor = |cell: CellPos| blocks.get(cell).solid_where(|part| part.is_solid()) != Solid::AIR;
    let (mut plan, mut last) = (Plan::new(), None::<IVec2>);
    for ends in points.windows(2) {
        let (way, places) = (ends[1] - ends[0], places(ends[0], ends[1]));
        let block =
            if way.z.abs() > way.x.abs() { block.transformed(Symmetry::turn(Axis::Y)) } else { block };
        for (step, &place) in places.iter().enumerate() {
            if last.is_some_and(|last| (place - last).as_dvec2().length() < spacing - 0.25) {
                continue;
            }
            let height = ends[0].y + way.y * step as f64 / (places.len() - 1).max(1) as f64;
            let on_line = in_column(place, height.round() as i32);
            let foot = floor_of(on_line, REACH, is_floor).map_or(on_line, |floor| floor + IVec3::Y);
            let parts = blocks.materials().prop_cells(foot, block);
            let is_free = |cell: CellPos| {
                let old = blocks.get(cell);
                plan.get(cell).is_none() && (blocks.is_plant(old) || old.prop().is_none() && !is_floor(cell))
            };
            if parts.iter().all(|&(cell, _)| is_free(cell)) {
                let around = |cell, part: Block| {
                    if part.fill().is_air() { liquid(blocks.get(cell)) } else { part.fill() }
                };
                plan.extend(
                    parts
                        .into_iter()
                        .map(|(cell, part)| (cell, part.with_materials(part.material(), around(cell, part)))),
                );
                last = Some(place);
            }
        }
    }
    plan
}

/// The columns from one point's to another's, each beside the one before.
fn places(from: DVec3, to: DVec3) -> Vec<IVec2> {
    let [first, last] = [from, to].map(|point| point.xz().floor().as_ivec2());
    let (way, signs) = (last - first, (last - first).signum());
    let next = |&place: &IVec2| {
        let steps =
            [signs.with_y(0), signs.with_x(0)].into_iter().filter(|&step| (last - place).dot(step) > 0);
        steps.map(|step| place + step).min_by_key(|&next| (next - first).perp_dot(way).abs())
    };
    std::iter::successors(Some(first), next).collect()
}
