//! What a game's callback can see and do.

use std::fmt;

use tetravox_chunk::{Block, CellPos};
use tetravox_world::{CellChange, World};

use crate::SimulationError;

/// How many blocks and ticks one call may set and schedule.
const MOST_EFFECTS: usize = 4096;

/// What some calls have done.
#[derive(Default)]
pub(super) struct Effects {
    pub cells: Vec<CellChange>,
    /// Each with its delay.
    pub scheduled: Vec<(CellPos, u32)>,
}

/// One call of a callback for one block.
pub struct Update<'a> {
    pub(super) world: &'a mut World,
    pub(super) cell: CellPos,
    pub(super) block: Block,
    pub(super) tick: u64,
    pub(super) random: fastrand::Rng,
    pub(super) effects: Effects,
}

impl Update<'_> {
    /// The cell that it is for.
    pub fn cell(&self) -> CellPos {
        self.cell
    }

    /// The block that was there when the call began.
    pub fn block(&self) -> Block {
        self.block
    }

    /// The [number](crate::Simulation::ticks) of this tick.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A [fork](World::fork) of the world, with all that has been set so far. It has none of the data.
    pub fn world(&self) -> &World {
        self.world
    }

    /// Puts a block in a cell.
    ///
    /// # Errors
    /// As for [`World::set`], and after 4,096 blocks and ticks in one call.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) -> Result<(), SimulationError> {
        let (cell, block) = (cell.into(), block.into());
        self.check_room()?;
        let before = self.world.set(cell, block)?;
        self.effects.cells.push(CellChange::new(cell, before, block));
        Ok(())
    }

    /// The same as [`Simulation::schedule`](crate::Simulation::schedule).
    ///
    /// # Errors
    /// When the cell is outside the world, and after 4,096 blocks and ticks in one call.
    pub fn schedule(&mut self, cell: impl Into<CellPos>, ticks: u32) -> Result<(), SimulationError> {
        let cell = cell.into();
        self.check_room()?;
        World::check_region(cell.into())?;
        self.effects.scheduled.push((cell, ticks));
        Ok(())
    }

    /// A random number from 0 up to 1. It is seeded by the cell and the tick, so every run gets the same.
    pub fn random(&mut self) -> f64 {
        self.random.f64()
    }

    fn check_room(&self) -> Result<(), SimulationError> {
        let has_room = self.effects.cells.len() + self.effects.scheduled.len() < MOST_EFFECTS;
        has_room
            .then_some(())
            .ok_or(SimulationError::OverLimit("one call may set and schedule at most 4,096 cells"))
    }
}

impl fmt::Debug for Update<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Update").field("cell", &self.cell).field("block", &self.block).finish_non_exhaustive()
    }
}
