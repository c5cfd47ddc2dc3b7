//! Saving at once or in the background, and reading data through what is not saved yet.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tetravox_chunk::Materials;
use tetravox_platform::Instant;

use super::attached::SavedWithBlocks;
use super::data_cache::DataCache;
use super::unsaved::Unsaved;
use crate::changes::Revision;
use crate::error::WorldError;
use crate::jobs::{Job, Workers, lock};
use crate::source::{Batch, Source};

pub(crate) struct Saver {
    pub unsaved: Unsaved,
    pub attached: Option<Arc<dyn SavedWithBlocks>>,
    source: Arc<Source>,
    /// `None` for a store that is only read, since another program may be writing to it.
    cache: Option<Mutex<DataCache>>,
    prefetch: Prefetch,
    autosave_delay: Option<Duration>,
    /// When an update first saw changes that no save has begun on.
    waiting_since: Option<Instant>,
    autosave: Option<Job<Result<Revision, WorldError>>>,
    error: Option<WorldError>,
}

/// The reading of all data into the cache.
enum Prefetch {
    NotBegun,
    Running(Job<Option<DataCache>>),
    Over,
}

fn write(source: &Source, batch: Batch) -> Result<Revision, WorldError> {
    let _span = tracing::info_span!("save", chunks = batch.chunks.len(), data = batch.data.len()).entered();
    let saved = source.ask_store(|store| store.save(&batch)).map_err(WorldError::store);
    saved
        .inspect_err(|error| tracing::warn!(%error, "the save failed"))?
        .map(|()| batch.revision)
        .ok_or(WorldError::NoStore)
}

impl Saver {
    pub(crate) fn new(source: &Arc<Source>) -> Self {
        let is_writable = source.is_writable();
        Self {
            unsaved: Unsaved::default(),
            attached: None,
            source: source.clone(),
            cache: is_writable.then(Mutex::default),
            prefetch: if is_writable { Prefetch::NotBegun } else { Prefetch::Over },
            autosave_delay: None,
            waiting_since: None,
            autosave: None,
            error: None,
        }
    }

    pub(crate) fn set_autosave(&mut self, delay: Option<Duration>) {
        self.autosave_delay = delay;
    }

    pub(crate) fn error(&self) -> Option<&WorldError> {
        self.error.as_ref()
    }

    pub(crate) fn save(&mut self, materials: &Arc<Materials>) -> Result<(), WorldError> {
        self.finish_autosave();
        // Even with no changes, since the store may lack some of the materials.
        let outcome = write(&self.source, self.unsaved.batch(materials));
        self.note_save(outcome)
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.unsaved.is_empty() || self.attached.as_ref().is_some_and(|attached| attached.has_changed())
    }

    pub(crate) fn note_failure(&mut self, error: WorldError) {
        drop(self.note_save(Err(error)));
    }

    /// Takes in the jobs that have finished, and says whether an autosave is due.
    pub(crate) fn update(&mut self, workers: &Workers) -> bool {
        match &self.prefetch {
            Prefetch::NotBegun => {
                let source = self.source.clone();
                let job = workers.spawn_blocking(move |progress| DataCache::read_all(&source, progress));
                self.prefetch = Prefetch::Running(job);
            }
            Prefetch::Running(job) if job.is_finished() => self.finish_prefetch(),
            _ => {}
        }
        if self.autosave.as_ref().is_some_and(Job::is_finished) {
            self.finish_autosave();
        }
        let delay = self.autosave_delay.filter(|_| self.has_changes() && self.autosave.is_none());
        delay.is_some_and(|delay| self.waiting_since.get_or_insert_with(Instant::now).elapsed() >= delay)
    }

    pub(crate) fn start_autosave(&mut self, workers: &Workers, materials: &Arc<Materials>) {
        self.waiting_since = None;
        let (source, batch) = (self.source.clone(), self.unsaved.batch(materials));
        self.autosave = Some(workers.spawn_blocking(move |_| write(&source, batch)));
    }

    pub(crate) fn finish_autosave(&mut self) {
        if let Some(job) = self.autosave.take() {
            drop(self.note_save(job.wait().flatten()));
        }
    }

    pub(crate) fn finish_prefetch(&mut self) {
        if let Prefetch::Running(job) = std::mem::replace(&mut self.prefetch, Prefetch::Over)
            && let Some((cache, all)) = self.cache.as_ref().zip(job.wait().ok().flatten())
        {
            lock(cache).complete_with(all);
        }
    }

    pub(crate) fn data(&self, key: &str) -> Result<Option<Vec<u8>>, WorldError> {
        if let Some(value) = self.unsaved.data(key).or_else(|| lock(self.cache.as_ref()?).get(key)) {
            return Ok(value);
        }
        let value = self.source.ask_store(|store| store.data(key)).map_err(WorldError::store)?.flatten();
        self.cache.iter().for_each(|cache| lock(cache).put(key.to_owned(), value.clone()));
        Ok(value)
    }

    pub(crate) fn data_keys(&self, prefix: &str) -> Result<Vec<String>, WorldError> {
        let saved = match self.cache.as_ref().and_then(|cache| lock(cache).keys(prefix)) {
            Some(keys) => Some(keys),
            None => self.source.ask_store(|store| store.data_keys(prefix)).map_err(WorldError::store)?,
        };
        let mut keys = BTreeSet::from_iter(saved.unwrap_or_default());
        for (key, has_value) in self.unsaved.data_keys(prefix) {
            _ = if has_value { keys.insert(key.to_owned()) } else { keys.remove(key) };
        }
        Ok(Vec::from_iter(keys))
    }

    fn note_save(&mut self, outcome: Result<Revision, WorldError>) -> Result<(), WorldError> {
        self.waiting_since = None;
        self.error = outcome.as_ref().err().cloned();
        for (key, value) in self.unsaved.take_up_to(outcome?) {
            if let Some(cache) = &self.cache {
                lock(cache).put(key, value);
            }
        }
        Ok(())
    }
}

/// A save that has been started is finished.
impl Drop for Saver {
    fn drop(&mut self) {
        if let Prefetch::Running(job) = &self.prefetch {
            job.progress().cancel();
        }
        self.finish_autosave();
    }
}
