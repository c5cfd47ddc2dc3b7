//! A first-in, first-out cache of what a generator has worked out.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Enough for many threads to work on a few columns each.
pub(crate) const COLUMNS_KEPT: usize = 96;

type Slot<V> = Arc<OnceLock<Arc<V>>>;

pub(crate) struct Cache<K, V, const CAPACITY: usize>(Mutex<VecDeque<(K, Slot<V>)>>);

impl<K: Copy + PartialEq, V, const CAPACITY: usize> Cache<K, V, CAPACITY> {
    /// `make` holds up only those who want the same key.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = slots.iter().find(|(known, _)| *known == key).map(|(_, slot)| slot.clone());
        let slot = known.unwrap_or_else(|| {
            slots.truncate(CAPACITY - 1);
            slots.push_front((key, Slot::default()));
            slots[0].1.clone()
        });
        drop(slots);
        slot.get_or_init(|| Arc::new(make())).clone()
    }
}

impl<K, V, const CAPACITY: usize> Default for Cache<K, V, CAPACITY> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
