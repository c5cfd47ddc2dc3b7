//! The other servers of the same world, as one server knows them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetravox_platform::Instant;
use tetravox_world::{Change, World};

use crate::error::Result;
use crate::key::PlayerId;
use crate::message::Payload;
use crate::protocol::{Presence, Sighting};

/// Twice as often as clients are told, so that what they get is not much older.
const NEWS_INTERVAL: Duration = Duration::from_millis(45);
/// A server without players says that this often.
const QUIET_INTERVAL: Duration = Duration::from_secs(1);
/// The players of a server that has said nothing for this long have gone.
const SERVER_TIMEOUT: Duration = Duration::from_secs(3);

/// What is for players wherever they are connected.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Relay {
    /// A name, or none for the server, and a line.
    Chat(Option<String>, String),
    /// For one player, or for all.
    Message(Option<PlayerId>, Payload),
    Kick(PlayerId, String),
}

/// What a server tells the others, and nobody saves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct News {
    pub players: Vec<Presence>,
    pub sightings: Vec<Sighting>,
    pub relays: Vec<Relay>,
}

/// A store that several servers write to.
pub(crate) trait Cluster: Send {
    /// Lets the next server start, now that this one has saved its keys.
    fn note_started(&mut self);

    /// Brings the other servers' changes into the world. It gives what clients must be told, in order.
    fn receive(&mut self, world: &mut World) -> Result<Vec<Change>>;

    /// Sends news, and gives what has come, each with its server's number.
    fn exchange(&mut self, news: Option<News>) -> Vec<(u64, News)>;

    /// The number of the current term while this server is the leader, which simulates. Each term has a new number.
    fn term(&self) -> Option<u64>;

    /// Whether the store cannot be reached at present, so that what needs it should wait.
    fn is_away(&self) -> bool;
}

pub(super) struct OtherServers {
    pub cluster: Option<Box<dyn Cluster>>,
    latest: BTreeMap<u64, (News, Instant)>,
    relays: Vec<Relay>,
    told: Instant,
    was_empty: bool,
}

impl OtherServers {
    pub(super) fn new(cluster: Option<Box<dyn Cluster>>) -> Self {
        Self { cluster, latest: BTreeMap::new(), relays: Vec::new(), told: Instant::now(), was_empty: true }
    }

    /// A server that is alone always simulates.
    pub(super) fn term(&self) -> Option<u64> {
        self.cluster.as_ref().map_or(Some(0), |cluster| cluster.term())
    }

    pub(super) fn is_away(&self) -> bool {
        self.cluster.as_ref().is_some_and(|cluster| cluster.is_away())
    }

    pub(super) fn relay(&mut self, relay: Relay) {
        self.relays.extend(self.cluster.is_some().then_some(relay));
    }

    /// Tells the others of this server's players and entities when that is due, and gives what they have relayed.
    pub(super) fn exchange(&mut self, players: &[Presence], sightings: &[Sighting]) -> Vec<Relay> {
        let Some(cluster) = &mut self.cluster else { return Vec::new() };
        let interval = if self.was_empty && sightings.is_empty() { QUIET_INTERVAL } else { NEWS_INTERVAL };
        let news = (!self.relays.is_empty() || self.told.elapsed() >= interval).then(|| {
            (self.told, self.was_empty) = (Instant::now(), sightings.is_empty());
            News {
                players: players.to_vec(),
                sightings: sightings.to_vec(),
                relays: std::mem::take(&mut self.relays),
            }
        });
        let mut relays = Vec::new();
        for (server, mut news) in cluster.exchange(news) {
            relays.append(&mut news.relays);
            self.latest.insert(server, (news, Instant::now()));
        }
        self.latest.retain(|_, (_, heard)| heard.elapsed() < SERVER_TIMEOUT);
        relays
    }

    pub(super) fn news(&self) -> impl Iterator<Item = &News> {
        self.latest.values().map(|(news, _)| news)
    }
}
