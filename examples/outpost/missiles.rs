//! Arrows, bombs and explosions.

use serde::{Deserialize, Serialize};
use tetravox::Result;
use tetravox::edit::{Action, Brush};
use tetravox::prelude::*;
use tetravox::simulation::{EntityId, Simulation};

use crate::creatures::strike;
use crate::host::Turn;
use crate::land::HEARTH;
use crate::state::News;

const GRAVITY: f64 = 12.0;
const BLAST_RADIUS: f64 = 3.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Missile {
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub is_bomb: bool,
}

impl Missile {
    /// Clients call it too, between two reports.
    pub(crate) fn advance(&mut self, seconds: f64) {
        self.position = (DVec3::from(self.position) + DVec3::from(self.velocity) * seconds).into();
        self.velocity[1] -= GRAVITY * seconds;
    }
}

pub(crate) fn fly(turn: &mut Turn) -> Result<()> {
    let (seconds, flying) = (Simulation::TICK.as_secs_f64(), std::mem::take(&mut turn.host.missiles));
    let has_news = !flying.is_empty();
    for mut missile in flying {
        let Some(ray) = Ray::new(missile.position, missile.velocity) else { continue };
        let step = DVec3::from(missile.velocity).length() * seconds;
        // One that leaves the loaded chunks is lost.
        let Ok(wall) = turn.world.cast(ray, step) else { continue };
        let wall = wall.map(|wall| wall.distance);
        match (first_creature(turn, ray, wall.unwrap_or(step)), wall) {
            (Some((_, distance)), _) | (None, Some(distance)) if missile.is_bomb => {
                explode(turn, ray.at(distance))?
            }
            (Some((id, _)), _) => hit(turn, id, ray)?,
            (None, Some(distance)) => turn.server.broadcast(&News::Blow(ray.at(distance - 0.1).into()))?,
            (None, None) => {
                missile.advance(seconds);
                turn.host.missiles.push(missile);
            }
        }
    }
    if has_news {
        turn.server.broadcast(&News::Flying(turn.host.missiles.clone()))?;
    }
    Ok(())
}

pub(crate) fn first_creature(turn: &mut Turn, ray: Ray, reach: f64) -> Option<(EntityId, f64)> {
    turn.server.simulation_mut()?.entities().cast(ray, reach).map(|hit| (hit.id, hit.distance))
}

pub(crate) fn hit(turn: &mut Turn, id: EntityId, ray: Ray) -> Result<()> {
    strike(turn, |entity| (entity.id() == id).then(|| (1, ray.direction().with_y(0.8) * 5.0)))
}

/// Leaves a round crater, but spares the hearth, the chest and the bed.
pub(crate) fn explode(turn: &mut Turn, middle: DVec3) -> Result<()> {
    let crater = Brush::sphere(Region::from(CellPos::containing(middle + DVec3::Y * 0.5)).grown(2))
        .carve(turn.world)?;
    let is_spared =
        |cell| turn.world.block(cell).is_some_and(|block| crate::orders::is_fixture(turn.world, block));
    let crater = crater.blocks().filter(|&(cell, _)| !is_spared(cell)).collect();
    turn.perform(Action::Set(crater))?;

    let push = |feet: DVec3| {
        (feet.distance(middle) < BLAST_RADIUS).then(|| (feet - middle).with_y(1.5).normalize() * 11.0)
    };
    strike(turn, |entity| Some((2, push(entity.body.position())?)))?;
    for (id, body) in turn.players() {
        push(body.position()).map(|push| turn.wound(id, 3, push)).transpose()?;
    }
    turn.host.progress.hearth_damage +=
        10 * u32::from(turn.host.progress.is_night && push(HEARTH.center()).is_some());
    Ok(turn.server.broadcast(&News::Blast(middle.into()))?)
}
