//! What comes by night. The engine finds their paths, and these rules choose their goals.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};
use tetravox::Result;
use tetravox::net::{Message, Server};
use tetravox::prelude::*;
use tetravox::simulation::{Entity, EntityData, Travel};

use crate::host::Turn;
use crate::land::{HEARTH, WOODS};
use crate::missiles::explode;
use crate::state::News;

/// How near a player must be for a prowler to give chase, and to bite.
const SCENT: f64 = 6.0;
const BITE: f64 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Prowler,
    /// It blows up where it can get no further.
    Burster,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Creature {
    pub kind: Kind,
    health: u32,
}

impl Message for Kind {
    const NAME: &'static str = "kind";
}

impl EntityData for Creature {
    const NAME: &'static str = "creature";
}

pub(crate) fn count(server: &mut Server) -> usize {
    server.simulation_mut().map_or(0, |simulation| simulation.entities().len())
}

pub(crate) fn send(turn: &mut Turn) -> Result<()> {
    let (way, progress) =
        (DVec2::from_angle(turn.host.rng.between(0.1, 0.9) * TAU) * WOODS, &mut turn.host.progress);
    let height = crate::land::Valley::new().height(way) + 1.0;
    let mut body = Body::new([way.x, height, way.y])?;
    let (Some(simulation), false) = (turn.server.simulation_mut(), overlaps(turn.world, body.aabb())?) else {
        return Ok(());
    };
    progress.sent += 1;
    let kind = if progress.sent.is_multiple_of(4) { Kind::Burster } else { Kind::Prowler };
    let mut settings = body.settings();
    (settings.height, settings.swim_speed) = (1.2, 0.8);
    settings.walk_speed = if kind == Kind::Prowler { 3.2 } else { 2.2 };
    body.set_settings(settings)?;
    let mut entities = simulation.entities();
    let entity = entities.spawn_with(body, Creature { kind, health: 2 });
    (entity.opens_doors, entity.may_stop_short, entity.max_nodes) = (true, true, 1500);
    Ok(())
}

/// Each of them bites, bursts or picks a goal.
pub(crate) fn act(turn: &mut Turn) -> Result<()> {
    let (players, mut bites, mut bursts) = (turn.players(), Vec::new(), Vec::new());
    let Some(simulation) = turn.server.simulation_mut() else { return Ok(()) };
    for (entity, creature) in simulation.entities().with::<Creature>() {
        let head = entity.body.position() + DVec3::Y * 0.8;
        // Walls hide what is behind them.
        let senses = |point: DVec3, range: f64| {
            let blocked =
                Ray::new(head, point - head).map(|ray| turn.world.cast(ray, head.distance(point) - 0.7));
            head.distance(point) < range && !matches!(blocked, Some(Ok(Some(_))))
        };
        let prey = |range| players.iter().find(|(_, body)| senses(body.position() + DVec3::Y, range));
        let is_at_hearth = senses(HEARTH.center(), BITE);
        match (creature.kind, prey(BITE)) {
            (Kind::Burster, _) if is_at_hearth || entity.travel() == Travel::NoPath => bursts.push(head),
            (Kind::Prowler, Some((id, body))) => bites.push((*id, body.position() - head)),
            (Kind::Prowler, None) if is_at_hearth => turn.host.progress.hearth_damage += 1,
            _ => {}
        }
        let chased = prey(SCENT).filter(|_| creature.kind == Kind::Prowler);
        entity.go_to(chased.map_or(HEARTH.center() + DVec3::Z, |(_, body)| body.position()));
    }
    for (id, away) in bites {
        turn.wound(id, 1, away.with_y(0.0).normalize_or_zero() * 5.0 + DVec3::Y * 4.0)?;
    }
    bursts.into_iter().try_for_each(|middle| explode(turn, middle))
}

/// Gives each creature the wounds and the push that `blow` has for it, if any.
pub(crate) fn strike(turn: &mut Turn, blow: impl Fn(&Entity) -> Option<(u32, DVec3)>) -> Result<()> {
    let (Some(simulation), mut struck) = (turn.server.simulation_mut(), Vec::new()) else { return Ok(()) };
    for (entity, creature) in simulation.entities().with::<Creature>() {
        let Some((wounds, push)) = blow(entity) else { continue };
        creature.health = creature.health.saturating_sub(wounds);
        entity.body.set_velocity(push);
        struck.push((entity.id(), creature.health, entity.body.position() + DVec3::Y * 0.6));
    }
    struck
        .iter()
        .filter(|(_, health, _)| *health == 0)
        .for_each(|(id, ..)| _ = simulation.entities().remove(*id));
    Ok(struck.iter().try_for_each(|(.., place)| turn.server.broadcast(&News::Blow(place.to_array())))?)
}
