//! When the server saves, and telling clients that it has.

use std::time::Duration;

use tetravox_simulation::Simulation;
use tetravox_world::internal::WorldReplicaExt;
use tetravox_world::{Revision, World};

use super::Server;
use crate::players::Role;
use crate::protocol::ToClient;

/// A change is saved after this long, unless someone waits for it.
const AUTOSAVE: Duration = Duration::from_secs(1);
/// Of many clients one always waits, so they share fewer saves.
const CLIENTS_PER_TICK_OF_DELAY: usize = 50;

impl Server {
    pub(super) fn save_delay(&self, world: &World) -> Duration {
        match (world.save_error(), &self.others.cluster) {
            // Other servers learn of a change when it is saved.
            (None, Some(_)) => Duration::ZERO,
            (None, None) if self.save_up_to > world.save_revisions()[0] => {
                AUTOSAVE.min(Simulation::TICK * (self.peers.len() / CLIENTS_PER_TICK_OF_DELAY) as u32)
            }
            _ => AUTOSAVE,
        }
    }

    pub(super) fn acknowledge_saves(&mut self, world: &World) {
        let saved = if world.can_save() { world.save_revisions()[0] } else { Revision(u64::MAX) };
        for peer in &mut self.peers {
            while let Some((_, message)) = peer.when_saved.pop_front_if(|(revision, _)| *revision <= saved) {
                let is_outdone =
                    matches!(peer.when_saved.front(), Some((next, ToClient::Saved(_))) if *next <= saved);
                if !(is_outdone && matches!(message, ToClient::Saved(_))) {
                    peer.send(&message);
                }
            }
            let error = world.save_error().filter(|_| !peer.when_saved.is_empty());
            if let Some(error) = error.filter(|_| !peer.knows_of_save_error) {
                // The cause may name the server's files.
                let cause = if peer.role() == Role::Owner { format!(": {error}") } else { String::new() };
                peer.send(&ToClient::NotSaved(format!("the server cannot save{cause}")));
            }
            peer.knows_of_save_error = error.is_some();
        }
    }
}
