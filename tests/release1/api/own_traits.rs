//! A game's own generator and store, with only the methods that release 1 knew.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use tetravox::chunk::{ColumnPos, MaterialError};
use tetravox::glam::IVec2;
use tetravox::prelude::*;
use tetravox::world::{Batch, BoxError, Identity, Store, Surface, WorldError};

/// Has every method of a generator.
#[derive(Default)]
pub struct SaltFlat {
    salt: Material,
}

impl Generator for SaltFlat {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        self.salt = materials.resolve("#fafaf0")?;
        Ok(())
    }

    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(if position.y < 0 { Chunk::uniform(self.salt.into()) } else { Chunk::AIR })
    }

    fn skyline(&self, _column: ColumnPos) -> RangeInclusive<i32> {
        -1..=0
    }

    fn overview(&self, _corner: IVec2, _spacing: i32, side: i32) -> Option<Vec<Surface>> {
        Some(vec![Surface::new(0.0, self.salt, self.salt); (side * side) as usize])
    }

    fn spawn(&self) -> DVec3 {
        DVec3::new(3.5, 0.0, 4.5)
    }

    fn identity(&self) -> Identity {
        Identity::new("salt_flat", 3, "grain=fine")
    }
}

/// Has only the method that a generator must have.
struct Failing;

impl Generator for Failing {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        if position.x == 1 { Err("no land here".into()) } else { Ok(Chunk::AIR) }
    }
}

#[derive(Default)]
struct Shelf {
    materials: Option<Arc<Materials>>,
    chunks: BTreeMap<ChunkPos, Chunk>,
    data: BTreeMap<String, Vec<u8>>,
    is_full: bool,
}

/// Has only the methods that a store must have.
#[derive(Clone, Default)]
struct InMemory(Arc<Mutex<Shelf>>);

impl Store for InMemory {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), BoxError> {
        if let Some(saved) = &self.0.lock().unwrap().materials {
            *materials = Materials::clone(saved);
        }
        Ok(())
    }

    fn load(&self, position: ChunkPos) -> Result<Option<Chunk>, BoxError> {
        Ok(self.0.lock().unwrap().chunks.get(&position).cloned())
    }

    fn saved_in(&self, column: ColumnPos) -> Result<Vec<i32>, BoxError> {
        Ok(self.0.lock().unwrap().chunks.keys().filter(|at| at.column() == column).map(|at| at.y).collect())
    }

    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError> {
        Ok(self.0.lock().unwrap().data.get(key).cloned())
    }

    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError> {
        Ok(self.0.lock().unwrap().data.keys().filter(|key| key.starts_with(prefix)).cloned().collect())
    }

    fn save(&self, batch: &Batch) -> Result<(), BoxError> {
        let mut shelf = self.0.lock().unwrap();
        if shelf.is_full {
            return Err("the shelf is full".into());
        }
        shelf.materials = Some(batch.materials.clone());
        shelf.chunks.extend(batch.chunks.iter().cloned());
        for (key, value) in &batch.data {
            match value {
                Some(value) => shelf.data.insert(key.clone(), value.clone()),
                None => shelf.data.remove(key),
            };
        }
        Ok(())
    }
}

#[test]
fn a_world_uses_every_method_of_a_generator() -> Result<(), WorldError> {
    let boxed: Box<dyn Generator> = Box::new(SaltFlat::default());
    let world = World::new(boxed)?;
    assert_eq!(world.materials().name(world.read_block([7, -1, 7])?.material()), "#fafaf0");
    let generator: &dyn Generator = world.generator();
    let Identity { name, version, settings, .. } = generator.identity();
    assert_eq!((&*name, version, &*settings), ("salt_flat", 3, "grain=fine"));
    assert_eq!(
        (generator.spawn(), generator.skyline(ColumnPos::new(0, 0))),
        ([3.5, 0.0, 4.5].into(), -1..=0)
    );
    assert!(world.has_overview());
    Ok(())
}

#[test]
fn a_chunk_that_fails_is_unavailable_and_the_rest_goes_on() -> Result<(), WorldError> {
    let (mut world, bad) = (World::new(Failing)?, ChunkPos::new(1, 0, 0));
    assert!(
        matches!(world.read_chunk(bad), Err(WorldError::Unavailable { position, .. }) if position == bad)
    );
    let events = world.subscribe();
    world.add_viewer(Area::sphere([32.0, 16.0, 16.0], 8.0));
    world.finish_loading();
    assert!(events.drain().any(|event| matches!(event, Event::ChunkFailed(at, _) if at == bad)));
    assert_eq!((world.block([31, 0, 0]), world.block([32, 0, 0])), (Some(Block::AIR), None));
    Ok(())
}

#[test]
fn a_store_is_offered_changes_until_it_takes_them_and_gives_them_back() -> Result<(), WorldError> {
    let store = InMemory::default();
    let mut world = World::builder(Void::new()).store(store.clone()).build()?;
    let red = world.material("#ff0000")?;
    world.set([-1, 70, 2], Block::new(Shape::SLOPE, red))?;
    world.set_data("game.score", "42");
    world.set_cell_data([-1, 70, 2], "mine")?;

    store.0.lock().unwrap().is_full = true;
    assert!(matches!(world.save(), Err(WorldError::Store(_))));
    assert!(world.save_error().is_some() && world.has_unsaved_changes());
    assert!(world.unsaved().chunks.iter().any(|(at, _)| *at == ChunkPos::new(-1, 2, 0)));
    store.0.lock().unwrap().is_full = false;
    world.save()?;
    assert!(world.save_error().is_none() && !world.has_unsaved_changes());
    assert!(Store::is_writable(&store));
    assert_eq!(Store::saved_within(&store, ColumnPos::new(-2, 0), 2).unwrap(), [ChunkPos::new(-1, 2, 0)]);

    let mut again = World::builder(Void::new()).store(store).build()?;
    assert_eq!(again.read_block([-1, 70, 2])?, Block::new(Shape::SLOPE, again.material("#ff0000")?));
    assert_eq!(again.data_keys("game.")?, ["game.score"]);
    assert_eq!(again.cell_data([-1, 70, 2])?, Some(b"mine".to_vec()));
    Ok(())
}
