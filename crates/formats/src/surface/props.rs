//! The closed surfaces of a build's props. Each is a shell of its own, which may touch or overlap the others.

use std::collections::hash_map::Entry;

use glam::DVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::Variant;
use tetravox_chunk::{ChunkPos, Collision, Grid};
use tetravox_shape::internal::SymmetryExt;

use super::closed;
use crate::error::Result;
use crate::stages::Stages;
use crate::{Blueprint, Progress};

type Triangle = ([DVec3; 3], DVec3);

/// Calls `emit` with each triangle of the props that collide, anticlockwise from outside, with its normal.
pub(super) fn triangles(
    blueprint: &Blueprint,
    progress: &Progress,
    mut emit: impl FnMut([DVec3; 3], DVec3) -> Result<()>,
) -> Result<()> {
    let mut shells = FxHashMap::<*const Variant, Vec<Triangle>>::default();
    progress.each("writing", blueprint.grid().chunks(), |(position, _)| {
        for (cell, sited) in blueprint
            .props_in(position)
            .filter(|(_, sited)| sited.definition.collision != Collision::Passable)
        {
            let shell = match shells.entry(sited.variant) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(shell_of(sited.variant)?),
            };
            for &(corners, normal) in &*shell {
                let [a, b, c] = corners.map(|corner| cell.corner() + sited.to_cell(corner));
                emit(
                    if sited.symmetry.is_reflection() { [a, c, b] } else { [a, b, c] },
                    sited.symmetry.apply_f64(normal),
                )?;
            }
        }
        Ok(())
    })
}

fn shell_of(variant: &Variant) -> Result<Vec<Triangle>> {
    let (mut grid, mut shell) = (Grid::new([variant.resolution as u32; 3]), Vec::new());
    grid.set_chunk(ChunkPos::default(), variant.blocks.clone());
    closed::triangles(&grid, &Progress::new(), |corners, normal| {
        shell.push((corners.map(|corner| corner / f64::from(variant.resolution)), normal));
        Ok(())
    })?;
    Ok(shell)
}
