//! A small least-recently-used (LRU) cache, for textures that depend on a target's size and format.

/// Keeps the `N` values that were last asked for, the latest first. It hands out clones, so values are handles.
pub(crate) struct LruCache<K, V, const N: usize>(Vec<(K, V)>);

impl<K: PartialEq, V: Clone, const N: usize> LruCache<K, V, N> {
    pub(crate) fn get_or_make(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        let value = match self.0.iter().position(|(known, _)| *known == key) {
            Some(place) => self.0.remove(place).1,
            None => make(),
        };
        self.0.insert(0, (key, value.clone()));
        self.0.truncate(N);
        value
    }
}

impl<K, V, const N: usize> Default for LruCache<K, V, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_value_that_has_gone_unused_for_longest_is_dropped() {
        let mut cache = LruCache::<char, usize, 2>::default();
        let values = "abacab".char_indices().map(|(time, key)| cache.get_or_make(key, || time));
        assert_eq!(Vec::from_iter(values), [0, 1, 0, 3, 0, 5]);
    }
}
