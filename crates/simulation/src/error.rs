use std::sync::Arc;

use tetravox_chunk::CellPos;
use tetravox_world::WorldError;

/// What went wrong in a simulation. It can go on after any of these but [`Replaced`](Self::Replaced).
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// A game's callback returned an error or panicked. What it had done is taken back.
    #[error("the callback for {cell} failed: {cause}")]
    #[non_exhaustive]
    Callback {
        /// The cell that it was called for.
        cell: CellPos,
        /// Its error, or the message of its panic.
        cause: Arc<dyn std::error::Error + Send + Sync>,
    },
    /// A tick's callbacks were still running at the [time limit](crate::Simulation::set_time_limit), in the one for
    /// this cell. That one is never called again.
    #[error("the callback for {0} ran past the time limit, and has been removed")]
    TimedOut(CellPos),
    /// A callback has made too many edits, or too many ticks are scheduled. It holds the limit.
    #[error("{0}")]
    OverLimit(&'static str),
    /// Something that was saved cannot be read. It stays in the save as it is.
    #[error("the saved {what} cannot be read: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// What it is.
        what: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The world has been given a newer simulation, so nothing that this one did would be saved.
    #[error("this simulation has been replaced by a newer one of the same world")]
    Replaced,
    /// The world refused.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl SimulationError {
    pub(crate) fn unreadable(what: impl Into<String>, cause: impl ToString) -> Self {
        Self::Unreadable { what: what.into(), cause: cause.to_string() }
    }
}
