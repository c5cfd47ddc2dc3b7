//! Streams: a channel of level pools, joined by sloping falls.

use glam::{IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, Material};
use tetravox_shape::{Crease, Face, Fold, Solid};
use tetravox_world::WorldError;

use super::curve::{Curve, CurveOffset};
use super::earthworks::{DEPTH, Earthworks};
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::land::{CORNERS, Land, Soil, in_column};
use crate::tools::water::wetted;

/// The level bank on each side, which holds the outer corners of every wet column.
const BANK: f64 = 1.5;
const DEEPEST: f64 = 3.0;

pub(super) fn plan(
    blocks: &Blocks<'_>,
    curve: &Curve,
    width: f64,
    material: Material,
) -> Result<Plan, WorldError> {
    // Narrower, it could pass between the corners of cells.
    let (half, depth) = ((width / 2.0).max(1.0), (1.0 + width / 5.0).min(DEEPEST));
    let mut works = Earthworks::new(
        blocks,
        Soil::new(blocks.world),
        &downhill_course(blocks, curve, half)?,
        half + BANK,
    )?;
    for (&corner, beside) in &works.corners {
        let Some(height) = works.target.heights.get_mut(&corner) else { continue };
        *height -= depth * (1.0 - (beside.distance / half).powi(2)).max(0.0);
        // No bank is built out into a lake.
        let column = works.land.columns.get(&corner).filter(|column| works.land.is_under_liquid(column));
        *height = column.and_then(|_| works.land.corner(corner)).map_or(*height, |bed| height.min(bed));
    }
    let is_wet = |(place, corners): &(IVec2, [CurveOffset; 4])| {
        corners.iter().any(|corner| corner.distance < half)
            && works.land.columns.get(place).is_some_and(|column| !column.is_built_on())
    };
    let level = |corners: [CurveOffset; 4]| {
        corners.map(|corner| (corner.height + 0.125).floor() as i32).into_iter().min()
    };
    let wet = works.flat_columns().into_iter().filter(is_wet);
    let levels = FxHashMap::from_iter(wet.filter_map(|(place, corners)| Some((place, level(corners)?))));
    let bed = blocks.materials().find("gravel");
    let is_deep = |place: &&IVec2| CORNERS.iter().all(|step| works.corners[&(*place + step)].distance < half);
    works.target.surfaces.extend(levels.keys().filter(is_deep).map(|&place| (place, bed)));

    let mut plan = works.plan()?;
    for (&place, &level) in &levels {
        let block = |cell: CellPos| blocks.after(&plan, cell);
        let under = (1..=DEEPEST as i32 + 3).map(|down| in_column(place, level - down));
        let open = under.take_while(|&cell| block(cell).solid_where(Material::is_solid) != Solid::CUBE);
        let mut poured = Vec::from_iter(open.map(|cell| (cell, wetted(block(cell), material))));
        let is_fed =
            |corner: IVec2| CORNERS.iter().any(|step| levels.get(&(place + corner - step)) > Some(&level));
        let (over, heights) = (in_column(place, level), CORNERS.map(|corner| 4 * u8::from(is_fed(corner))));
        let fall =
            [Crease::Ac, Crease::Bd].into_iter().flat_map(|crease| Fold::new(Face::PosY, heights, crease));
        if let Some(fall) =
            fall.map(Fold::solid).max_by_key(|solid| solid.volume()).filter(|_| block(over).is_air())
        {
            poured.push((over, Block::from_solid(fall, material, Material::AIR)));
        }
        plan.extend(poured);
    }
    Ok(plan)
}

/// The course that water would take: downhill from the higher end, and no higher than the dry land on either shore.
fn downhill_course(blocks: &Blocks<'_>, curve: &Curve, half_width: f64) -> Result<Curve, WorldError> {
    let mut samples = curve.samples.clone();
    if samples[0].y < samples[samples.len() - 1].y {
        samples.reverse();
    }
    let shores = |at: usize| {
        let way = samples[(at + 1).min(samples.len() - 1)] - samples[at.saturating_sub(1)];
        let aside = way.xz().normalize_or_zero().perp() * half_width;
        [aside, -aside].map(|aside| {
            in_column((samples[at].xz() + aside).floor().as_ivec2(), samples[at].y.round() as i32)
        })
    };
    let shores = Vec::from_iter((0..samples.len()).map(shores));
    let land = Land::survey(blocks, Soil::new(blocks.world), shores.as_flattened(), DEPTH)?;
    let mut level = f64::MAX;
    for (sample, shores) in samples.iter_mut().zip(shores) {
        let columns = shores.iter().filter_map(|cell| land.columns.get(&IVec2::new(cell.x, cell.z)));
        let dry = columns.filter(|column| !land.is_under_liquid(column));
        level =
            dry.map(|column| column.heights.iter().sum::<f64>() / 4.0).fold(level.min(sample.y), f64::min);
        sample.y = level;
    }
    Ok(Curve { samples })
}
