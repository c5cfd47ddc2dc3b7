//! Handing changes to the store, at once or in the background.

use std::collections::BTreeSet;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::source::{Source, guarded};
use crate::unsaved::Revision;
use crate::{Batch, World, WorldError};

#[derive(Default)]
pub(crate) struct Saving {
    delay: Option<Duration>,
    /// When an update first saw changes that no save has begun on.
    waiting_since: Option<Instant>,
    running: Option<JoinHandle<Result<Revision, WorldError>>>,
    error: Option<WorldError>,
}

fn write(source: &Source, (batch, revision): (Batch, Revision)) -> Result<Revision, WorldError> {
    let store = source.store.as_ref().ok_or(WorldError::NoStore)?;
    guarded("store", || store.save(&batch)).map(|()| revision).map_err(WorldError::store)
}

impl World {
    /// Saves every change, and returns once they would survive a power cut.
    ///
    /// # Errors
    /// When there is no store or it cannot write. The changes stay in memory for another try.
    pub fn save(&mut self) -> Result<(), WorldError> {
        self.finish_background_save();
        // Even with no changes, since the store may lack some of the materials.
        let outcome = write(&self.source, self.unsaved.batch(self.materials.clone()));
        self.note_save(outcome)
    }

    /// Makes [`update`](Self::update) start a save in the background this long after a change, and again
    /// as long after each one that fails. It is off at first.
    pub fn set_autosave(&mut self, delay: Option<Duration>) {
        self.saving.delay = delay;
    }

    /// Whether the world has a store that is [meant to be saved to](crate::Store::is_writable).
    pub fn can_save(&self) -> bool {
        self.source.store.as_ref().is_some_and(|store| store.is_writable())
    }

    /// Whether there are changes that the store does not have.
    pub fn has_unsaved_changes(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// The changes that the store does not have, as a save would hand them over.
    pub fn unsaved(&self) -> Batch {
        self.unsaved.batch(self.materials.clone()).0
    }

    /// Why the latest save failed, until one succeeds.
    pub fn save_error(&self) -> Option<&WorldError> {
        self.saving.error.as_ref()
    }

    /// The value that a game has stored under a key.
    ///
    /// # Errors
    /// When the store cannot read it.
    pub fn data(&self, key: &str) -> Result<Option<Vec<u8>>, WorldError> {
        match (self.unsaved.data(key), &self.source.store) {
            (Some(value), _) => Ok(value),
            (None, Some(store)) => store.data(key).map_err(WorldError::store),
            (None, None) => Ok(None),
        }
    }

    /// Stores a value under a key. It is saved together with the blocks. Keys that start with `tetravox.`
    /// are the engine's.
    pub fn set_data(&mut self, key: impl Into<String>, value: impl Into<Vec<u8>>) {
        self.unsaved.put_data(key.into(), Some(value.into()));
    }

    /// The keys that start with a prefix, in order.
    ///
    /// # Errors
    /// When the store cannot list them.
    pub fn data_keys(&self, prefix: &str) -> Result<Vec<String>, WorldError> {
        let saved = self.source.store.as_ref().map_or(Ok(Vec::new()), |store| store.data_keys(prefix));
        let mut keys = BTreeSet::from_iter(saved.map_err(WorldError::store)?);
        for (key, has_value) in self.unsaved.data_keys(prefix) {
            _ = if has_value { keys.insert(key.to_owned()) } else { keys.remove(key) };
        }
        Ok(Vec::from_iter(keys))
    }

    /// Removes a key and its value.
    pub fn remove_data(&mut self, key: impl Into<String>) {
        self.unsaved.put_data(key.into(), None);
    }

    pub(crate) fn autosave(&mut self) {
        if self.saving.running.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_background_save();
        }
        let Some(delay) = self.saving.delay else { return };
        if self.unsaved.is_empty() || self.saving.running.is_some() {
            return;
        }
        if self.saving.waiting_since.get_or_insert_with(Instant::now).elapsed() >= delay {
            self.saving.waiting_since = None;
            let (source, batch) = (self.source.clone(), self.unsaved.batch(self.materials.clone()));
            // Its own thread, so that it waits behind no loading and holds none up.
            match std::thread::Builder::new()
                .name("tetravox-save".into())
                .spawn(move || write(&source, batch))
            {
                Ok(thread) => self.saving.running = Some(thread),
                Err(error) => self.saving.error = Some(WorldError::Thread(error.to_string())),
            }
        }
    }

    pub(crate) fn finish_background_save(&mut self) {
        if let Some(Ok(outcome)) = self.saving.running.take().map(JoinHandle::join) {
            drop(self.note_save(outcome));
        }
    }

    fn note_save(&mut self, outcome: Result<Revision, WorldError>) -> Result<(), WorldError> {
        self.saving.waiting_since = None;
        self.saving.error = outcome.as_ref().err().cloned();
        outcome.map(|revision| self.unsaved.forget_up_to(revision))
    }
}
