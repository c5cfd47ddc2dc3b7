//! Lazy weighted A* over the places where a body can stand, one for each column and floor. A leg is tried only when
//! it comes to the front of the queue, since trying it is what takes the time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec3, IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;
use tetravox_world::{World, WorldError};

use super::Path;
use super::legs::{LegTester, Place, Support};
use super::steering::{Gait, Waypoint};
use crate::queries::cell_of;
use crate::{Body, BodySettings};

/// The weight of the heuristic in weighted A*. A path may be this many times as long as the shortest.
const HEURISTIC_WEIGHT: f64 = 1.5;
/// How far below the start and the goal the ground may be.
const DEEPEST_GROUND: f64 = 64.0;
/// What a block of swimming costs, in blocks of walking.
const SWIMMING_COST: f64 = 2.0;

/// The first four are along an axis, and the last two are up and down a ladder.
const STEPS: [[i32; 3]; 10] = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 0, 1],
    [0, 0, -1],
    [1, 0, 1],
    [1, 0, -1],
    [-1, 0, 1],
    [-1, 0, -1],
    [0, 1, 0],
    [0, -1, 0],
];

/// Finds [`Path`]s over slopes and steps, through doors, along ladders and across liquids.
///
/// ```
/// use tetravox_chunk::Region;
/// use tetravox_physics::{Body, PathFinder};
/// use tetravox_terrain::Flat;
/// use tetravox_world::World;
///
/// let mut world = World::new(Flat::new())?;
/// world.load(Region::new([-16; 3], [16; 3]))?;
/// let mut body = Body::new([0.5, 0.0, 0.5])?;
/// let mut path = PathFinder::new(body.settings()).find(&world, body.position(), [6.5, 0.0, 0.5])?.unwrap();
/// while !path.is_finished() {
///     body.step(&world, path.steer(&body, Body::STEP));
/// }
/// assert!((body.position().x - 6.5).abs() < 0.1);
/// # Ok::<(), tetravox_world::WorldError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathFinder {
    /// The size and abilities of the body.
    pub settings: BodySettings,
    /// The farthest that the body may fall, unless into a liquid. The default is 3 blocks, and more than 32 counts
    /// as 32.
    pub max_drop: f64,
    /// Whether shut doors count as open, as they do by default. [`Path::doors_ahead`] tells when to open them.
    pub opens_doors: bool,
    /// Whether the body may swim, as it may by default.
    pub swims: bool,
    /// How many places the search expands before it gives up. The default is 16,384.
    pub max_nodes: usize,
    /// Whether an unreachable goal gives a partial path, to the nearest place that was found. The default is false.
    /// [`Path::stops_short`] tells such a path.
    pub may_stop_short: bool,
}

struct Node {
    place: Place,
    gait: Gait,
    cost: f64,
    parent: Option<usize>,
    /// The node that was expanded before this one in the same column.
    stacked: Option<usize>,
}

/// What waits in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    /// A node whose leg has been tried.
    Expand(usize),
    /// A walk from a node, by one of the [`STEPS`].
    Walk(usize, usize),
    /// Any other way to make that step.
    Scramble(usize, usize),
}

struct Search<'a> {
    legs: LegTester<'a>,
    goal: DVec3,
    nodes: Vec<Node>,
    columns: FxHashMap<IVec2, usize>,
    /// The open set, keyed by the bits of each estimated total cost. Those of positive floats sort as the floats
    /// do.
    queue: BinaryHeap<Reverse<(u64, Task)>>,
}

impl PathFinder {
    /// A finder for a body.
    pub fn new(settings: BodySettings) -> Self {
        Self {
            settings,
            max_drop: 3.0,
            opens_doors: true,
            swims: true,
            max_nodes: 1 << 14,
            may_stop_short: false,
        }
    }

    /// A path for the feet between two points, or the ground below them. It keeps to what is loaded. To search in a
    /// job, give that a [fork](World::fork).
    ///
    /// It is `None` when there is no way within [`max_nodes`](Self::max_nodes), or no body can have the settings.
    ///
    /// # Errors
    /// When a point is outside the world.
    pub fn find(
        &self,
        world: &World,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
    ) -> Result<Option<Path>, WorldError> {
        let (from, to) = (from.into(), to.into());
        let (mut body, _) = (Body::new(from)?, cell_of(to)?);
        let is_loaded =
            [from, to].iter().all(|&point| cell_of(point).is_ok_and(|cell| world.block(cell).is_some()));
        if !is_loaded || body.set_settings(self.settings).is_err() {
            return Ok(None);
        }
        let finder =
            Self { max_drop: if self.max_drop > 0.0 { self.max_drop.min(32.0) } else { 0.0 }, ..*self };
        let legs = LegTester { world, finder: &finder, body };
        let (nodes, columns, queue) = Default::default();
        Ok(Search { legs, goal: to, nodes, columns, queue }.run(from, to))
    }
}

fn column(feet: DVec3) -> IVec2 {
    (feet.xz() + 0.25).floor().as_ivec2()
}

impl Search<'_> {
    fn run(&mut self, from: DVec3, to: DVec3) -> Option<Path> {
        let (start, first) = self.join(from)?;
        let joined = self.join(to);
        let may_stop_short = self.legs.finder.may_stop_short;
        self.goal = joined.map(|(_, last)| last.feet).or(may_stop_short.then_some(to))?;
        self.add(first, Gait::Walk, 0.0, None);
        let (mut expanded, mut nearest) = (0, 0);
        while let Some(Reverse((_, task))) =
            self.queue.pop().filter(|_| expanded < self.legs.finder.max_nodes)
        {
            match task {
                Task::Expand(node) if self.is_closed(self.nodes[node].place.feet, 0.4) => {}
                Task::Expand(node) => {
                    let feet = self.nodes[node].place.feet;
                    let is_goal = column(feet) == column(self.goal) && (feet.y - self.goal.y).abs() < 0.6;
                    if let Some((end, _)) = joined.filter(|_| is_goal) {
                        return Some(Path::new(self.waypoints(start, node, end), false));
                    }
                    if feet.distance(to) < self.nodes[nearest].place.feet.distance(to) {
                        nearest = node;
                    }
                    self.expand(node);
                    expanded += 1;
                }
                Task::Walk(parent, step) | Task::Scramble(parent, step) => self.try_leg(task, parent, step),
            }
        }
        may_stop_short.then(|| Path::new(self.waypoints(start, nearest, self.nodes[nearest].place), true))
    }

    /// Where a body stays near a point, and the nearest place of the lattice that it can walk to from there. A body
    /// of two cells' width stands on the corners of cells, so that it fits a gap of two.
    fn join(&self, point: DVec3) -> Option<(Place, Place)> {
        let shift = if self.legs.finder.settings.width.ceil() % 2.0 == 1.0 { 0.5 } else { 0.0 };
        let nearest = ((point - shift + 0.5).floor() + shift).with_y(point.y);
        let mut lattice = Vec::from_iter(
            [[0; 3]].iter().chain(&STEPS[..8]).map(|&step| nearest + DVec3::from(step.map(f64::from))),
        );
        lattice.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        let settle = |point| self.legs.settle(point, 2.0).or_else(|| self.legs.settle(point, DEEPEST_GROUND));
        let walked = settle(point).and_then(|own| {
            lattice.iter().find_map(|&at| Some((own, self.legs.walk(own, (at - own.feet).with_y(0.0))?)))
        });
        walked.or_else(|| settle(nearest).map(|place| (place, place)))
    }

    fn heuristic(&self, feet: DVec3) -> f64 {
        let offset = (self.goal - feet).abs();
        // Mostly the octile distance. A little of the Euclidean one breaks ties in favour of the straightest path.
        let octile = offset.x.max(offset.z) + (std::f64::consts::SQRT_2 - 1.0) * offset.x.min(offset.z);
        HEURISTIC_WEIGHT * (0.9 * octile + 0.1 * offset.length() + 0.2 * offset.y)
    }

    fn push(&mut self, cost: f64, feet: DVec3, task: Task) {
        self.queue.push(Reverse(((cost + self.heuristic(feet)).to_bits(), task)));
    }

    fn add(&mut self, place: Place, gait: Gait, cost: f64, parent: Option<usize>) {
        self.push(cost, place.feet, Task::Expand(self.nodes.len()));
        self.nodes.push(Node { place, gait, cost, parent, stacked: None });
    }

    /// Whether the closed set has a node in this column, within some height of the feet.
    fn is_closed(&self, feet: DVec3, within: f64) -> bool {
        let mut stack =
            std::iter::successors(self.columns.get(&column(feet)).copied(), |&node| self.nodes[node].stacked);
        stack.any(|node| (self.nodes[node].place.feet.y - feet.y).abs() < within)
    }

    /// Two floors are at least a body's height apart, so one that is this near is where a leg would end.
    fn is_known(&self, from: Place, step: DVec3) -> bool {
        let is_free = step.y == 0.0 && !from.has_handhold;
        self.is_closed(
            from.feet + step,
            if is_free { self.legs.finder.settings.height.min(1.3) * 0.8 } else { 0.1 },
        )
    }

    fn expand(&mut self, node: usize) {
        let Node { place, cost, .. } = self.nodes[node];
        self.nodes[node].stacked = self.columns.insert(column(place.feet), node);
        for (number, step) in STEPS.into_iter().enumerate().take(if place.has_handhold { 10 } else { 8 }) {
            let step = DVec3::from(step.map(f64::from));
            if !self.is_known(place, step) {
                let task =
                    if step.y == 0.0 { Task::Walk(node, number) } else { Task::Scramble(node, number) };
                self.push(cost + step.length(), place.feet + step, task);
            }
        }
    }

    fn try_leg(&mut self, task: Task, parent: usize, number: usize) {
        let (Node { place: from, cost, .. }, step) =
            (&self.nodes[parent], DVec3::from(STEPS[number].map(f64::from)));
        let (from, cost) = (*from, *cost);
        if self.is_known(from, step) {
            return;
        }
        if let Task::Scramble(..) = task {
            let leg =
                if step.y == 0.0 { self.legs.scramble(from, step) } else { self.legs.climb(from, step.y) };
            if let Some((to, gait, seconds)) = leg {
                self.add(to, gait, cost + from.feet.distance(to.feet) + 1.0 + seconds, Some(parent));
            }
        } else if let Some(to) = self.legs.walk(from, step) {
            let effort = if to.support == Support::Liquid { SWIMMING_COST } else { 1.0 };
            self.add(to, Gait::Walk, cost + step.length() * effort, Some(parent));
        } else if number < 4 {
            self.push(cost + 2.5, from.feet + step, Task::Scramble(parent, number));
        }
    }

    fn waypoints(&self, start: Place, last: usize, end: Place) -> Vec<Waypoint> {
        let nodes = std::iter::successors(Some(last), |&node| self.nodes[node].parent);
        let mut stops = Vec::from_iter(nodes.map(|node| (self.nodes[node].place, self.nodes[node].gait)));
        stops.push((start, Gait::Walk));
        stops.reverse();
        let goal = self.nodes[last].place;
        let is_reached = self
            .legs
            .walk(goal, (end.feet - goal.feet).with_y(0.0))
            .is_some_and(|walked| walked.feet.distance(end.feet) < 0.1);
        stops.push((if is_reached { end } else { goal }, Gait::Walk));
        // The lattice would add a detour at each end.
        let can_skip = |stops: &[(Place, Gait)]| {
            let [(from, _), (_, first), (to, second)] = *stops else { return false };
            let walked = || self.legs.walk(from, (to.feet - from.feet).with_y(0.0));
            [first, second] == [Gait::Walk; 2]
                && walked().is_some_and(|walked| walked.feet.distance(to.feet) < 0.1)
        };
        if can_skip(&stops[..3]) {
            stops.remove(1);
        }
        if stops.len() > 2 && can_skip(&stops[stops.len() - 3..]) {
            stops.remove(stops.len() - 2);
        }
        stops.into_iter().map(|(place, gait)| Waypoint { point: place.feet.into(), gait }).collect()
    }
}
