//! How far a client's edits have been dealt with, so that one that is sent again is not made twice. It is a value of the
//! world's data, and so is saved in the same transaction as the edits.

use tetravox_world::World;

use crate::error::Result;
use crate::key::PlayerId;
use crate::protocol::Outcome;
use crate::sync::keys;

pub(super) struct Receipts {
    key: String,
    /// The serial of the last edit.
    serial: u64,
    /// A bit for each of the last edits that was refused, the last one's lowest. A client waits for no more than these.
    refused: u64,
    is_stored: bool,
}

impl Receipts {
    pub(super) fn of(world: &World, player: PlayerId, session: u64) -> Result<Self> {
        let key = keys::session(player, session);
        let stored = world.data(&key)?.and_then(|json| serde_json::from_slice(&json).ok());
        let (serial, refused) = stored.unwrap_or_default();
        Ok(Self { key, serial, refused, is_stored: true })
    }

    /// The answer to an edit that has been dealt with before.
    pub(super) fn earlier(&self, serial: u64) -> Option<Outcome> {
        Some(match self.serial.checked_sub(serial)? {
            age @ ..64 if self.refused >> age & 1 == 1 => {
                Outcome::Refused("it was refused as the connection dropped".into())
            }
            _ => Outcome::Duplicate,
        })
    }

    pub(super) fn note(&mut self, serial: u64, outcome: &Outcome) {
        if serial > self.serial {
            let older = self.refused.unbounded_shl((serial - self.serial).min(64) as u32);
            self.refused = older | u64::from(matches!(outcome, Outcome::Refused(_)));
            (self.serial, self.is_stored) = (serial, false);
        }
    }

    pub(super) fn store(&mut self, world: &mut World) {
        if !std::mem::replace(&mut self.is_stored, true) {
            super::access::write(world, self.key.clone(), &(self.serial, self.refused));
        }
    }
}
