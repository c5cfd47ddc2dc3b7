//! The block updates that are still to come.

use std::collections::{BTreeMap, BTreeSet};

use tetravox_chunk::CellPos;

use crate::SimulationError;

const MOST_SCHEDULED: usize = 1 << 18;

#[derive(Clone, Default)]
pub(crate) struct UpdateQueue {
    /// The tick for each cell, and the same in the order of time.
    due: BTreeMap<CellPos, u64>,
    queue: BTreeSet<(u64, CellPos)>,
    /// The cells whose neighbours have changed, and that have not been told.
    pub nudged: BTreeSet<CellPos>,
}

impl UpdateQueue {
    pub(crate) fn is_empty(&self) -> bool {
        self.due.is_empty() && self.nudged.is_empty()
    }

    /// A cell keeps the earlier of two ticks.
    pub(crate) fn schedule(&mut self, cell: CellPos, tick: u64) -> Result<(), SimulationError> {
        match self.due.get(&cell) {
            Some(&earlier) if earlier <= tick => return Ok(()),
            Some(&later) => _ = self.queue.remove(&(later, cell)),
            None if self.due.len() >= MOST_SCHEDULED => {
                return Err(SimulationError::OverLimit("at most 262,144 cells may have a tick scheduled"));
            }
            None => {}
        }
        self.due.insert(cell, tick);
        self.queue.insert((tick, cell));
        Ok(())
    }

    pub(crate) fn scheduled(&self) -> impl Iterator<Item = (u64, CellPos)> {
        self.queue.iter().copied()
    }

    /// Takes some of the cells whose tick has come, oldest first. Those that are not ready stay.
    pub(crate) fn take_due(
        &mut self,
        now: u64,
        most: usize,
        mut is_ready: impl FnMut(CellPos) -> bool,
    ) -> Vec<CellPos> {
        let due =
            self.queue.extract_if(..(now + 1, CellPos::new(i32::MIN, 0, 0)), |&(_, cell)| is_ready(cell));
        let cells = Vec::from_iter(due.take(most).map(|(_, cell)| cell));
        cells.iter().for_each(|cell| _ = self.due.remove(cell));
        cells
    }
}
