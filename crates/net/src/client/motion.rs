//! The player's own body: client-side prediction, with reconciliation by replay.

use std::collections::VecDeque;
use std::time::Duration;

use glam::DVec3;
use tetravox_chunk::{CellPos, Region};
use tetravox_physics::{Body, Intent, Mode};
use tetravox_platform::Instant;
use tetravox_world::World;

use crate::protocol::{STEPS_PER_MESSAGE, Steps, ToServer, WireIntent};

/// A correction is for a step that is no more than this many old.
const STEPS_KEPT: usize = 600;
const SEND_INTERVAL: Duration = Duration::from_millis(45);
/// What is drawn closes this share of its gap to a corrected body in a second, as an exponent.
const SMOOTHING: f64 = 10.0;
/// A correction of more blocks than this is a teleport, and shows at once.
const TELEPORT_DISTANCE: f64 = 8.0;

enum Input {
    Step(WireIntent),
    Place(Box<Body>),
}

pub(super) struct Motion {
    pub body: Body,
    /// As the protocol has them.
    pub look: [i16; 2],
    /// From the body to where it is drawn.
    offset: DVec3,
    /// The seconds that no step has been made for yet.
    accumulator: f64,
    jump_is_buffered: bool,
    /// The latest inputs, of which the last has this number.
    history: VecDeque<Input>,
    number: u64,
    unsent: Vec<WireIntent>,
    messages: Vec<ToServer>,
    sent: (Instant, [i16; 2]),
}

impl Motion {
    pub(super) fn new(body: Body) -> Self {
        let (look, offset, accumulator, jump_is_buffered, history, number, unsent, messages) =
            Default::default();
        let sent = (Instant::now(), look);
        Self { body, look, offset, accumulator, jump_is_buffered, history, number, unsent, messages, sent }
    }

    pub(super) fn position(&self) -> DVec3 {
        self.body.position_at(self.accumulator / Body::STEP) + self.offset
    }

    pub(super) fn eye(&self) -> DVec3 {
        self.body.eye_at(self.accumulator / Body::STEP) + self.offset
    }

    pub(super) fn advance(&mut self, world: &World, mut intent: Intent, seconds: f64) {
        let (seconds, is_held) = (if seconds > 0.0 { seconds.min(1.0) } else { 0.0 }, intent.jump);
        self.offset *= (-SMOOTHING * seconds).exp();
        self.accumulator += seconds;
        self.jump_is_buffered |= intent.jump;
        while self.accumulator >= Body::STEP {
            self.accumulator -= Body::STEP;
            intent.jump = std::mem::take(&mut self.jump_is_buffered) || is_held;
            self.step(world, intent.into());
        }
    }

    fn step(&mut self, world: &World, intent: WireIntent) {
        // The server would not be stopped by a chunk that is only missing here.
        let aabb = self.body.aabb();
        let around = Region::new(CellPos::containing(aabb.min()), CellPos::containing(aabb.max())).grown(2);
        if self.body.mode() != Mode::NoClip
            && !world.is_loaded(around.intersection(Region::WORLD).unwrap_or(around))
        {
            return;
        }
        let state = |body: &Body| (body.position(), body.velocity(), body.ground(), body.is_crouching());
        let before = state(&self.body);
        self.body.step(world, intent.into());
        // Standing still costs no traffic.
        if intent != WireIntent::default() || state(&self.body) != before {
            self.record(Input::Step(intent));
            self.unsent.push(intent);
            if self.unsent.len() == STEPS_PER_MESSAGE {
                self.finish_message();
            }
        }
    }

    fn record(&mut self, input: Input) {
        self.number += 1;
        self.history.drain(..self.history.len().saturating_sub(STEPS_KEPT));
        self.history.push_back(input);
    }

    fn finish_message(&mut self) {
        let (intents, end) = (std::mem::take(&mut self.unsent), self.body.position().into());
        self.messages.push(ToServer::Steps(Steps { through: self.number, intents, end, look: self.look }));
        self.sent = (Instant::now(), self.look);
    }

    pub(super) fn place(&mut self, body: Body) {
        if !self.unsent.is_empty() {
            self.finish_message();
        }
        self.record(Input::Place(body.clone().into()));
        self.messages.push(ToServer::Place(self.number, body.clone().into()));
        (self.body, self.offset) = (body, DVec3::ZERO);
    }

    /// The messages that are due. If `is_urgent`, all steps are.
    pub(super) fn take_messages(&mut self, is_urgent: bool) -> Vec<ToServer> {
        let has_news = !self.unsent.is_empty() || self.look != self.sent.1;
        if has_news && (is_urgent || self.sent.0.elapsed() >= SEND_INTERVAL) {
            self.finish_message();
        }
        std::mem::take(&mut self.messages)
    }

    /// Takes the server's body after an input, and makes the later inputs again.
    pub(super) fn correct(&mut self, world: &World, through: u64, body: Body) {
        let (drawn, later) = (self.eye(), self.number.saturating_sub(through));
        self.history.drain(..self.history.len().saturating_sub(usize::try_from(later).unwrap_or(usize::MAX)));
        self.body = body;
        for input in &self.history {
            match input {
                Input::Step(intent) => self.body.step(world, (*intent).into()),
                Input::Place(body) => self.body.clone_from(body),
            }
        }
        self.offset += drawn - self.eye();
        self.offset = if self.offset.length() <= TELEPORT_DISTANCE { self.offset } else { DVec3::ZERO };
    }

    /// Starts on a new connection, from the server's body or from this one.
    pub(super) fn resume(&mut self, world: &World, body: Body, moves_freely: bool) {
        (self.unsent, self.messages, self.sent.1) = Default::default();
        self.history.clear();
        match moves_freely {
            true => self.place(self.body.clone()),
            false => self.correct(world, self.number, body),
        }
    }
}
