//! Straight lines of blocks, by a DDA along the longest axis.

use glam::IVec3;
use tetravox_chunk::internal::Packer;
use tetravox_chunk::{Block, CellPos, Region};
use tetravox_shape::Solid;
use tetravox_world::{World, WorldError};

use super::sweep::line_of_beam;
use crate::plan::Plan;

impl Plan {
    /// A straight line of one block. It is the same from either end. A slanted line of cubes is a smooth
    /// [beam](crate::Sweep::beam).
    ///
    /// # Errors
    /// When the box between its ends leaves the world or is too large.
    pub fn line(
        from: impl Into<CellPos>,
        to: impl Into<CellPos>,
        block: impl Into<Block>,
    ) -> Result<Self, WorldError> {
        Self::line_among(from.into(), to.into(), block.into(), |_| Block::AIR)
    }

    /// A line that keeps what it can of the blocks that are there.
    pub(crate) fn line_among(
        from: CellPos,
        to: CellPos,
        block: Block,
        old: impl Fn(CellPos) -> Block,
    ) -> Result<Self, WorldError> {
        World::check_region(Region::new(from, to))?;
        let is_slanted = (to - from).cmpne(IVec3::ZERO).bitmask().count_ones() > 1;
        if is_slanted && block.solid() == Solid::CUBE {
            return Ok(line_of_beam(from, to, block, old));
        }
        let (from, to) = (from.min(to), from.max(to));
        let span = (to - from).as_dvec3();
        let steps = (to - from).abs().max_element();
        let cell = |step: i32| from + (span * f64::from(step) / f64::from(steps.max(1))).round().as_ivec3();
        let (mut plan, packer, cells) =
            (Self::new(), Packer::default(), Vec::from_iter((0..=steps).map(cell)));
        for in_chunk in cells.chunk_by(|a, b| a.chunk() == b.chunk()) {
            plan.overlay_cells(in_chunk.iter().map(|&cell| (cell, block)), &packer);
        }
        Ok(plan)
    }
}
