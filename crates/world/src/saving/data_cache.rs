//! The store's key-value data in memory, so that a frame need not ask for it.

use std::collections::BTreeMap;

use crate::jobs::Progress;
use crate::source::Source;

/// A world with more data than this keeps only a part of it in memory.
const MOST_BYTES: usize = 16 << 20;
/// What an entry costs beside its own bytes.
const OVERHEAD: usize = 96;

#[derive(Default)]
pub(super) struct DataCache {
    /// `None` for a key that the store is known to lack.
    values: BTreeMap<String, Option<Vec<u8>>>,
    bytes: usize,
    /// Whether the store lacks every key that is not here.
    is_whole: bool,
    has_overflowed: bool,
}

fn cost(key: &str, value: Option<&[u8]>) -> usize {
    OVERHEAD + key.len() + value.map_or(0, <[u8]>::len)
}

impl DataCache {
    /// All of a store's data. `None` when it is too much, or some cannot be read.
    pub(super) fn read_all(source: &Source, progress: &Progress) -> Option<Self> {
        let mut all = Self::default();
        for key in source.ask_store(|store| store.data_keys("")).ok()?? {
            let value = source.ask_store(|store| store.data(&key)).ok()??;
            all.put(key, value);
            if all.has_overflowed || progress.is_cancelled() {
                return None;
            }
        }
        Some(all)
    }

    /// Takes in what [`read_all`](Self::read_all) gave. What has been saved since it began is newer.
    pub(super) fn complete_with(&mut self, all: Self) {
        for (key, value) in all.values {
            if !self.has_overflowed && !self.values.contains_key(&key) {
                self.put(key, value);
            }
        }
        self.is_whole = !self.has_overflowed;
    }

    /// `None` when only the store can tell.
    pub(super) fn get(&self, key: &str) -> Option<Option<Vec<u8>>> {
        self.values.get(key).cloned().or(self.is_whole.then_some(None))
    }

    /// `None` when only the store can tell.
    pub(super) fn keys(&self, prefix: &str) -> Option<Vec<String>> {
        let found = self.values.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        self.is_whole
            .then(|| found.filter(|(_, value)| value.is_some()).map(|(key, _)| key.clone()).collect())
    }

    pub(super) fn put(&mut self, key: String, value: Option<Vec<u8>>) {
        self.bytes -= self.values.remove(&key).map_or(0, |old| cost(&key, old.as_deref()));
        if value.is_some() || !self.is_whole {
            self.bytes += cost(&key, value.as_deref());
            self.values.insert(key, value);
        }
        if self.bytes > MOST_BYTES {
            *self = Self { has_overflowed: true, ..Self::default() };
        }
    }
}
