//! Movement in messages: a player's inputs, and what is seen of others.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use tetravox_physics::{Body, Intent};
use tetravox_simulation::EntityId;

use crate::key::PlayerId;
use crate::message::Payload;
use crate::players::Replica;

/// An intent, rounded. The client predicts with the rounded one, so that both sides make the same step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WireIntent {
    direction: [i16; 3],
    buttons: u8,
}

const UNIT: f64 = 4096.0;

impl From<Intent> for WireIntent {
    fn from(Intent { direction, jump, crouch, sprint, .. }: Intent) -> Self {
        let direction = direction.clamp_length_max(1.0).to_array().map(|along| (along * UNIT).round() as i16);
        Self { direction, buttons: u8::from(jump) | u8::from(crouch) << 1 | u8::from(sprint) << 2 }
    }
}

impl From<WireIntent> for Intent {
    fn from(WireIntent { direction, buttons }: WireIntent) -> Self {
        let mut intent = Self::towards(direction.map(|along| f64::from(along) / UNIT));
        [intent.jump, intent.crouch, intent.sprint] = [1, 2, 4].map(|bit| buttons & bit != 0);
        intent
    }
}

/// Some steps of a player's body.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Steps {
    /// The number of the last. A client numbers its steps and its placings together.
    pub through: u64,
    /// One for each step.
    pub intents: Vec<WireIntent>,
    /// Where the client has the feet after them.
    pub end: [f64; 3],
    /// The yaw and the pitch, as [`Pose::angles`] gives them.
    pub look: [i16; 2],
}

/// Where something is and how it stands, rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    position: [i64; 3],
    velocity: [i16; 3],
    look: [i16; 2],
    flags: u8,
}

const POSITION_STEPS: f64 = 128.0;
const VELOCITY_STEPS: f64 = 16.0;
const ANGLE_STEPS: f64 = 65_536.0 / TAU;

impl Pose {
    /// That of a body.
    pub fn of(body: &Body, look: [i16; 2]) -> Self {
        Self {
            position: body.position().to_array().map(|along| (along * POSITION_STEPS).round() as i64),
            velocity: body.velocity().to_array().map(|along| (along * VELOCITY_STEPS).round() as i16),
            look,
            flags: u8::from(body.is_on_ground()) | u8::from(body.is_crouching()) << 1,
        }
    }

    /// A yaw and a pitch as fractions of a turn.
    pub fn angles(radians: [f64; 2]) -> [i16; 2] {
        radians.map(|angle| (angle.rem_euclid(TAU) * ANGLE_STEPS) as i32 as i16)
    }

    /// The middle of the feet.
    pub fn position(&self) -> DVec3 {
        DVec3::from(self.position.map(|along| along as f64 / POSITION_STEPS))
    }
}

/// What is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// A player.
    Player(PlayerId),
    /// An entity of the simulation.
    Entity(EntityId),
}

/// All that can be seen of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Which.
    pub subject: Subject,
    /// Where.
    pub pose: Pose,
    /// The game's description. To a client, `None` means that it is as before.
    pub appearance: Option<Payload>,
}

impl Replica {
    pub(crate) fn of(Sighting { pose, appearance, .. }: &Sighting) -> Self {
        let [yaw, pitch] = pose.look.map(|angle| f64::from(angle) / ANGLE_STEPS);
        Self {
            position: pose.position(),
            velocity: pose.velocity.map(|along| f64::from(along) / VELOCITY_STEPS).into(),
            yaw,
            pitch,
            is_on_ground: pose.flags & 1 != 0,
            is_crouching: pose.flags & 2 != 0,
            appearance: appearance.clone(),
        }
    }
}
