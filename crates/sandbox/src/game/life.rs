//! Running a world's simulation. It is kept in the console, so that `tick` runs the same one.

use anyhow::{Context as _, Result};
use tetravox::console::Console;
use tetravox::prelude::*;
use tetravox::render::Extras;
use tetravox::simulation::Simulation;

use crate::game::animals::{Animals, Visitor};
use crate::rules::Rules;

/// What fails in one tick may fail in every one, so a failure is followed by this many seconds without a notice.
const QUIET_SECONDS: f64 = 60.0;

pub(crate) struct Life {
    /// The menu changes these, and [`apply_rules`](Self::apply_rules) acts on them.
    pub rules: Rules,
    stored: Rules,
    /// `Some` while the game runs the console's simulation. A `tick` in a still world makes one without animals.
    animals: Option<Animals>,
    /// The seconds until another failure is told.
    quiet: f64,
}

impl Life {
    pub(crate) fn of(world: &World) -> Self {
        let rules = Rules::of(world);
        Self { stored: rules.clone(), rules, animals: None, quiet: 0.0 }
    }

    /// Stores the rules if they have changed, and starts or ends the simulation to suit them.
    pub(crate) fn apply_rules(&mut self, world: &mut World, console: &mut Console) -> Result<()> {
        self.store_rules(world);
        let simulation = console.simulation_mut();
        if !self.rules.lives {
            // A still world has one only after a `tick`, or when it has just been switched off.
            if let (Some(mut simulation), Some(_)) = (simulation.take(), self.animals.take()) {
                Animals::remove_all(&mut simulation);
            }
        } else if self.animals.is_none() {
            let started = Simulation::new(world).context("the world cannot live, and stays still");
            // After a failure the switch goes back for this run only.
            (self.rules.lives, self.stored.lives) = (started.is_ok(), started.is_ok());
            *simulation = Some(started?);
            self.animals = Some(Animals::new(fastrand::u64(..)));
        }
        Ok(())
    }

    /// The same in a shared world, whose server runs the simulation and whose rules others change too.
    pub(crate) fn apply_shared_rules(&mut self, world: &mut World, console: &mut Console) {
        self.store_rules(world);
        *self = Self::of(world);
        // A `tick` makes one.
        *console.simulation_mut() = None;
    }

    pub(crate) fn store_rules(&mut self, world: &mut World) {
        if self.rules != self.stored {
            self.rules.store(world);
            self.stored = self.rules.clone();
        }
    }

    /// Lets a frame's time pass.
    pub(crate) fn advance(
        &mut self,
        world: &mut World,
        console: &mut Console,
        visitor: Visitor,
        seconds: f64,
    ) -> Result<()> {
        let (Some(animals), Some(simulation)) = (&mut self.animals, console.simulation_mut()) else {
            return Ok(());
        };
        self.quiet -= seconds;
        animals.update(world, simulation, &[visitor], seconds);
        let tick = simulation.advance(world, seconds);
        let outcome = tick.map(|tick| console.history_mut().add_consequences(&tick.motion));
        self.rate_limited(outcome.map_err(Into::into))
    }

    pub(crate) fn draw(
        &mut self,
        world: &mut World,
        console: &mut Console,
        extras: &mut Extras,
    ) -> Result<()> {
        let (Some(animals), Some(simulation)) = (&mut self.animals, console.simulation_mut()) else {
            return Ok(());
        };
        let outcome = animals.draw(world, simulation, extras);
        self.rate_limited(outcome.context("the animals cannot be drawn"))
    }

    fn rate_limited(&mut self, outcome: Result<()>) -> Result<()> {
        if self.quiet > 0.0 {
            return Ok(());
        }
        outcome.inspect_err(|_| self.quiet = QUIET_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::world_after;

    /// Runs a line and then some frames, and tells whether there is sand on the ground.
    fn lands(life: &mut Life, world: &mut World, console: &mut Console, line: &str) -> bool {
        console.run(world, line, &mut std::io::sink()).unwrap();
        for _ in 0..40 {
            life.apply_rules(world, console).unwrap();
            life.advance(world, console, Visitor::watching(DVec3::Y), 0.05).unwrap();
        }
        let (sand, lawn) = (world.material("sand").unwrap(), Region::new([-1, 0, -1], [1, 0, 1]));
        lawn.cells().any(|cell| world.block(cell).unwrap().material() == sand)
    }

    #[test]
    fn sand_falls_only_while_the_world_lives_and_an_undo_takes_it_back() {
        let (mut world, mut console) = (world_after(""), Console::new());
        let mut life = Life::of(&world);
        assert!(!lands(&mut life, &mut world, &mut console, "tick 1"));
        assert!(console.simulation_mut().is_none());
        assert!(!lands(&mut life, &mut world, &mut console, "set 0 3 0 sand"));

        life.rules.lives = true;
        assert!(!lands(&mut life, &mut world, &mut console, "undo"));
        assert!(lands(&mut life, &mut world, &mut console, "set 0 3 0 sand"));
        assert!(!lands(&mut life, &mut world, &mut console, "undo"));
        assert!(Life::of(&world).rules.lives);

        life.rules.lives = false;
        assert!(!lands(&mut life, &mut world, &mut console, "set 0 3 0 sand"));
        assert!(!Life::of(&world).rules.lives);
    }

    #[test]
    fn a_simulation_that_cannot_start_is_told_of_once_and_the_world_keeps_its_rules() {
        let (mut world, mut console) = (world_after(""), Console::new());
        Rules::start_new(&mut world);
        world.set_data("tetravox.simulation", "[");
        let mut life = Life::of(&world);
        assert_eq!([(); 3].map(|()| life.apply_rules(&mut world, &mut console).is_ok()), [false, true, true]);
        assert!(!life.rules.lives && Rules::of(&world).lives);
    }

    #[test]
    fn a_failure_in_every_frame_is_told_once() {
        let mut life = Life::of(&World::new(Void::new()).unwrap());
        let told = (0..100).filter(|_| life.rate_limited(Err(anyhow::anyhow!("full"))).is_err());
        assert_eq!(told.count(), 1);
    }
}
