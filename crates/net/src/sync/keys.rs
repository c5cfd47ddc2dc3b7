//! The keys of a world's data that only a server reads and writes. docs/files/save-format.md has their values.

use crate::key::PlayerId;
use crate::players::Role;

const SERVER: &str = "tetravox.server.";
/// The prefixes of what a simulation saves.
pub(crate) const SIMULATION: [&str; 2] = ["tetravox.simulation", "tetravox.entity."];

pub(crate) const IDENTITY: &str = "tetravox.server.key";
pub(crate) const PORT: &str = "tetravox.server.port";
pub(crate) const INVITE: &str = "tetravox.server.invite/";
pub(crate) const MEMBER: &str = "tetravox.server.member/";
pub(crate) const REGION: &str = "tetravox.server.region/";

pub(crate) fn is_simulation(key: &str) -> bool {
    SIMULATION.iter().any(|prefix| key.starts_with(prefix))
}

pub(crate) fn is_private(key: &str) -> bool {
    key.starts_with(SERVER) || is_simulation(key)
}

pub(crate) fn invite(role: Role) -> String {
    format!("{INVITE}{role}")
}

pub(crate) fn member(player: PlayerId) -> String {
    format!("{MEMBER}{player}")
}

pub(crate) fn region(name: &str) -> String {
    format!("{REGION}{}", name.to_lowercase())
}

pub(crate) fn body(player: PlayerId) -> String {
    format!("{SERVER}body/{player}")
}

/// A player's own value of a key.
pub(crate) fn personal(player: PlayerId, key: &str) -> String {
    format!("{SERVER}personal/{player}/{key}")
}

/// Who has defined a material or a prop, and in how many bytes.
pub(crate) const DEFINED: &str = "tetravox.server.defined/";

/// The prefix of a player's edits.
pub(crate) fn edits(player: PlayerId) -> String {
    format!("{SERVER}edit/{player}/")
}

pub(crate) fn session(player: PlayerId, session: u64) -> String {
    format!("{SERVER}session/{player}/{session:016x}")
}
