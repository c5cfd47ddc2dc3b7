//! Telling each client who is in the world, and what is near it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::cluster::News;
use super::peer::{Peer, broadcast};
use crate::key::PlayerId;
use crate::protocol::{ENTITIES_IN_SIGHT, PLAYERS_IN_SIGHT, Presence, Sighting, Subject, ToClient};

/// Every second tick.
const INTERVAL: Duration = Duration::from_millis(80);

/// All players and entities, those of other servers too.
#[derive(Default)]
pub(super) struct Sight {
    pub present: BTreeMap<PlayerId, Presence>,
    /// In the order of their subjects, so the players first.
    sightings: Vec<Sighting>,
}

impl Sight {
    pub(super) fn of_player(&self, player: PlayerId) -> Option<&Sighting> {
        let place =
            self.sightings.binary_search_by_key(&Subject::Player(player), |sighting| sighting.subject);
        self.sightings.get(place.ok()?)
    }

    /// Takes in how things are now. Of a player who is on two servers, this server's word counts.
    pub(super) fn update<'a>(
        &mut self,
        own: News,
        others: impl Iterator<Item = &'a News>,
        peers: &mut [Peer],
    ) {
        let (mut players, mut sightings) = (own.players, own.sightings);
        for news in others {
            players.extend_from_slice(&news.players);
            sightings.extend_from_slice(&news.sightings);
        }
        sightings.sort_by_key(|sighting| sighting.subject);
        sightings.dedup_by_key(|sighting| sighting.subject);
        self.sightings = sightings;

        let present = players.into_iter().rev().map(|presence| (presence.id, presence)).collect();
        let old = std::mem::replace(&mut self.present, present);
        for &gone in old.keys().filter(|player| !self.present.contains_key(player)) {
            broadcast(&mut *peers, &ToClient::Absent(gone));
        }
        for new in self.present.values().filter(|&presence| old.get(&presence.id) != Some(presence)) {
            broadcast(&mut *peers, &ToClient::Present(new.clone()));
        }
    }

    /// Tells a client what has changed within a distance of it, if that is due and it has taken the last.
    pub(super) fn tell(&self, peer: &mut Peer, distance: f64) {
        if peer.is_unseen || peer.is_busy() || peer.last_sightings.elapsed() < INTERVAL {
            return;
        }
        peer.last_sightings = Instant::now();
        let (feet, own) = (peer.avatar.body.position(), Subject::Player(peer.player()));
        let first_entity =
            self.sightings.partition_point(|sighting| matches!(sighting.subject, Subject::Player(_)));
        let (players, entities) = self.sightings.split_at(first_entity);
        let mut old = std::mem::take(&mut peer.seen);
        peer.seen = FxHashMap::with_capacity_and_hasher(old.len(), Default::default());
        let mut changed = Vec::new();
        for (all, most) in [(players, PLAYERS_IN_SIGHT), (entities, ENTITIES_IN_SIGHT)] {
            let measured =
                all.iter().map(|sighting| (sighting.pose.position().distance_squared(feet), sighting));
            let mut near = Vec::from_iter(
                measured.filter(|(far, seen)| *far <= distance.powi(2) && seen.subject != own),
            );
            if near.len() > most {
                near.select_nth_unstable_by(most, |a, b| a.0.total_cmp(&b.0));
                near.truncate(most);
            }
            for (_, sighting) in near {
                match old.remove(&sighting.subject) {
                    Some(known) if known == *sighting => {}
                    Some(known) if known.appearance == sighting.appearance => {
                        changed.push(Sighting { appearance: None, ..*sighting });
                    }
                    _ => changed.push(sighting.clone()),
                }
                peer.seen.insert(sighting.subject, sighting.clone());
            }
        }
        if !changed.is_empty() || !old.is_empty() {
            peer.send(&ToClient::Sightings(changed, old.into_keys().collect()));
        }
    }
}
