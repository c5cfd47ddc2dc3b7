//! Interest management: telling each client who is in the world, and which players and entities are near it. Only
//! what has changed is sent.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::DVec3;
use tetravox_platform::Instant;

use super::cluster::News;
use super::peer::{Peer, Seen, broadcast};
use crate::key::PlayerId;
use crate::protocol::{ENTITIES_IN_SIGHT, PLAYERS_IN_SIGHT, Presence, Sighting, Subject, ToClient};

/// Every second tick.
const INTERVAL: Duration = Duration::from_millis(80);

struct Visible {
    sighting: Sighting,
    /// It changes whenever the appearance does.
    version: u64,
}

/// All players and entities, those of other servers too.
#[derive(Default)]
pub(super) struct Interest {
    pub present: BTreeMap<PlayerId, Presence>,
    /// In the order of their subjects, so the players first.
    visible: Vec<Visible>,
    /// The positions of `visible`, kept together because every client's distance to all of them is measured.
    positions: Vec<DVec3>,
    updates: u64,
}

impl Interest {
    pub(super) fn of_player(&self, player: PlayerId) -> Option<&Sighting> {
        self.find(Subject::Player(player)).map(|found| &found.sighting)
    }

    fn find(&self, subject: Subject) -> Option<&Visible> {
        self.visible
            .get(self.visible.binary_search_by_key(&subject, |visible| visible.sighting.subject).ok()?)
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
        self.updates += 1;
        self.positions = sightings.iter().map(|sighting| sighting.pose.position()).collect();
        let with_version = |sighting: Sighting| {
            let same =
                self.find(sighting.subject).filter(|old| old.sighting.appearance == sighting.appearance);
            Visible { version: same.map_or(self.updates, |old| old.version), sighting }
        };
        self.visible = sightings.into_iter().map(with_version).collect();

        let present = players.into_iter().rev().map(|presence| (presence.id, presence)).collect();
        let old = std::mem::replace(&mut self.present, present);
        for &gone in old.keys().filter(|player| !self.present.contains_key(player)) {
            broadcast(&mut *peers, &ToClient::Absent(gone));
        }
        for new in self.present.values().filter(|&presence| old.get(&presence.id) != Some(presence)) {
            broadcast(&mut *peers, &ToClient::Present(new.clone()));
        }
    }

    /// The nearest players and entities within a distance of a player, in the order of their subjects.
    fn near(&self, player: PlayerId, feet: DVec3, distance: f64) -> impl Iterator<Item = &Visible> {
        let players =
            self.visible.partition_point(|visible| matches!(visible.sighting.subject, Subject::Player(_)));
        let own =
            self.visible.binary_search_by_key(&Subject::Player(player), |visible| visible.sighting.subject);
        let mut is_near = vec![false; self.visible.len()];
        for (places, most) in
            [(0..players, PLAYERS_IN_SIGHT), (players..self.visible.len(), ENTITIES_IN_SIGHT)]
        {
            let mut near = Vec::with_capacity(places.len());
            let measured = places.map(|place| (self.positions[place].distance_squared(feet), place));
            near.extend(measured.filter(|&(squared, place)| squared <= distance.powi(2) && own != Ok(place)));
            if near.len() > most {
                near.select_nth_unstable_by_key(most, |(squared, _)| squared.to_bits());
            }
            near.iter().take(most).for_each(|&(_, place)| is_near[place] = true);
        }
        self.visible.iter().zip(is_near).filter_map(|(visible, is_near)| is_near.then_some(visible))
    }

    /// Tells a client what has changed within a distance of it, if that is due and it has taken the last.
    pub(super) fn tell(&self, peer: &mut Peer, distance: f64) {
        if peer.is_unseen || peer.is_busy() || peer.last_sightings.elapsed() < INTERVAL {
            return;
        }
        peer.last_sightings = Instant::now();
        let (mut changed, mut gone) = (Vec::with_capacity(peer.seen.len()), Vec::new());
        let mut old =
            std::mem::replace(&mut peer.seen, Vec::with_capacity(changed.capacity())).into_iter().peekable();
        for &Visible { ref sighting, version } in
            self.near(peer.player(), peer.avatar.body.position(), distance)
        {
            let Sighting { subject, pose, .. } = *sighting;
            gone.extend(
                std::iter::from_fn(|| old.next_if(|known| known.subject < subject))
                    .map(|known| known.subject),
            );
            match old.next_if(|known| known.subject == subject).filter(|known| known.version == version) {
                Some(known) if known.pose == pose => {}
                Some(_) => changed.push(Sighting { subject, pose, appearance: None }),
                None => changed.push(sighting.clone()),
            }
            peer.seen.push(Seen { subject, pose, version });
        }
        gone.extend(old.map(|known| known.subject));
        if !changed.is_empty() || !gone.is_empty() {
            peer.send(&ToClient::Sightings(changed, gone));
        }
    }
}
