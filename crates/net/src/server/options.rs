//! The choices that are made once for a server.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};

use tetravox_physics::BodySettings;

use super::cluster::Cluster;
use crate::key::PlayerId;

/// What the players of a server may do, beside their roles. The default suits a game in which one walks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The game's name and version. A client that [gives another](crate::JoinOptions::game) is told to update.
    pub game: String,
    /// The most players at one time, on this server: 256.
    pub max_players: usize,
    /// The body of a new player, who starts at the generator's spawn.
    pub body: BodySettings,
    /// Whether a client may [replace its body](crate::Client::set_body), and so fly and teleport: false.
    pub moves_freely: bool,
    /// How far from the eye a player can change a block: 8 blocks.
    pub reach: f64,
    /// How far away a player sees other players and entities: 256 blocks.
    pub view_distance: f64,
    /// Whether builders may write the world's data and add materials and props: false.
    pub builders_write_data: bool,
    /// Keys of which each player has a value of their own, which they may always write. It starts as the world's.
    pub personal_keys: Vec<String>,
    /// The prefixes of keys that clients neither see nor write.
    pub private_prefixes: Vec<String>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            game: String::new(),
            max_players: 256,
            body: BodySettings::default(),
            moves_freely: false,
            reach: 8.0,
            view_distance: 256.0,
            builders_write_data: false,
            personal_keys: Vec::new(),
            private_prefixes: Vec::new(),
        }
    }
}

impl Rules {
    /// Those of a sandbox: players go where they like, and builders change anything from anywhere.
    pub fn creative() -> Self {
        let (reach, view_distance) = (f64::INFINITY, f64::INFINITY);
        Self { moves_freely: true, reach, view_distance, builders_write_data: true, ..Self::default() }
    }

    pub(super) fn is_personal(&self, key: &str) -> bool {
        self.personal_keys.iter().any(|personal| personal == key)
    }

    /// Whether all clients have the same value of a key.
    pub(super) fn is_shared(&self, key: &str) -> bool {
        let is_private = self.private_prefixes.iter().any(|prefix| key.starts_with(prefix));
        !is_private && !crate::sync::keys::is_private(key) && !self.is_personal(key)
    }
}

/// Choices for [`Server::start`](crate::Server::start).
#[must_use]
pub struct ServerOptions {
    pub(super) address: SocketAddr,
    pub(super) rules: Rules,
    pub(super) owner: Option<PlayerId>,
    pub(crate) cluster: Option<Box<dyn Cluster>>,
}

impl ServerOptions {
    /// The default rules, on a free port that only this machine can reach.
    pub fn new() -> Self {
        Self { address: (Ipv4Addr::LOCALHOST, 0).into(), rules: Rules::default(), owner: None, cluster: None }
    }

    /// Listens on a UDP address. `0.0.0.0` lets other machines in. Port 0 is any free one, and if it can be, the one
    /// that this world had last, so that its invites stay right.
    pub fn listen(self, address: impl Into<SocketAddr>) -> Self {
        Self { address: address.into(), ..self }
    }

    /// Makes a player an owner whom no other can put out or demote, as a host should be.
    pub fn owner(self, player: PlayerId) -> Self {
        Self { owner: Some(player), ..self }
    }

    /// Uses these rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for ServerOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ServerOptions");
        fields.field("address", &self.address).field("rules", &self.rules).finish_non_exhaustive()
    }
}
