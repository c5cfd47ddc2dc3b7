//! Saving, and a game's own data.

use std::collections::BTreeMap;
use std::time::Duration;

use super::World;
use crate::changes::Change;
use crate::error::WorldError;
use crate::source::Batch;

impl World {
    /// Saves every change, and returns once they would survive a power cut.
    ///
    /// # Errors
    /// When there is no store or it cannot write. The changes stay in memory for another try.
    pub fn save(&mut self) -> Result<(), WorldError> {
        self.take_attached()?;
        self.saver.save(self.materials.all())
    }

    /// Makes [`update`](Self::update) start a save in the background this long after a change, and again
    /// as long after each one that fails. It is off at first.
    pub fn set_autosave(&mut self, delay: Option<Duration>) {
        self.saver.set_autosave(delay);
    }

    /// Whether the world has a store that is [meant to be saved to](crate::Store::is_writable).
    pub fn can_save(&self) -> bool {
        self.source.is_writable()
    }

    /// Whether there are changes that the store does not have.
    pub fn has_unsaved_changes(&self) -> bool {
        self.saver.has_changes()
    }

    /// The changes that the store does not have, as a save would hand them over.
    pub fn unsaved(&self) -> Batch {
        let mut batch = self.saver.unsaved.batch(self.materials());
        if let Some(Ok(attached)) = self.saver.attached.as_ref().map(|attached| attached.changes(false)) {
            batch.data = Vec::from_iter(BTreeMap::from_iter(batch.data.into_iter().chain(attached)));
        }
        batch
    }

    /// Why the latest save failed, until one succeeds.
    pub fn save_error(&self) -> Option<&WorldError> {
        self.saver.error()
    }

    /// The value that a game has stored under a key.
    ///
    /// From its first [`update`](Self::update), a world that can be saved reads its data into memory in the
    /// background, if there is at most 16 MiB of it. Until then, the first call for a key waits for the store.
    ///
    /// # Errors
    /// When the store cannot read it.
    pub fn data(&self, key: &str) -> Result<Option<Vec<u8>>, WorldError> {
        self.saver.data(key)
    }

    /// Stores a value under a key. It is saved together with the blocks. Keys that start with `tetravox.`
    /// are the engine's.
    pub fn set_data(&mut self, key: impl Into<String>, value: impl Into<Vec<u8>>) {
        self.commit([], Change::default().with_data(key, Some(value.into())));
    }

    /// The keys that start with a prefix, in order.
    ///
    /// # Errors
    /// When the store cannot list them.
    pub fn data_keys(&self, prefix: &str) -> Result<Vec<String>, WorldError> {
        self.saver.data_keys(prefix)
    }

    /// Removes a key and its value.
    pub fn remove_data(&mut self, key: impl Into<String>) {
        self.commit([], Change::default().with_data(key, None));
    }

    /// Brings the data up to date with what is [attached](super::WorldExt::attach). If that fails, the blocks may
    /// not be saved either.
    pub(super) fn take_attached(&mut self) -> Result<(), WorldError> {
        let Some(attached) = &self.saver.attached else { return Ok(()) };
        let data = attached.changes(true).map_err(WorldError::store);
        let data = data.inspect_err(|error| self.saver.note_failure(error.clone()))?;
        self.commit([], Change { data, ..Change::default() });
        Ok(())
    }
}
