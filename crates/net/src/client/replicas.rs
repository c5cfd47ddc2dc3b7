//! Entity interpolation: a client shows the other players and the entities between the server's last two reports.

use std::collections::BTreeMap;

use tetravox_platform::Instant;
use tetravox_simulation::EntityId;

use crate::error::{NetError, Result};
use crate::key::PlayerId;
use crate::message::Payload;
use crate::players::{Player, Replica};
use crate::protocol::{ENTITIES_IN_SIGHT, PLAYERS_IN_SIGHT, Presence, Sighting, Subject};
use crate::text::check_name;

/// A little longer than from one report to the next, so that a late one does not stop the motion.
const INTERPOLATION_SECONDS: f64 = 0.13;
/// A move of more blocks than this between two reports is a teleport.
const TELEPORT_DISTANCE: f64 = 32.0;
const MOST_PLAYERS: usize = 1 << 16;

struct Interpolation {
    from: Replica,
    to: Replica,
    begun: Instant,
}

impl Interpolation {
    fn now(&self) -> Replica {
        let (Self { from, to, .. }, share) =
            (self, (self.begun.elapsed().as_secs_f64() / INTERPOLATION_SECONDS).min(1.0));
        let turn = (to.yaw - from.yaw + std::f64::consts::PI).rem_euclid(std::f64::consts::TAU)
            - std::f64::consts::PI;
        Replica {
            position: from.position.lerp(to.position, share),
            yaw: to.yaw - turn * (1.0 - share),
            pitch: to.pitch + (from.pitch - to.pitch) * (1.0 - share),
            ..to.clone()
        }
    }
}

#[derive(Default)]
pub(super) struct Replicas {
    present: BTreeMap<PlayerId, Presence>,
    seen: BTreeMap<Subject, Interpolation>,
}

impl Replicas {
    pub(super) fn players(&self) -> impl Iterator<Item = Player> {
        self.present.keys().filter_map(|&id| self.player(id))
    }

    pub(super) fn player(&self, id: PlayerId) -> Option<Player> {
        let Presence { name, role, .. } = self.present.get(&id)?.clone();
        Some(Player { id, name, role, replica: self.seen.get(&Subject::Player(id)).map(Interpolation::now) })
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = (EntityId, Replica)> {
        self.seen.iter().filter_map(|(subject, glide)| match *subject {
            Subject::Entity(id) => Some((id, glide.now())),
            Subject::Player(_) => None,
        })
    }

    /// Says whether the player is new.
    pub(super) fn add(&mut self, presence: Presence) -> Result<bool> {
        if self.present.len() >= MOST_PLAYERS || check_name(&presence.name).is_err() {
            return Err(NetError::malformed("it names a player that there cannot be"));
        }
        Ok(self.present.insert(presence.id, presence).is_none())
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Player> {
        self.player(id).inspect(|_| _ = self.present.remove(&id))
    }

    pub(super) fn follow(&mut self, changed: &[Sighting], gone: &[Subject]) -> Result {
        gone.iter().for_each(|subject| _ = self.seen.remove(subject));
        for sighting in changed {
            let (mut to, old) =
                (Replica::of(sighting), self.seen.get(&sighting.subject).map(Interpolation::now));
            to.appearance = to.appearance.or_else(|| old.as_ref()?.appearance.clone());
            let from = old
                .filter(|old| old.position.distance(to.position) <= TELEPORT_DISTANCE)
                .unwrap_or(to.clone());
            let is_large =
                to.appearance.as_ref().is_some_and(|payload| payload.size() > Payload::APPEARANCE_LIMIT);
            self.seen.insert(sighting.subject, Interpolation { from, to, begun: Instant::now() });
            if is_large || self.seen.len() > PLAYERS_IN_SIGHT + ENTITIES_IN_SIGHT {
                return Err(NetError::malformed("it shows more than a client sees"));
            }
        }
        Ok(())
    }
}
