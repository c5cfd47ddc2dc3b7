//! A client's changes on their way to the server: made, sent, answered, and at last saved.

use std::sync::Arc;

use tetravox_chunk::Materials;
use tetravox_world::{Change, Revision};

use crate::command::ProtectedRegion;
use crate::error::{NetError, Result};
use crate::players::Role;
use crate::protocol::{CHUNKS_PER_EDIT, Outcome, TO_SERVER_BYTES, ToServer};
use crate::sync::definitions::SentDefinitions;
use crate::sync::{Pending, keys, permission};

/// The most edits that have been sent and not answered. The server remembers the outcomes of no more.
const WINDOW: u64 = 64;
/// More changes than this at one time are merged, as those of a script are.
const FEW_CHANGES: usize = 16;
/// A change of more cells than this is sent by itself.
const FEW_CELLS: usize = 256;
const CHANGES_PER_MERGE: usize = 4096;
/// What a message needs beside its bytes.
const MESSAGE_OVERHEAD: usize = 1024;

/// A change that is not to be made, and why.
pub(super) struct Refusal {
    pub change: Change,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct Uploads {
    pub pending: Pending,
    pub told: SentDefinitions,
    /// What the player may change, once the server has said so.
    pub access: Option<(Role, Vec<ProtectedRegion>)>,
    /// Whether changes wait for a save.
    pub waits_for_save: bool,
    /// Those that the world has not taken back yet.
    pub refusals: Vec<Refusal>,
    /// The first reason since the last save.
    pub first_refusal: Option<String>,
    /// The serial of the last piece that a save has waited for, and of the last that the server has been asked to save.
    wanted: u64,
    asked: u64,
    /// The serials of the last pieces that this connection has sent, that have been answered, and that are saved.
    sent: u64,
    answered: u64,
    pub saved: u64,
}

impl Uploads {
    /// Takes in the world's changes up to a revision.
    pub(super) fn collect(&mut self, up_to: Revision, materials: &Arc<Materials>) {
        for change in merged(self.pending.take_changes(up_to)) {
            // The server decides on each piece by itself, and half of a move would lose blocks.
            let has_pieces = change.chunks().count() > CHUNKS_PER_EDIT;
            let predicted = self.access.as_ref().filter(|_| has_pieces).map_or(Ok(()), |(role, regions)| {
                permission::check(
                    *role,
                    permission::touched(regions, &change).into_iter(),
                    materials,
                    change.cells(),
                )
            });
            match predicted {
                Ok(()) => self.pending.push(&change, materials, |key| !keys::is_private(key)),
                Err(reason) => self.refuse(&change, reason.to_string()),
            }
        }
    }

    fn refuse(&mut self, change: &Change, reason: String) {
        self.first_refusal.get_or_insert_with(|| reason.clone());
        self.refusals.push(Refusal { change: change.clone(), reason });
        self.told = SentDefinitions::default();
    }

    /// Has all that has been collected sent and saved without delay, and gives the serial to wait for.
    pub(super) fn want_saved(&mut self) -> u64 {
        self.wanted = self.pending.last_serial;
        self.wanted
    }

    /// The serial of the last piece that may be sent.
    pub(super) fn released(&self) -> u64 {
        if self.waits_for_save { self.wanted } else { self.pending.last_serial }
    }

    /// The messages of the next piece, if that is no later than a serial and there is room for it.
    pub(super) fn next_messages(&mut self, up_to: u64) -> Vec<ToServer> {
        if self.sent >= self.wanted && self.asked < self.wanted {
            self.asked = self.wanted;
            return vec![ToServer::Save];
        }
        let serial = self.sent + 1;
        let is_due = serial <= up_to.min(self.released()) && serial <= self.answered + WINDOW;
        let Some(piece) = self.pending.get(serial).filter(|_| is_due) else { return Vec::new() };
        let encoded = piece.encode(&mut self.told).and_then(|(definitions, change)| {
            let sizes = definitions.iter().map(|definition| definition.size()).chain([change.len()]);
            let is_small = sizes.max() < Some(TO_SERVER_BYTES - MESSAGE_OVERHEAD);
            let rule = || {
                NetError::Invalid(format!(
                    "a material, a prop or a value may have {} MiB",
                    TO_SERVER_BYTES >> 20
                ))
            };
            is_small.then_some((definitions, change)).ok_or_else(rule)
        });
        match encoded {
            Ok((definitions, change)) => {
                let edit = ToServer::Edit { serial, change: change.into() };
                self.sent = serial;
                definitions.into_iter().map(ToServer::Define).chain([edit]).collect()
            }
            // It goes as an empty one, so that the serials have no gap.
            Err(error) => {
                let change = self.pending.withdraw(serial).unwrap_or_default();
                self.refuse(&change, error.to_string());
                self.next_messages(up_to)
            }
        }
    }

    pub(super) fn note_answer(&mut self, serial: u64, outcome: &Outcome) -> Result {
        if serial != self.answered + 1 || serial > self.sent {
            return Err(NetError::malformed("it answers an edit out of turn"));
        }
        self.answered = serial;
        if let Outcome::Refused(reason) = outcome {
            let change = self.pending.withdraw(serial).unwrap_or_default();
            self.refuse(&change, crate::text::one_line(reason));
        }
        Ok(())
    }

    pub(super) fn note_saved(&mut self, serial: u64) {
        self.saved = self.saved.max(serial.min(self.answered));
    }

    /// Starts again after the last piece that is known to be saved.
    pub(super) fn resume(&mut self) {
        (self.sent, self.answered, self.asked) = (self.saved, self.saved, self.saved);
        self.told = SentDefinitions::default();
    }
}

fn merged(changes: Vec<Change>) -> Vec<Change> {
    if changes.len() <= FEW_CHANGES {
        return changes;
    }
    let is_small =
        |change: &Change| change.data().next().is_none() && (1..=FEW_CELLS).contains(&change.cell_count());
    let runs =
        changes.chunk_by(|a, b| is_small(a) && is_small(b)).flat_map(|run| run.chunks(CHANGES_PER_MERGE));
    let merge = |run: &[Change]| match run {
        [only] => only.clone(),
        run => run.iter().flat_map(Change::cells).collect(),
    };
    runs.map(merge).collect()
}
