use std::io;

use tetravox_chunk::internal::suggestion;
use tetravox_edit::ActionError;
use tetravox_formats::FormatError;
use tetravox_shape::ShapeError;
use tetravox_simulation::SimulationError;
use tetravox_world::WorldError;

/// Why a line did not run. It has changed nothing, unless only the answer to `save` failed, or it was a `tick`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConsoleError {
    /// The word is not one of the names that could stand in its place.
    #[error("there is no {kind} {name:?}{}", suggestion(nearest))]
    #[non_exhaustive]
    Unknown {
        /// What it should name, such as `command` or `shape`.
        kind: &'static str,
        /// The word.
        name: String,
        /// The known name that is most like it. It is empty if none is much like it.
        nearest: &'static str,
    },
    /// An argument is missing, is one too many, or is not of its kind.
    #[error("{problem}; usage: {usage}")]
    #[non_exhaustive]
    Usage {
        /// What is wrong.
        problem: String,
        /// How the command is written.
        usage: String,
    },
    /// The line is well formed, but cannot be done as things stand.
    #[error("{0}")]
    Refused(String),
    /// An ID or a readable form is not a shape.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A file could not be imported or exported.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// The world refused.
    #[error(transparent)]
    World(#[from] WorldError),
    /// An answer could not be written.
    #[error("the answer could not be written: {0}")]
    Output(io::Error),
}

impl From<ActionError> for ConsoleError {
    fn from(error: ActionError) -> Self {
        match error {
            ActionError::World(error) => Self::World(error),
            refusal => Self::Refused(refusal.to_string()),
        }
    }
}

impl From<SimulationError> for ConsoleError {
    fn from(error: SimulationError) -> Self {
        match error {
            SimulationError::World(error) => Self::World(error),
            failure => Self::Refused(failure.to_string()),
        }
    }
}

pub(crate) type Result<T = (), E = ConsoleError> = std::result::Result<T, E>;
