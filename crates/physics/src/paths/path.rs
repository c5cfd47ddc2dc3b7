//! A way that has been found, and how far a body has come along it.

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};
use tetravox_chunk::{Block, CellPos};
use tetravox_world::World;

use super::steering::{Gait, Waypoint};
use crate::doors::opened;
use crate::{Aabb, Body, Intent};

/// A body that has got no nearer for this many seconds tries a jump, and after this many it is lost.
const SECONDS_UNTIL_JUMP: f64 = 0.5;
const SECONDS_UNTIL_LOST: f64 = 4.0;

/// A way for a [`Body`], which a [`PathFinder`](crate::PathFinder) has found. It keeps track of the body that it
/// [steers](Self::steer).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    waypoints: Vec<Waypoint>,
    /// The waypoint that the body is heading for.
    next: usize,
    /// The nearest that the body has been to it, and how many seconds ago.
    nearest: Option<(f64, f64)>,
    #[serde(default)]
    stops_short: bool,
}

impl Path {
    pub(super) fn new(waypoints: Vec<Waypoint>, stops_short: bool) -> Self {
        Self { waypoints, next: 1, nearest: None, stops_short }
    }

    /// Whether it is a partial path that ends short of the goal, as a finder [may
    /// allow](crate::PathFinder::may_stop_short).
    pub fn stops_short(&self) -> bool {
        self.stops_short
    }

    /// Where the feet go, from the start to the goal. The points are about a block apart.
    pub fn points(&self) -> impl ExactSizeIterator<Item = DVec3> + Clone {
        self.waypoints.iter().map(|waypoint| waypoint.point.into())
    }

    /// The points from the last that the body has passed.
    pub fn points_ahead(&self) -> impl Iterator<Item = DVec3> {
        self.points().skip(self.next.saturating_sub(1))
    }

    /// Its length in blocks, along straight lines between the points.
    pub fn length(&self) -> f64 {
        self.points().zip(self.points().skip(1)).fold(0.0, |length, (from, to)| length + from.distance(to))
    }

    /// What a body should do for its next step, which lasts some seconds. At the goal, that is to stay there.
    pub fn steer(&mut self, body: &Body, seconds: f64) -> Intent {
        while self.waypoints.get(self.next).is_some_and(|next| next.is_reached(body, self.stops())) {
            (self.next, self.nearest) = (self.next + 1, None);
        }
        let Some(&next) = self.waypoints.get(self.next) else {
            return Intent { jump: body.is_swimming(), crouch: body.is_climbing(), ..Intent::default() };
        };
        let distance = next.offset_from(body).length();
        let (nearest, since) =
            self.nearest.filter(|&(nearest, _)| distance > nearest - 0.02).unwrap_or((distance, 0.0));
        self.nearest = Some((nearest, since + seconds.clamp(0.0, SECONDS_UNTIL_LOST).max(0.0)));
        let mut intent = next.intent(body, self.stops());
        intent.jump |= since > SECONDS_UNTIL_JUMP
            && body.is_on_ground()
            && next.offset_from(body).with_y(0.0).length() > 0.1;
        intent
    }

    /// Whether the body has come to its end.
    pub fn is_finished(&self) -> bool {
        self.next >= self.waypoints.len()
    }

    /// Whether the body has got no further for some seconds, and needs a new path.
    pub fn is_lost(&self) -> bool {
        self.nearest.is_some_and(|(_, since)| since > SECONDS_UNTIL_LOST)
    }

    /// The blocks that would open a shut door in the body's way, each with its cell. It is empty if there is none.
    pub fn doors_ahead(&self, world: &World, body: &Body) -> Vec<(CellPos, Block)> {
        let Some(next) = self.waypoints.get(self.next) else { return Vec::new() };
        let (from, step) = (body.aabb(), next.offset_from(body).clamp_length_max(2.0));
        let way = Aabb::new(from.min().min(from.min() + step), from.max().max(from.max() + step));
        let cells = way.moved(DVec3::Y * 0.01).cells(CellPos::default());
        // A jump goes higher than where it lands.
        let cells = if next.gait == Gait::Walk { cells } else { cells.union(cells.moved(IVec3::Y)) };
        let open = |cell: CellPos| {
            Some(world.materials().prop_cells(cell, opened(world.materials(), world.block(cell)?)?))
        };
        let is_in_door = |&(cell, block): &(CellPos, Block)| {
            world.block(cell).and_then(|old| Some(old.prop()?.prop()))
                == block.prop().map(|placed| placed.prop())
        };
        cells.cells().filter_map(open).flatten().filter(is_in_door).collect()
    }

    /// Whether the body is to come to rest at the next waypoint.
    fn stops(&self) -> bool {
        let walks =
            |place: usize| self.waypoints.get(place).is_some_and(|waypoint| waypoint.gait == Gait::Walk);
        !walks(self.next) || !walks(self.next.saturating_add(1))
    }
}

/// The engine's own methods of a [`Path`].
#[easy_ext::ext(PathExt)]
#[doc(hidden)]
pub impl Path {
    /// Whether a body is about to come to rest on a waypoint, as it must before a jump and at the goal.
    fn is_lining_up(&self, body: &Body) -> bool {
        let is_near =
            |next: &Waypoint| next.offset_from(body).with_y(0.0).length() < 1.5 * body.settings().width;
        self.stops() && self.waypoints.get(self.next).is_some_and(is_near)
    }
}
