//! What the renderer keeps in order to draw a game's [`Extras`](crate::Extras).

mod lights;
mod meshes;
mod models;
mod postprocess;
mod sight;
mod styles;

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use tetravox_world::World;

use crate::bindings::Layouts;
use crate::pool::Pool;
pub(crate) use sight::Onlooker;
pub(crate) use styles::STYLE_BYTES;

pub(crate) struct Props {
    pub lights: lights::Lights,
    pub models: models::Models,
    pub meshes: meshes::Meshes,
    pub styles: styles::Styles,
    pub postprocess: postprocess::Postprocess,
}

impl Props {
    pub(crate) fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layouts: &Layouts,
        world: &mut World,
    ) -> Self {
        Self {
            lights: lights::Lights::new(world),
            models: models::Models::default(),
            meshes: meshes::Meshes::new(device, queue, layouts),
            styles: styles::Styles::default(),
            postprocess: postprocess::Postprocess::new(device, layouts),
        }
    }

    /// Follows the world's changes, and frees what the game has dropped.
    pub(crate) fn update(&mut self, pool: &mut Pool) {
        self.lights.update();
        self.models.free_dropped(pool);
        self.meshes.free_dropped();
        self.postprocess.free_dropped();
    }
}

/// What the GPU holds for each of a game's shared values. A weak reference keeps an address from being
/// used again.
struct Uploads<K, V>(FxHashMap<usize, (Weak<K>, V)>);

impl<K, V> Uploads<K, V> {
    fn get(&mut self, key: &Arc<K>, upload: impl FnOnce() -> V) -> &mut V {
        &mut self.0.entry(Arc::as_ptr(key).addr()).or_insert_with(|| (Arc::downgrade(key), upload())).1
    }

    fn take_dropped(&mut self) -> impl Iterator<Item = V> {
        self.0.extract_if(|_, (key, _)| key.strong_count() == 0).map(|(_, (_, value))| value)
    }
}

impl<K, V> Default for Uploads<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}
