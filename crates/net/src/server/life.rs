//! The simulation. The server owns it, since of a world's servers only one may run it, and which one can change.

use std::time::Duration;

use tetravox_platform::Instant;
use tetravox_simulation::{Entities, EntityData, Simulation};
use tetravox_world::{Change, World};

use crate::error::Result;
use crate::message::{Message, Payload};
use crate::protocol::{Pose, Sighting, Subject};

/// What fails in one tick may fail in every one, so a failure is followed by this long without another in the log.
const ERROR_LOG_INTERVAL: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub(super) type Setup = Box<dyn FnMut(&mut Simulation) + Send>;
type Replicator = Box<dyn Fn(&mut Entities, &mut Vec<Sighting>) -> Result + Send>;

/// How much time a server's tick lets pass.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    /// So many seconds have gone by.
    Clock(f64),
    /// That of one tick of the simulation, which is waited for.
    OneTick,
}

impl Pace {
    pub(super) fn seconds(self) -> f64 {
        match self {
            Self::Clock(seconds) => seconds,
            Self::OneTick => Simulation::TICK.as_secs_f64(),
        }
    }
}

#[derive(Default)]
pub(super) struct SimulationHost {
    setup: Option<Setup>,
    /// With the term in which it was made.
    running: Option<(Simulation, u64)>,
    replicators: Vec<Replicator>,
    failed_to_start: Option<Instant>,
    logged: Option<Instant>,
}

impl SimulationHost {
    pub(super) fn set_up(&mut self, setup: Option<Setup>) {
        (self.setup, self.running, self.failed_to_start) = (setup, None, None);
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn simulation_mut(&mut self) -> Option<&mut Simulation> {
        self.running.as_mut().map(|(simulation, _)| simulation)
    }

    /// Starts or ends the simulation to suit this server's term.
    pub(super) fn follow_term(&mut self, world: &mut World, term: Option<u64>) -> Result {
        self.running.take_if(|(_, begun)| Some(*begun) != term);
        if let (None, Some(setup), Some(term)) = (&self.running, &mut self.setup, term)
            && self.failed_to_start.is_none_or(|failed| failed.elapsed() >= RETRY_INTERVAL)
        {
            let started = Simulation::new(world).inspect_err(|_| self.failed_to_start = Some(Instant::now()));
            setup(&mut self.running.insert((started?, term)).0);
        }
        Ok(())
    }

    /// Lets time pass, and gives what has flowed and fallen.
    pub(super) fn advance(&mut self, world: &mut World, term: Option<u64>, pace: Pace) -> Change {
        let advance = |simulation: &mut Simulation, world: &mut World| match pace {
            Pace::Clock(seconds) => simulation.advance(world, seconds),
            Pace::OneTick => simulation.tick(world),
        };
        let tick = self.follow_term(world, term).and_then(|()| {
            Ok(self.simulation_mut().map(|simulation| advance(simulation, world)).transpose()?)
        });
        self.or_log(tick).map(|tick| tick.motion).unwrap_or_default()
    }

    pub(super) fn replicate<T: EntityData, M: Message>(
        &mut self,
        describe: impl Fn(&T) -> M + Send + 'static,
    ) {
        self.replicators.push(Box::new(move |entities, sightings| {
            for (entity, data) in entities.with::<T>() {
                let appearance = Some(Payload::new(&describe(data), Payload::APPEARANCE_LIMIT)?);
                let (subject, pose) =
                    (Subject::Entity(entity.id()), Pose::of(&entity.body, Pose::angles([entity.yaw, 0.0])));
                sightings.push(Sighting { subject, pose, appearance });
            }
            Ok(())
        }));
    }

    pub(super) fn add_sightings(&mut self, sightings: &mut Vec<Sighting>) {
        let Some((simulation, _)) = &mut self.running else { return };
        let added = self.replicators.iter().try_for_each(|add| add(&mut simulation.entities(), sightings));
        self.or_log(added);
    }

    fn or_log<T: Default>(&mut self, outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|error| {
            if self.logged.is_none_or(|logged| logged.elapsed() >= ERROR_LOG_INTERVAL) {
                tracing::error!(%error, "the simulation has failed");
                self.logged = Some(Instant::now());
            }
            T::default()
        })
    }
}
