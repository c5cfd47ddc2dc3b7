use tetravox_simulation::SimulationError;
use tetravox_world::WorldError;

/// Why a server or a client could not do something.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// A text is not an invite. It holds the part that is wrong.
    #[error("that is not a whole invite: {0}. Copy all of the line that starts with tetravox://")]
    Invite(&'static str),
    /// A name, a text or a message breaks this rule, and was not sent.
    #[error("{0}")]
    Invalid(String),
    /// A server cannot use its address.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The address.
        address: std::net::SocketAddr,
        /// What the system said.
        cause: String,
    },
    /// There is no connection. One that has been made before resumes by itself.
    #[error("{0}")]
    Unreachable(String),
    /// The server has refused a player or a command, or ended the connection for good, with this reason.
    #[error("{0}")]
    Refused(String),
    /// The other side has sent what the protocol does not allow.
    #[error("a message cannot be read: {0}")]
    Malformed(String),
    /// The database cannot be used.
    #[error("{0}")]
    Database(String),
    /// See [`WorldError`].
    #[error(transparent)]
    World(#[from] WorldError),
    /// See [`SimulationError`].
    #[error(transparent)]
    Simulation(#[from] SimulationError),
}

impl NetError {
    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }
}

pub(crate) type Result<T = (), E = NetError> = std::result::Result<T, E>;
