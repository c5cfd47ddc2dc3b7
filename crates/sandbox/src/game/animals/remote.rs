//! A server's animals, as a client draws them.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tetravox::net::{Message, Replica};
use tetravox::prelude::*;
use tetravox::render::Extras;
use tetravox::simulation::EntityId;

use super::animal::{Activity, Animal, Kind, Motion};
use super::drawing::ModelCache;

/// What a client is told of an animal. The rest follows from how it moves.
#[derive(Serialize, Deserialize)]
pub(super) struct AnimalAppearance {
    kind: Kind,
    activity: Activity,
    is_leaving: bool,
}

impl Message for AnimalAppearance {
    const NAME: &'static str = "sandbox.animal";
}

impl AnimalAppearance {
    pub(super) fn of(&Animal { kind, activity, is_leaving, .. }: &Animal) -> Self {
        Self { kind, activity, is_leaving }
    }
}

#[derive(Default)]
pub(crate) struct RemoteAnimals {
    animals: BTreeMap<EntityId, Animal>,
    models: ModelCache,
}

impl RemoteAnimals {
    pub(crate) fn draw(
        &mut self,
        world: &mut World,
        entities: impl Iterator<Item = (EntityId, Replica)>,
        seconds: f64,
        extras: &mut Extras,
    ) -> Result<()> {
        let mut old = std::mem::take(&mut self.animals);
        for (id, replica) in entities {
            let Some(AnimalAppearance { kind, activity, is_leaving }) = replica.appearance() else {
                continue;
            };
            let mut animal = old.remove(&id).unwrap_or_else(|| Animal::new(kind, (id.0 % 64) as f64));
            (animal.kind, animal.activity, animal.is_leaving) = (kind, activity, is_leaving);
            let down =
                Ray::new(replica.position + DVec3::Y * 0.1, DVec3::NEG_Y).filter(|_| replica.is_on_ground);
            let ground = down.and_then(|ray| world.cast(ray, 1.0).ok()?).map(|crossing| crossing.normal);
            let flies = kind == Kind::Bird && !replica.is_on_ground;
            animal.update_posture(Motion { velocity: replica.velocity, ground, flies }, seconds);
            self.models.of(kind, world)?.draw(&animal, replica.position, extras)?;
            self.animals.insert(id, animal);
        }
        Ok(())
    }
}
