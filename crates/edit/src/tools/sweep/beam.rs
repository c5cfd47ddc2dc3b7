//! Beams along straight lines in any direction.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3, IVec3};
use rustc_hash::FxHashSet;
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_fit::facet_of;
use tetravox_fit::internal::folded;
use tetravox_shape::{Axis, Solid};
use tetravox_world::WorldError;

use super::wall::built;
use crate::plan::Plan;
use crate::tools::blocks::Blocks;
use crate::tools::strip::{StripCell, prism_between, strip_cells};

/// A round beam that is thinner would break up between the corners of cells.
const THINNEST_ROUND: f64 = 2.5;
/// A round beam is fitted in pieces of this length, so that it needs no large box.
const PIECE: f64 = 16.0;

pub(super) fn plan(
    blocks: &Blocks<'_>,
    points: &[DVec3],
    thickness: f64,
    material: Material,
) -> Result<Plan, WorldError> {
    let mut plan = Plan::new();
    let mut rest = points;
    while rest.len() > 1 {
        blocks.report(points.len() - rest.len(), points.len())?;
        let (run, solids) = first_run(rest, thickness);
        for (cell, solid) in solids {
            let old = blocks.after(&plan, cell);
            plan.set(cell, built(old, solid, material).with_grain(grain(rest[1] - rest[0])));
        }
        rest = &rest[run - 1..];
    }
    Ok(plan)
}

/// A beam of one block's thickness that fills two cells, and keeps within their box.
pub(crate) fn line_of_beam(from: CellPos, to: CellPos, block: Block, old: impl Fn(CellPos) -> Block) -> Plan {
    let (from, to) = (from.min(to), from.max(to));
    let (bounds, way) = (Region::new(from, to), (to - from).as_dvec3());
    let beyond = way / way.abs().max_element();
    let (_, solids) = first_run(&[from.center() - beyond, to.center() + beyond], 1.0);
    let inside = solids.into_iter().filter(|&(cell, _)| bounds.contains(cell));
    inside
        .map(|(cell, solid)| (cell, built(old(cell), solid, block.material()).with_grain(block.grain())))
        .collect()
}

fn grain(way: DVec3) -> Axis {
    Axis::ALL[way.abs().max_position()]
}

/// How many of the points lie in one plane of the grid, or else 2, and the beam through those.
fn first_run(points: &[DVec3], thickness: f64) -> (usize, Vec<(CellPos, Solid)>) {
    let in_plane =
        |axis: Axis| points.iter().take_while(|point| point[axis.index()] == points[0][axis.index()]).count();
    match Axis::ALL.map(|axis| (in_plane(axis), axis)).into_iter().max() {
        Some((run @ 2.., axis)) => (run, square(&points[..run], axis, thickness)),
        _ if thickness < THINNEST_ROUND => (2, bevelled(points[0], points[1])),
        _ => (2, round(points[0], points[1], thickness / 2.0)),
    }
}

fn square(points: &[DVec3], axis: Axis, thickness: f64) -> Vec<(CellPos, Solid)> {
    let flat = Vec::from_iter(
        points.iter().map(|point| DVec2::from(axis.others().map(|other| point[other.index()]))),
    );
    let [low, high] = [-0.5, 0.5].map(|side| points[0][axis.index()] + side * thickness);
    let layers = |StripCell { place, section, .. }| {
        (low.floor() as i32..high.ceil() as i32).map(move |layer| {
            (
                axis.point(layer, place.into()).into(),
                prism_between(section, axis, low - f64::from(layer), high - f64::from(layer)),
            )
        })
    };
    strip_cells(&flat, thickness, |_| true)
        .flat_map(layers)
        .filter(|&(_, solid)| solid != Solid::AIR)
        .collect()
}

/// The cubes along a line, with slopes and corners between them.
fn bevelled(from: DVec3, to: DVec3) -> Vec<(CellPos, Solid)> {
    let (way, steps) = (to - from, (to - from).abs().max_element().ceil());
    let cubes = Vec::from_iter(
        (0..=steps as u32).map(|step| CellPos::containing(from + way * f64::from(step) / steps)),
    );
    let corners =
        FxHashSet::from_iter(cubes.iter().flat_map(|&cube| Region::new(cube, cube + IVec3::ONE).cells()));
    let depth = |corner: IVec3| {
        let aside = (corner.as_dvec3() - from).reject_from(way).length();
        if corners.contains(&corner.into()) { 0.0 } else { -1.0 - aside }
    };
    let near = BTreeSet::from_iter(cubes.iter().flat_map(|&cube| Region::from(cube).grown(1).cells()));
    near.into_iter()
        .map(|cell| (cell, facet_of(cell, depth).into()))
        .filter(|&(_, solid)| solid != Solid::AIR)
        .collect()
}

fn round(from: DVec3, to: DVec3, radius: f64) -> Vec<(CellPos, Solid)> {
    let (way, pieces) = (to - from, (from.distance(to) / PIECE.max(2.0 * radius)).ceil());
    let depth = |corner: IVec3| {
        let point = corner.as_dvec3() - from;
        radius - point.distance(way * (point.dot(way) / way.length_squared()).clamp(0.0, 1.0))
    };
    let piece = |index: u32| {
        let [first, last] =
            [index, index + 1].map(|end| CellPos::containing(from + way * f64::from(end) / pieces));
        folded(Region::new(first, last).grown(radius.ceil() as u16 + 1), depth, |_| false)
    };
    let mut seen = FxHashSet::default();
    (0..pieces as u32).flat_map(piece).filter(|&(cell, _)| seen.insert(cell)).collect()
}
