//! A first-in, first-out cache of generated columns.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use tetravox_chunk::ColumnPos;

use super::column::Column;

/// Enough for many threads to work on a few columns each.
const CAPACITY: usize = 96;

#[derive(Default)]
pub(super) struct ColumnCache(Mutex<VecDeque<(ColumnPos, Arc<Column>)>>);

impl ColumnCache {
    /// `make` runs outside the lock. Two threads may both make a column, and get equal ones.
    pub(super) fn get(&self, position: ColumnPos, make: impl FnOnce() -> Column) -> Arc<Column> {
        let columns = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, column)) = columns().iter().find(|(known, _)| *known == position) {
            return column.clone();
        }
        let column = Arc::new(make());
        let mut columns = columns();
        columns.truncate(CAPACITY - 1);
        columns.push_front((position, column.clone()));
        column
    }
}
