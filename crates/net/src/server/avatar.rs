//! A player's true body. The client sends its inputs, and the server makes the same steps.

use glam::DVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_physics::{Body, Intent, Mode};
use tetravox_world::World;

use super::residency::{Need, Residency};
use crate::key::PlayerId;
use crate::message::Payload;
use crate::protocol::{Pose, RateLimit, Sighting, Steps, Subject, ToClient};

/// A client's clock may be this much faster than the server's.
const CLOCK_TOLERANCE: f64 = 1.02;
/// The seconds of steps that may come at once, after a stall.
const LONGEST_STALL: f64 = 2.0;
/// The seconds of steps that are on their way at any time.
const USUAL_DELAY: f64 = 0.25;
/// A prediction that is nearer than this is right.
const TOLERANCE: f64 = 1e-3;
/// How far around a body its steps look.
const MARGIN: u16 = 3;
/// Chunks within this distance are loaded ahead of it.
const LOOKAHEAD: u16 = 8;
/// One message's steps are not taken to go further than this when their chunks are loaded.
const LONGEST_MOVE: f64 = 24.0;

pub(super) struct Avatar {
    pub body: Body,
    pub appearance: Option<Payload>,
    /// Whether the world's data lacks the body as it is.
    pub has_moved: bool,
    look: [i16; 2],
    /// The number of the client's last step.
    through: u64,
    steps: RateLimit,
    /// The seconds that the client has sent no steps for.
    owed: f64,
}

impl Avatar {
    pub(super) fn new(body: Body) -> Self {
        // Joining again must not earn steps, or time in the air.
        let steps =
            RateLimit::new(CLOCK_TOLERANCE / Body::STEP, LONGEST_STALL / Body::STEP).starting_with(3.0);
        Self {
            body,
            appearance: None,
            has_moved: false,
            look: [0; 2],
            through: 0,
            steps,
            owed: LONGEST_STALL * 0.75,
        }
    }

    fn around(&self, other_end: DVec3, margin: u16) -> Region {
        let (aabb, feet) = (self.body.aabb(), self.body.position());
        let step = Some(other_end - feet).filter(|step| step.is_finite()).unwrap_or_default();
        let end = CellPos::containing(feet + step.clamp_length_max(LONGEST_MOVE));
        let cells =
            Region::new(CellPos::containing(aabb.min()), CellPos::containing(aabb.max())).union(end.into());
        cells.grown(margin).intersection(Region::WORLD).unwrap_or(cells)
    }

    /// Asks for the chunks that a move needs, and says whether they are there.
    pub(super) fn is_ready(&self, world: &mut World, residency: &mut Residency, end: DVec3) -> bool {
        if self.body.mode() == Mode::NoClip {
            return true;
        }
        let is_ready = residency.request_all(world, self.around(end, MARGIN).chunks(), Need::Body).is_some();
        residency.request_all(world, self.around(end, LOOKAHEAD).chunks(), Need::Soon);
        is_ready
    }

    /// Lets the client make the steps of some seconds that the clock has not seen.
    pub(super) fn allow_steps(&mut self, seconds: f64) {
        self.steps.grant(seconds / Body::STEP);
    }

    /// Makes the steps that the client has had time for, and gives a correction if it has predicted otherwise.
    pub(super) fn follow(&mut self, world: &World, steps: &Steps) -> Option<ToClient> {
        for &intent in steps.intents.iter().take_while(|_| self.steps.allows()) {
            self.body.step(world, intent.into());
            (self.has_moved, self.owed) = (true, (self.owed - Body::STEP).max(0.0));
        }
        (self.through, self.look) = (steps.through, steps.look);
        let is_right = self.body.position().distance(steps.end.into()) < TOLERANCE;
        (!is_right).then(|| self.correction())
    }

    /// Takes the client's word for its body, or else tells it the true one.
    pub(super) fn place(&mut self, number: u64, body: Body, is_allowed: bool) -> Option<ToClient> {
        self.through = number;
        if is_allowed {
            (self.body, self.has_moved) = (body, true);
        }
        (!is_allowed).then(|| self.correction())
    }

    /// Makes steps for a client that is far behind with its own, so that silence does not keep it in the air.
    pub(super) fn fall(
        &mut self,
        world: &mut World,
        residency: &mut Residency,
        seconds: f64,
    ) -> Option<ToClient> {
        self.owed += seconds;
        if self.owed < USUAL_DELAY || !self.is_ready(world, residency, self.body.position()) {
            return None;
        }
        let mut next = self.body.clone();
        next.step(world, Intent::default());
        // A body at rest owes no steps.
        if next.position() == self.body.position() {
            self.owed = 0.0;
        }
        let is_overdue = self.owed > LONGEST_STALL;
        while self.owed > LONGEST_STALL {
            self.owed -= Body::STEP;
            self.body.step(world, Intent::default());
        }
        self.has_moved |= is_overdue;
        is_overdue.then(|| self.correction())
    }

    pub(super) fn correction(&self) -> ToClient {
        ToClient::Correction(self.through, self.body.clone().into())
    }

    pub(super) fn sighting(&self, player: PlayerId) -> Sighting {
        let (subject, pose) = (Subject::Player(player), Pose::of(&self.body, self.look));
        Sighting { subject, pose, appearance: self.appearance.clone() }
    }
}
