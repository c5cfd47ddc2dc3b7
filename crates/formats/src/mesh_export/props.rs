//! The closed surfaces of a build's props. Each is a shell of its own, and a slicer unites those that overlap.

use std::collections::hash_map::Entry;

use glam::DVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{SitedProp, Variant};
use tetravox_chunk::{ChunkPos, Grid};

use super::closed;
use crate::error::Result;
use crate::stages::Stages;
use crate::{Blueprint, Progress};

type Triangle = [DVec3; 3];

/// A prop is made this much larger, so that it overlaps what it touches and shares no edge with it. A prime keeps its
/// vertices off those of its neighbours.
const GROWTH: f64 = 1.0 + 1.0 / 1021.0;

/// Calls `emit` with each triangle of the props' blocks, anticlockwise from outside.
pub(super) fn triangles(
    blueprint: &Blueprint,
    progress: &Progress,
    mut emit: impl FnMut(Triangle) -> Result<()>,
) -> Result<()> {
    let mut shells = FxHashMap::<*const Variant, Vec<Triangle>>::default();
    progress.each("writing", blueprint.grid().chunks(), |(position, _)| {
        for (cell, sited) in blueprint.props_in(position).filter(|(_, sited)| is_printed(sited)) {
            let shell = match shells.entry(sited.variant) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => slot.insert(shell_of(sited.variant)?),
            };
            for corners in &*shell {
                let [a, b, c] =
                    corners.map(|corner| cell.corner() + sited.to_cell((corner - 0.5) * GROWTH + 0.5));
                emit(if sited.symmetry.is_reflection() { [a, c, b] } else { [a, b, c] })?;
            }
        }
        Ok(())
    })
}

/// Sheets have no volume, so a prop of nothing else is left out.
pub(super) fn is_printed(sited: &SitedProp<'_>) -> bool {
    !sited.variant.pieces().is_empty()
}

fn shell_of(variant: &Variant) -> Result<Vec<Triangle>> {
    let (mut grid, mut shell) = (Grid::new([variant.resolution as u32; 3]), Vec::new());
    grid.set_chunk(ChunkPos::default(), variant.blocks.clone());
    closed::triangles(&grid, &Progress::new(), |corners| {
        shell.push(corners.map(|corner| corner / f64::from(variant.resolution)));
        Ok(())
    })?;
    Ok(shell)
}
