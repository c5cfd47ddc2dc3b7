//! Players, as servers and clients show them to a game.

use std::fmt;
use std::str::FromStr;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::error::NetError;
use crate::key::PlayerId;
use crate::message::{Message, Payload};

/// What a player may do. Each may do all that the lower ones may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Moves, chats, and opens doors.
    Visitor,
    /// Builds outside the protected regions.
    Builder,
    /// Builds anywhere, and gives [commands](crate::Command).
    Owner,
}

impl Role {
    /// Every role, the lowest first.
    pub const ALL: &[Self] = &[Self::Visitor, Self::Builder, Self::Owner];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Visitor => "visitor",
            Self::Builder => "builder",
            Self::Owner => "owner",
        })
    }
}

impl FromStr for Role {
    type Err = NetError;

    fn from_str(text: &str) -> Result<Self, NetError> {
        let role = Self::ALL.iter().find(|role| role.to_string().eq_ignore_ascii_case(text));
        role.copied().ok_or_else(|| NetError::Invalid("a role is visitor, builder or owner".into()))
    }
}

/// Someone who is in the world now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Who they are.
    pub id: PlayerId,
    /// Their name. No other player of this world has one that looks like it.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// Their position and appearance. A client has these only for other players who are [in
    /// sight](crate::Rules::view_distance).
    pub replica: Option<Replica>,
}

/// The replicated state of a player or an entity. On a client it is interpolated between the server's reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replica {
    /// The middle of the feet.
    pub position: DVec3,
    /// The velocity, in blocks a second.
    pub velocity: DVec3,
    /// Where a player looks or an entity faces, in radians as for a camera.
    pub yaw: f64,
    /// How far up or down a player looks, in radians as for a camera.
    pub pitch: f64,
    /// Whether it stands on something.
    pub is_on_ground: bool,
    /// Whether it crouches.
    pub is_crouching: bool,
    pub(crate) appearance: Option<Payload>,
}

impl Replica {
    /// What the player has [set](crate::Client::set_appearance), or the server [tells](crate::Server::replicate) of
    /// the entity, if it is of this type.
    pub fn appearance<T: Message>(&self) -> Option<T> {
        self.appearance.as_ref()?.read()
    }
}
