//! Entities, kept in a `hecs` world. Everything visits them in the order of their IDs, since that of `hecs` depends on
//! when each was loaded.

mod crowd;
mod entity;
mod journeys;
mod records;

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use glam::DVec3;
use serde_json::value::RawValue;
use tetravox_chunk::{ChunkPos, Ray};
use tetravox_physics::{Aabb, Body};
use tetravox_world::internal::DataChanges;

pub use entity::{Entity, EntityData, EntityId, Travel};
pub(crate) use journeys::PathSearches;

use crate::SimulationError;

/// How one type of a game's data is saved and loaded.
#[derive(Clone, Copy)]
struct DataKind {
    type_id: TypeId,
    write: fn(hecs::EntityRef<'_>) -> Option<serde_json::Result<Box<RawValue>>>,
    read: fn(&mut hecs::World, hecs::Entity, &RawValue) -> serde_json::Result<()>,
}

/// Where a ray meets an entity's box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntityHit {
    /// The entity.
    pub id: EntityId,
    /// How far along the ray it is.
    pub distance: f64,
}

/// The entities of the loaded chunks. Every save of the world has them as they are then.
#[derive(Default)]
pub struct Entities {
    ecs: hecs::World,
    handles: BTreeMap<EntityId, hecs::Entity>,
    kinds: BTreeMap<&'static str, DataKind>,
    pub(crate) last_id: u64,
    /// The saved entities that are not in memory.
    asleep: BTreeMap<ChunkPos, BTreeSet<EntityId>>,
    /// The keys of those that have been removed since the last save.
    removed: DataChanges,
    /// The first saved data that could not be read, until a tick reports it.
    pub(crate) failure: Option<SimulationError>,
}

impl Entities {
    /// Adds an entity. One in a chunk that is not loaded leaves memory at the next tick, until that chunk comes.
    pub fn spawn(&mut self, body: Body) -> &mut Entity {
        self.last_id += 1;
        let handle = self.add(Entity::new(EntityId(self.last_id), body));
        self.ecs.query_one_mut::<&mut Entity>(handle).expect("it has just been added")
    }

    /// Adds an entity with some data.
    pub fn spawn_with(&mut self, body: Body, data: impl EntityData) -> &mut Entity {
        let id = self.spawn(body).id;
        self.insert(id, data);
        self.get_mut(id).expect("it has just been added")
    }

    /// Removes an entity for good, and says whether it was in memory.
    pub fn remove(&mut self, id: EntityId) -> bool {
        let stored = self.get_mut(id).map(|entity| entity.stored);
        self.removed.extend(stored.flatten().map(|(position, _)| (records::key(position, id), None)));
        self.handles.remove(&id).is_some_and(|handle| self.ecs.despawn(handle).is_ok())
    }

    /// How many entities are in memory.
    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// Whether no entity is in memory.
    pub fn is_empty(&self) -> bool {
        self.handles.is_empty()
    }

    /// An entity, if it is in memory.
    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.ecs.query_one_mut::<&mut Entity>(*self.handles.get(&id)?).ok()
    }

    /// Every entity, oldest first.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        let mut all = Vec::from_iter(self.ecs.query_mut::<&mut Entity>());
        all.sort_by_key(|entity| entity.id);
        all.into_iter()
    }

    /// Gives an entity some data, in the place of any of that type. It says whether the entity is in memory.
    ///
    /// # Panics
    /// Like every method that takes a type of data, when another type has the same [name](EntityData::NAME).
    pub fn insert<T: EntityData>(&mut self, id: EntityId, data: T) -> bool {
        self.register::<T>();
        if let Some(entity) = self.get_mut(id) {
            entity.raw_data.remove(T::NAME);
        }
        self.handles.get(&id).is_some_and(|&handle| self.ecs.insert_one(handle, data).is_ok())
    }

    /// Removes an entity's data of a type, and returns it.
    pub fn take<T: EntityData>(&mut self, id: EntityId) -> Option<T> {
        self.register::<T>();
        self.ecs.remove_one(*self.handles.get(&id)?).ok()
    }

    /// An entity's data of a type.
    pub fn data_mut<T: EntityData>(&mut self, id: EntityId) -> Option<&mut T> {
        self.register::<T>();
        self.ecs.query_one_mut::<&mut T>(*self.handles.get(&id)?).ok()
    }

    /// Every entity that has data of a type, with that data, oldest first.
    pub fn with<T: EntityData>(&mut self) -> impl Iterator<Item = (&mut Entity, &mut T)> {
        self.register::<T>();
        let mut all = Vec::from_iter(self.ecs.query_mut::<(&mut Entity, &mut T)>());
        all.sort_by_key(|(entity, _)| entity.id);
        all.into_iter()
    }

    /// The entities that overlap a box, oldest first.
    pub fn overlapping(&self, aabb: Aabb) -> Vec<EntityId> {
        let overlaps = |own: Aabb| (own.min().cmplt(aabb.max()) & own.max().cmpgt(aabb.min())).all();
        let mut query = self.ecs.query::<&Entity>();
        let mut found =
            Vec::from_iter(query.iter().filter(|entity| overlaps(entity.body.aabb())).map(Entity::id));
        found.sort_unstable();
        found
    }

    /// The first entity that a ray enters within `reach`. One that it starts in does not count, and nor do blocks:
    /// give it the distance of [`World::cast`](tetravox_world::World::cast) to stop it at them.
    pub fn cast(&self, ray: Ray, reach: f64) -> Option<EntityHit> {
        let hit = |entity: &Entity| {
            let aabb = entity.body.aabb();
            let [low, high]: [DVec3; 2] =
                [aabb.min(), aabb.max()].map(|corner| (corner - ray.origin()) / ray.direction());
            let (distance, leaves) = (low.min(high).max_element(), low.max(high).min_element());
            (distance >= 0.0 && distance <= leaves && distance <= reach)
                .then_some(EntityHit { id: entity.id, distance })
        };
        let mut query = self.ecs.query::<&Entity>();
        query.iter().filter_map(hit).min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.id.cmp(&b.id)))
    }

    fn add(&mut self, entity: Entity) -> hecs::Entity {
        let id = entity.id;
        *self.handles.entry(id).or_insert(self.ecs.spawn((entity,)))
    }

    /// Registers a type on its first use, and deserialises the loaded data of that type.
    fn register<T: EntityData>(&mut self) {
        if let Some(known) = self.kinds.get(T::NAME) {
            return assert!(
                known.type_id == TypeId::of::<T>(),
                "two types of entity data are named {:?}",
                T::NAME
            );
        }
        let kind = DataKind {
            type_id: TypeId::of::<T>(),
            write: |entity| entity.get::<&T>().map(|data| serde_json::value::to_raw_value(&*data)),
            read: |ecs, handle, text| {
                serde_json::from_str::<T>(text.get()).map(|data| _ = ecs.insert_one(handle, data))
            },
        };
        self.kinds.insert(T::NAME, kind);
        for handle in Vec::from_iter(self.handles.values().copied()) {
            self.read_data(handle, T::NAME, kind);
        }
    }

    fn read_data(&mut self, handle: hecs::Entity, name: &str, kind: DataKind) {
        let Ok(entity) = self.ecs.query_one_mut::<&mut Entity>(handle) else { return };
        let (id, Some(text)) = (entity.id, entity.raw_data.get(name).cloned()) else { return };
        match (kind.read)(&mut self.ecs, handle, &text) {
            Ok(()) => self.get_mut(id).into_iter().for_each(|entity| _ = entity.raw_data.remove(name)),
            Err(cause) => {
                _ = self
                    .failure
                    .get_or_insert(SimulationError::unreadable(format!("{name} of entity {}", id.0), cause))
            }
        }
    }
}

impl fmt::Debug for Entities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entities").field("len", &self.len()).finish_non_exhaustive()
    }
}
