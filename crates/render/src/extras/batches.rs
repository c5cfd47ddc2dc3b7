//! A picture's instances, gathered by what they show.

use std::sync::Arc;

use glam::Affine3A;
use rustc_hash::FxHashMap;

use super::instance::{Bounds, Instance};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub instance: Instance,
    pub bounds: Bounds,
    /// Its place in the picture's list of shaders.
    pub shader: Option<u32>,
    /// Where its pose starts among its batch's joints.
    pub first_joint: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Batch<T> {
    pub shared: Arc<T>,
    pub items: Vec<Item>,
    pub joints: Vec<Affine3A>,
}

#[derive(Clone, Debug)]
pub(crate) struct Batches<T> {
    list: Vec<Batch<T>>,
    places: FxHashMap<usize, usize>,
}

impl<T> Batches<T> {
    #[inline]
    pub(crate) fn of(&mut self, shared: &Arc<T>) -> &mut Batch<T> {
        let place = *self.places.entry(Arc::as_ptr(shared).addr()).or_insert_with(|| {
            self.list.push(Batch { shared: shared.clone(), items: Vec::new(), joints: Vec::new() });
            self.list.len() - 1
        });
        &mut self.list[place]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Batch<T>> {
        self.list.iter().filter(|batch| !batch.items.is_empty())
    }

    /// What was drawn last time keeps its memory, since it is likely to be drawn again.
    pub(crate) fn clear(&mut self) {
        self.list.retain(|batch| !batch.items.is_empty());
        self.places.clear();
        for (place, batch) in self.list.iter_mut().enumerate() {
            batch.items.clear();
            batch.joints.clear();
            self.places.insert(Arc::as_ptr(&batch.shared).addr(), place);
        }
    }
}

impl<T> Default for Batches<T> {
    fn default() -> Self {
        Self { list: Vec::new(), places: FxHashMap::default() }
    }
}
