//! What an owner asks of a server, and its answers.

use serde::{Deserialize, Serialize};
use tetravox_chunk::Region;

use crate::players::Role;
use crate::text::one_line;

/// A request to a server. Anyone may ask for the players, the regions and the status; the rest is for owners.
/// A player is given by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Lists everyone who has ever joined.
    Players,
    /// Lists the protected regions.
    Regions,
    /// Tells how the server is doing.
    Status,
    /// Gives the invite for a role.
    Invite(Role),
    /// Replaces the invite for a role, and gives the new one. Whoever is connected stays.
    Revoke(Role),
    /// Gives a player another role.
    SetRole(String, Role),
    /// Ends a player's connections. They can join again.
    Kick(String),
    /// Ends a player's connections, and keeps them out.
    Ban(String),
    /// Lets a banned player join again.
    Unban(String),
    /// Lets only owners change a region, which gets this name.
    Protect(String, #[serde(with = "corners")] Region),
    /// Removes the protected region of this name.
    Unprotect(String),
    /// Takes back every block that a player has changed, and what flowed or fell because of it. Cells that others
    /// have changed since stay.
    RollBack(String),
}

impl Command {
    /// The name of its player or its region.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Players | Self::Regions | Self::Status | Self::Invite(_) | Self::Revoke(_) => None,
            Self::SetRole(name, _) | Self::Protect(name, _) => Some(name),
            Self::Kick(name)
            | Self::Ban(name)
            | Self::Unban(name)
            | Self::Unprotect(name)
            | Self::RollBack(name) => Some(name),
        }
    }
}

/// What a [`Command`] gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// The command has been carried out. When a client gets this answer, that has been saved too.
    Done,
    /// The line of an [`Invite`](crate::Invite).
    Invite(String),
    /// Everyone who has ever joined, in the order of their names.
    Players(Vec<Member>),
    /// The protected regions, in the order of their names.
    Regions(Vec<ProtectedRegion>),
    /// See [`Status`].
    Status(Status),
    /// This many cells were taken back.
    RolledBack(u64),
}

impl Answer {
    pub(crate) fn in_plain_text(mut self) -> Self {
        let clean = |text: &mut String| *text = one_line(text);
        match &mut self {
            Self::Invite(line) => clean(line),
            Self::Players(members) => members.iter_mut().for_each(|member| clean(&mut member.name)),
            Self::Regions(regions) => regions.iter_mut().for_each(|protected| clean(&mut protected.name)),
            Self::Done | Self::Status(_) | Self::RolledBack(_) => {}
        }
        self
    }
}

/// Someone who has joined a world at some time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Their name.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// Whether they are in the world now.
    pub online: bool,
    /// Whether they are kept out.
    pub banned: bool,
}

/// A region that only owners may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProtectedRegion {
    /// Its name.
    pub name: String,
    /// Its cells.
    #[serde(with = "corners")]
    pub region: Region,
}

/// How one server is doing. The times are those of its last 1,200 ticks, which is a minute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// The players in the world, on all of its servers.
    pub players: usize,
    /// The connections to this server.
    pub connections: usize,
    /// Whether this is the server that runs the simulation.
    pub simulates: bool,
    /// The chunks in memory.
    pub chunks: usize,
    /// The median tick, in milliseconds.
    pub tick_ms: f64,
    /// The 99th percentile of the ticks, in milliseconds.
    pub tick_p99_ms: f64,
    /// The longest tick, in milliseconds.
    pub tick_max_ms: f64,
    /// The bytes of all messages that it has sent since it started.
    pub sent_bytes: u64,
    /// The bytes of all messages that it has received since it started.
    pub received_bytes: u64,
}

/// A region as its lowest and its highest cell.
mod corners {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use tetravox_chunk::Region;

    pub(super) fn serialize<S: Serializer>(region: &Region, serializer: S) -> Result<S::Ok, S::Error> {
        [region.min().to_array(), region.max().to_array()].serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Region, D::Error> {
        <[[i32; 3]; 2]>::deserialize(deserializer).map(|[low, high]| Region::new(low, high))
    }
}
