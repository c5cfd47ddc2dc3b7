//! Moving the entities: finding their paths in jobs, and a step for each body.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Region};
use tetravox_physics::internal::{BodyExt, PathExt};
use tetravox_physics::{Body, Intent, Path, PathFinder};
use tetravox_world::{Job, Priority, World, WorldError};

use super::entity::Journey;
use super::{Entities, Entity, EntityId, Travel, crowd};

/// How many of a body's own steps make a tick.
const STEPS_PER_TICK: u8 = 3;
/// How many searches are under way at once. Other entities wait their turn.
const MOST_SEARCHES: usize = 32;
/// An entity that has found no way looks again after an edit this near to it or its goal, or between them.
const NEARBY: u16 = 16;
/// In radians.
const TURN_PER_TICK: f64 = 0.5;
/// An entity does not turn for a smaller share of its speed, as when it shuffles onto its goal.
const LEAST_SPEED_TO_TURN: f64 = 0.1;

/// The searches that are under way, each with its goal.
#[derive(Default)]
pub(crate) struct PathSearches(BTreeMap<EntityId, ([f64; 3], Job<Option<Path>>)>);

impl PathSearches {
    /// Hands out the paths that have been found, or all of them if it `waits`.
    pub(crate) fn take_paths(&mut self, entities: &mut Entities, waits: bool) -> Result<(), WorldError> {
        for (id, (goal, job)) in self.0.extract_if(.., |_, (_, job)| waits || job.is_finished()) {
            let (path, Some(Entity { journey, .. })) = (job.wait()?, entities.get_mut(id)) else { continue };
            if journey.travel != Travel::Searching {
                continue;
            } else if journey.goal == goal {
                journey.travel = if path.is_some() { Travel::Walking } else { Travel::NoPath };
            }
            // A path to where a moving goal has just been is better than none.
            journey.path = path;
        }
        Ok(())
    }

    /// Starts the searches that are wanted. The entities take turns by the tick.
    pub(crate) fn start(
        &mut self,
        world: &World,
        entities: &mut Entities,
        tick: u64,
    ) -> Result<(), WorldError> {
        let is_waiting = |entity: &&mut Entity| {
            entity.journey.travel == Travel::Searching && !self.0.contains_key(&entity.id)
        };
        let mut waiting =
            Vec::from_iter(entities.ecs.query_mut::<&mut Entity>().into_iter().filter(is_waiting));
        let free = MOST_SEARCHES.saturating_sub(self.0.len());
        if waiting.is_empty() || free == 0 {
            return Ok(());
        }
        waiting.sort_unstable_by_key(|entity| entity.id);
        let turn = (tick as usize).wrapping_mul(MOST_SEARCHES) % waiting.len();
        waiting.rotate_left(turn);
        let fork = Arc::new(world.fork()?);
        for entity in waiting.into_iter().take(free) {
            let mut finder = PathFinder::new(entity.body.settings());
            (finder.opens_doors, finder.swims) = (entity.opens_doors, entity.swims);
            (finder.may_stop_short, finder.max_nodes) = (entity.may_stop_short, entity.max_nodes);
            let (fork, from, goal) = (fork.clone(), entity.body.position(), entity.journey.goal);
            let job = world
                .workers()
                .spawn(Priority::at_distance(0.0), move |_| finder.find(&fork, from, goal).ok()?);
            self.0.insert(entity.id, (goal, job));
        }
        Ok(())
    }
}

impl Entities {
    /// Searches again for the paths that new blocks in some regions may have opened, or blocked if they
    /// `are_edits`.
    pub(crate) fn renew_paths(&mut self, edits: &[Region], are_edits: bool) {
        for Entity { journey, body, .. } in self.ecs.query_mut::<&mut Entity>() {
            let size = body.settings().width.max(body.settings().height).ceil() as u16 + 1;
            let is_near = |cells: Region| edits.iter().any(|edit| edit.intersection(cells).is_some());
            let around = |point: DVec3| Region::from(CellPos::containing(point));
            let may_open_a_way =
                || is_near(around(body.position()).union(around(journey.goal.into())).grown(NEARBY));
            let is_affected = match (journey.travel, &journey.path) {
                (Travel::Walking, Some(path)) if path.stops_short() && may_open_a_way() => true,
                (Travel::Walking, Some(path)) if are_edits => {
                    path.points_ahead().any(|point| is_near(around(point).grown(size)))
                }
                (Travel::NoPath, _) => may_open_a_way(),
                _ => false,
            };
            if is_affected {
                journey.travel = Travel::Searching;
            }
        }
    }

    /// Moves every body for a tick. Gives the blocks that open the doors in their way.
    pub(crate) fn step(&mut self, world: &World) -> Vec<(CellPos, Block)> {
        let _span = tracing::debug_span!("entities").entered();
        let (mut all, mut doors) = (Vec::from_iter(self.iter_mut()), Vec::new());
        for (push, entity) in crowd::pushes(&all).into_iter().zip(&mut all) {
            let mut intent = entity.steer().unwrap_or(entity.intent);
            // Two that want the same spot would push each other off it for ever.
            let holds_its_ground = entity.path().is_some_and(|path| path.is_lining_up(&entity.body));
            intent.drift = entity.intent.drift + if holds_its_ground { DVec3::ZERO } else { push };
            doors.extend(
                entity
                    .path()
                    .filter(|_| entity.opens_doors)
                    .into_iter()
                    .flat_map(|path| path.doors_ahead(world, &entity.body)),
            );
            entity.turn_towards(intent.direction);
            entity.body.stride(world, intent, STEPS_PER_TICK);
        }
        doors
    }
}

impl Entity {
    fn turn_towards(&mut self, way: DVec3) {
        if way.with_y(0.0).length() > LEAST_SPEED_TO_TURN {
            let turn = ((-way.x).atan2(-way.z) - self.yaw + PI).rem_euclid(TAU) - PI;
            self.yaw += turn.clamp(-TURN_PER_TICK, TURN_PER_TICK);
        }
    }

    fn steer(&mut self) -> Option<Intent> {
        let Journey { travel, path, .. } = &mut self.journey;
        let intent = path.as_mut()?.steer(&self.body, Body::STEP * f64::from(STEPS_PER_TICK));
        if let Some(ended) = path.take_if(|path| path.is_finished() || path.is_lost()) {
            *travel = match ended.is_finished() && *travel == Travel::Walking {
                true if ended.stops_short() => Travel::NoPath,
                true => Travel::Arrived,
                false => Travel::Searching,
            };
        }
        Some(intent)
    }
}
