//! Uploading a game's models, meshes and shaders once each.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

/// What the GPU holds for each of a game's shared values. A weak reference keeps an address from being
/// used again.
pub(crate) struct UploadCache<K, V>(FxHashMap<usize, (Weak<K>, V)>);

impl<K, V> UploadCache<K, V> {
    pub(crate) fn get(&mut self, key: &Arc<K>, upload: impl FnOnce() -> V) -> &mut V {
        &mut self.0.entry(Arc::as_ptr(key).addr()).or_insert_with(|| (Arc::downgrade(key), upload())).1
    }

    pub(crate) fn take_all(&mut self) -> impl Iterator<Item = V> {
        self.0.drain().map(|(_, (_, value))| value)
    }

    pub(crate) fn take_dropped(&mut self) -> impl Iterator<Item = V> {
        self.0.extract_if(|_, (key, _)| key.strong_count() == 0).map(|(_, (_, value))| value)
    }
}

impl<K, V> Default for UploadCache<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}
