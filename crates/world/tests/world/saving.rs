use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_world::{Batch, BoxError, Store, World};

use crate::{Ground, cube};

#[derive(Default)]
struct Contents {
    chunks: BTreeMap<ChunkPos, Chunk>,
    data: BTreeMap<String, Option<Vec<u8>>>,
    is_full: bool,
}

#[derive(Clone, Default)]
struct Memory {
    contents: Arc<Mutex<Contents>>,
    /// Holding this stalls saves.
    gate: Arc<Mutex<()>>,
}

impl Memory {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap()
    }

    fn world(&self) -> World {
        World::builder(Ground::default()).store(self.clone()).build().unwrap()
    }
}

impl Store for Memory {
    fn bind(&mut self, _: &mut Materials) -> Result<(), BoxError> {
        Ok(())
    }

    fn load(&self, position: ChunkPos) -> Result<Option<Chunk>, BoxError> {
        Ok(self.contents().chunks.get(&position).cloned())
    }

    fn saved_in(&self, column: ColumnPos) -> Result<Vec<i32>, BoxError> {
        Ok(self
            .contents()
            .chunks
            .keys()
            .filter(|chunk| chunk.column() == column)
            .map(|chunk| chunk.y)
            .collect())
    }

    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError> {
        Ok(self.contents().data.get(key).cloned().flatten())
    }

    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError> {
        let data = &self.contents().data;
        Ok(data.keys().filter(|&key| key.starts_with(prefix) && data[key].is_some()).cloned().collect())
    }

    fn save(&self, batch: &Batch) -> Result<(), BoxError> {
        let (_passed, mut contents) = (self.gate.lock(), self.contents());
        if contents.is_full {
            return Err("full".into());
        }
        contents.chunks.extend(batch.chunks.iter().cloned());
        contents.data.extend(batch.data.iter().cloned());
        Ok(())
    }
}

fn update_until(world: &mut World, is_done: impl Fn(&World) -> bool) {
    while !is_done(world) {
        world.update();
        std::thread::yield_now();
    }
}

#[test]
fn a_change_made_during_a_background_save_is_saved_by_the_next() {
    let store = Memory::default();
    let mut world = store.world();
    let (brick, sand) = (cube(&mut world, "brick"), cube(&mut world, "sand"));
    world.set_autosave(Some(Duration::ZERO));
    let stalled = store.gate.lock().unwrap();
    world.set([0; 3], brick).unwrap();
    world.update();
    world.set([0; 3], sand).unwrap();
    world.set_data("score", [7]);
    drop(stalled);
    update_until(&mut world, |world| !world.has_unsaved_changes());
    let reopened = store.world();
    assert_eq!(
        (reopened.read_block([0; 3]).unwrap(), reopened.data("score").unwrap()),
        (sand, Some(vec![7]))
    );
}

#[test]
fn a_failed_save_is_reported_and_resumes_by_itself() {
    let store = Memory::default();
    let mut world = store.world();
    let brick = cube(&mut world, "brick");
    store.contents().is_full = true;
    world.set_autosave(Some(Duration::ZERO));
    world.set([-1; 3], brick).unwrap();
    update_until(&mut world, |world| world.save_error().is_some());
    assert!(world.has_unsaved_changes() && store.contents().chunks.is_empty());
    store.contents().is_full = false;
    update_until(&mut world, |world| world.save_error().is_none());
    assert_eq!(store.world().read_block([-1; 3]).unwrap(), brick);
}

#[test]
fn a_saved_roof_far_overhead_shades_the_ground_without_being_loaded() {
    let store = Memory::default();
    let mut world = store.world();
    let brick = cube(&mut world, "brick");
    world.fill(tetravox_chunk::Region::new([-20, 1 << 29, -20], [20, 1 << 29, 20]), brick).unwrap();
    world.save().unwrap();
    let mut reopened = store.world();
    assert_eq!([0, 7, 20, 21].map(|x| reopened.light([x, 0, 0]).unwrap().sky()), [0, 1, 14, 15]);
    assert_eq!(reopened.block([0, 1 << 29, 0]), None);
}

#[test]
fn data_in_memory_agrees_with_the_store_through_saves_and_past_its_limit() {
    for size in [8, 3 << 20] {
        let (store, mut rng) = (Memory::default(), fastrand::Rng::with_seed(4));
        let mut model = BTreeMap::from_iter((0..5).map(|key| (format!("k{key}"), vec![key; size])));
        store.contents().data.extend(model.iter().map(|(key, value)| (key.clone(), Some(value.clone()))));
        let mut world = store.world();
        for step in 0..60 {
            let key = format!("k{}", rng.u8(..9));
            match rng.u8(..6) {
                0 | 1 => {
                    world.set_data(&key, vec![step; size]);
                    model.insert(key.clone(), vec![step; size]);
                }
                2 => {
                    world.remove_data(&key);
                    model.remove(&key);
                }
                3 => world.save().unwrap(),
                _ => world.update(),
            }
            assert!(world.data(&key).unwrap().as_ref() == model.get(&key));
            assert!(world.data_keys("k").unwrap().iter().eq(model.keys()));
        }
    }
}
