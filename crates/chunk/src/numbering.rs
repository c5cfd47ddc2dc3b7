//! Interning, for building palettes.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// An interner: numbers distinct values in the order in which they first appear.
#[derive(Debug)]
pub struct Numbering<T> {
    numbers: FxHashMap<T, usize>,
    /// In the order of their numbers.
    pub values: Vec<T>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    /// A value's number.
    #[inline]
    pub fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}
