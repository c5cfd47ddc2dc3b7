//! The animals around the players. They are scenery: they change no block, and stop neither a player nor an aim.

// Each module uses only those above it.
mod animal;
mod pasture;

mod flying;
mod population;
mod walking;

mod clips;
mod models;

mod drawing;

mod remote;

#[cfg(test)]
mod tests;

use anyhow::Result;
use fastrand::Rng;
use tetravox::net::Server;
use tetravox::prelude::*;
use tetravox::render::Extras;
use tetravox::simulation::Simulation;

pub(crate) use animal::Visitor;
use animal::{Animal, Kind};
use drawing::ModelCache;
pub(crate) use population::centers;
use remote::AnimalAppearance;
pub(crate) use remote::RemoteAnimals;

/// The seconds between two tries to bring in animals.
const ARRIVAL_INTERVAL: f64 = 0.3;

pub(crate) struct Animals {
    rng: Rng,
    until_arrival: f64,
    models: ModelCache,
}

impl Animals {
    pub(crate) fn new(seed: u64) -> Self {
        // The saved animals get a second to come in with their chunks.
        Self { rng: Rng::with_seed(seed), until_arrival: 1.0, models: ModelCache::default() }
    }

    /// Call it before the simulation advances, which would save for good an animal whose chunk has gone.
    pub(crate) fn update(
        &mut self,
        world: &World,
        simulation: &mut Simulation,
        visitors: &[Visitor],
        seconds: f64,
    ) {
        let (mut entities, centers) = (simulation.entities(), centers(visitors));
        population::despawn_surplus(world, &mut entities, &centers);
        self.until_arrival -= seconds;
        if self.until_arrival <= 0.0 {
            self.until_arrival = ARRIVAL_INTERVAL;
            (0..centers.len()).for_each(|center| {
                population::spawn_groups(world, &mut entities, &centers, center, &mut self.rng)
            });
        }
        for (entity, animal) in entities.with::<Animal>() {
            let Some((_, visitor)) = population::nearest(visitors, entity.body.position()) else { continue };
            animal.seconds_left -= seconds;
            match animal.kind {
                Kind::Bird => flying::steer(world, entity, animal, visitor, &mut self.rng),
                _ => walking::steer(world, entity, animal, visitor, &mut self.rng),
            }
            animal.update_posture((&entity.body).into(), seconds);
        }
    }

    pub(crate) fn draw(
        &mut self,
        world: &mut World,
        simulation: &mut Simulation,
        extras: &mut Extras,
    ) -> Result<()> {
        let blend = simulation.blend();
        for (entity, animal) in simulation.entities().with::<Animal>() {
            let model = self.models.of(animal.kind, world)?;
            model.draw(animal, entity.body.position_at(blend), extras)?;
        }
        Ok(())
    }

    /// Replicates the animals to a server's clients, for a [`RemoteAnimals`].
    pub(crate) fn replicate(server: &mut Server) {
        server.replicate(AnimalAppearance::of);
    }

    pub(crate) fn remove_all(simulation: &mut Simulation) {
        let mut entities = simulation.entities();
        let all = Vec::from_iter(entities.with::<Animal>().map(|(entity, _)| entity.id()));
        all.into_iter().for_each(|id| _ = entities.remove(id));
    }
}
