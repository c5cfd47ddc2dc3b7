//! Entities in a world's data: a key for each, named by its chunk. One that crosses a border loses its old key in the
//! same change that gives it the new one. docs/files/save-format.md has the layout.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tetravox_chunk::ChunkPos;
use tetravox_physics::{Body, Intent};
use tetravox_world::internal::DataChanges;
use tetravox_world::{BoxError, Change, World, WorldError};

use super::entity::{Journey, default_max_nodes};
use super::{Entities, Entity, EntityId};
use crate::SimulationError;

const PREFIX: &str = "tetravox.entity.";

#[derive(Serialize, Deserialize)]
struct Record<B, J> {
    body: B,
    intent: Intent,
    pushes: bool,
    opens_doors: bool,
    swims: bool,
    #[serde(default)]
    may_stop_short: bool,
    #[serde(default = "default_max_nodes")]
    max_nodes: usize,
    #[serde(default)]
    yaw: f64,
    journey: J,
    data: BTreeMap<String, Box<RawValue>>,
}

pub(super) fn key(position: ChunkPos, id: EntityId) -> String {
    format!("{PREFIX}{position}/{}", id.0)
}

fn parse_key(text: &str) -> Option<(ChunkPos, EntityId)> {
    let (position, id) = text.strip_prefix(PREFIX)?.split_once('/')?;
    let position: [i32; 3] =
        position.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some((position.into(), EntityId(id.parse().ok().filter(|&id| id < u64::MAX / 2)?)))
}

impl Entities {
    /// An index of the entities that a world has saved. None is loaded yet.
    pub(crate) fn of(world: &World, last_id: u64) -> Result<Self, WorldError> {
        let mut entities = Self { last_id, ..Self::default() };
        for (position, id) in world.data_keys(PREFIX)?.iter().filter_map(|key| parse_key(key)) {
            entities.asleep.entry(position).or_default().insert(id);
            entities.last_id = entities.last_id.max(id.0);
        }
        Ok(entities)
    }

    pub(crate) fn sleeping_chunks(&self) -> Vec<ChunkPos> {
        self.asleep.keys().copied().collect()
    }

    /// Brings a chunk's entities into memory. One that cannot be read stays in the save.
    pub(crate) fn load(&mut self, world: &World, position: ChunkPos, loaded: &mut Vec<EntityId>) {
        for id in self.asleep.remove(&position).into_iter().flatten() {
            match read(world, position, id) {
                Ok(entity) if self.handles.contains_key(&id) => drop(entity),
                Ok(entity) => {
                    let handle = self.add(entity);
                    for (name, kind) in self.kinds.clone() {
                        self.read_data(handle, name, kind);
                    }
                    loaded.push(id);
                }
                Err(cause) => {
                    _ = self
                        .failure
                        .get_or_insert(SimulationError::unreadable(format!("entity {}", id.0), cause))
                }
            }
        }
    }

    /// Moves those that are in no loaded chunk into the world's data.
    pub(crate) fn unload(
        &mut self,
        world: &mut World,
        unloaded: &mut Vec<EntityId>,
    ) -> Result<(), WorldError> {
        let is_outside = |entity: &&mut Entity| world.chunk(entity.chunk()).is_none();
        let mut leaving = Vec::from_iter(
            self.ecs
                .query_mut::<&mut Entity>()
                .into_iter()
                .filter(is_outside)
                .map(|entity| (entity.id, entity.chunk())),
        );
        leaving.sort_unstable();
        for (id, position) in leaving {
            // One that cannot be written stays, and fails the next save.
            let Ok(changes) = self.write([self.handles[&id]], true) else { continue };
            world.apply(
                &changes
                    .into_iter()
                    .fold(Change::default(), |change, (key, value)| change.with_data(key, value)),
            )?;
            self.handles.remove(&id).into_iter().for_each(|handle| _ = self.ecs.despawn(handle));
            self.asleep.entry(position).or_default().insert(id);
            unloaded.push(id);
        }
        Ok(())
    }

    /// The changes that bring a world's data up to date. If they are `taken`, they count as stored from now on.
    pub(crate) fn changes(&mut self, taken: bool) -> Result<DataChanges, BoxError> {
        let mut changes = self.write(Vec::from_iter(self.handles.values().copied()), taken)?;
        changes.extend(if taken { std::mem::take(&mut self.removed) } else { self.removed.clone() });
        Ok(changes)
    }

    fn write(
        &mut self,
        handles: impl IntoIterator<Item = hecs::Entity>,
        taken: bool,
    ) -> Result<DataChanges, BoxError> {
        let records = handles.into_iter().map(|handle| Ok((handle, self.record(handle)?)));
        let (records, mut changes) = (records.collect::<Result<Vec<_>, BoxError>>()?, Vec::new());
        for (handle, bytes) in records {
            let entity = self.ecs.query_one_mut::<&mut Entity>(handle)?;
            let stored = (entity.chunk(), FxBuildHasher.hash_one(&bytes));
            if entity.stored != Some(stored) {
                let left = entity.stored.filter(|&(position, _)| position != stored.0);
                changes.extend(left.map(|(position, _)| (key(position, entity.id), None)));
                changes.push((key(stored.0, entity.id), Some(bytes)));
                entity.stored = if taken { Some(stored) } else { entity.stored };
            }
        }
        Ok(changes)
    }

    fn record(&self, handle: hecs::Entity) -> Result<Vec<u8>, BoxError> {
        let all = self.ecs.entity(handle)?;
        let entity = all.get::<&Entity>().ok_or("an entity has no body")?;
        let mut data = entity.raw_data.clone();
        for (&name, kind) in &self.kinds {
            let text = (kind.write)(all).transpose();
            let text = text.map_err(|cause| {
                format!("the {name} of entity {} cannot be written: {cause}", entity.id.0)
            })?;
            data.extend(text.map(|text| (name.to_owned(), text)));
        }
        let record = Record {
            body: &entity.body,
            intent: entity.intent,
            pushes: entity.pushes,
            opens_doors: entity.opens_doors,
            swims: entity.swims,
            may_stop_short: entity.may_stop_short,
            max_nodes: entity.max_nodes,
            // JSON has no NaN.
            yaw: if entity.yaw.is_finite() { entity.yaw } else { 0.0 },
            journey: &entity.journey,
            data,
        };
        Ok(serde_json::to_vec(&record)?)
    }
}

fn read(world: &World, position: ChunkPos, id: EntityId) -> Result<Entity, BoxError> {
    let bytes = world.data(&key(position, id))?.ok_or("its record has gone")?;
    let record: Record<Body, Journey> = serde_json::from_slice(&bytes)?;
    Ok(Entity {
        body: record.body,
        intent: record.intent,
        pushes: record.pushes,
        opens_doors: record.opens_doors,
        swims: record.swims,
        may_stop_short: record.may_stop_short,
        max_nodes: record.max_nodes,
        yaw: record.yaw,
        id,
        journey: record.journey,
        raw_data: record.data,
        stored: Some((position, FxBuildHasher.hash_one(&bytes))),
    })
}
