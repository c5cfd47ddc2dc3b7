//! Turning the steps of a build into slopes.

mod steps;
mod terraces;

use tetravox_chunk::internal::Packer;
use tetravox_chunk::{Block, Grid, LocalPos, Neighbourhood};

use crate::error::Result;
use crate::stages::Stages;
use crate::{Blueprint, Progress, Smoothing, grids, stairs};

/// `has_ground` says that its natural materials are land, and not merely what something is built of.
pub(crate) fn smooth(
    blueprint: &Blueprint,
    smoothing: Smoothing,
    has_ground: bool,
    progress: &Progress,
) -> Result<Blueprint> {
    blueprint.map_grids(|grid| {
        let mut grid = grids::map_blocks(grid, stairs::sloped);
        if smoothing == Smoothing::All {
            if has_ground {
                grid = recut(&grid, progress, |around| terraces::cut(around, blueprint.materials()))?;
            }
            // A trunk that stands at the edge of a terrace is no step.
            let is_trunk = |block: Block| has_ground && block.material().has_grain();
            let cut = |around: &Neighbourhood| {
                steps::cut(around).into_iter().filter(|&(_, block)| !is_trunk(block)).collect()
            };
            grid = recut(&grid, progress, cut)?;
        }
        Ok(grid)
    })
}

/// The grid with the blocks that `cut` gives for each chunk.
fn recut(
    grid: &Grid,
    progress: &Progress,
    cut: impl Fn(&Neighbourhood) -> Vec<(LocalPos, Block)>,
) -> Result<Grid> {
    let (mut smoothed, packer) = (Grid::new(grid.size()), Packer::default());
    let mut unpacked = grids::UnpackedChunks::new(grid);
    progress.each("smoothing", grid.chunks(), |(position, _)| {
        let around = unpacked.around(position);
        let mut chunk = around.center().clone();
        cut(&around).into_iter().for_each(|(cell, block)| _ = chunk.set(cell, block));
        smoothed.set_chunk(position, packer.store(chunk));
        Ok(())
    })?;
    Ok(smoothed)
}
