//! An animal's data: its kind, what it is doing, and how it holds itself.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};
use tetravox::physics::{BodySettings, Mode};
use tetravox::prelude::*;
use tetravox::simulation::EntityData;

/// The seconds in which an animal grows from nothing when it comes, and shrinks when it goes.
const FADE: f64 = 0.6;

/// The player, as animals know them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visitor {
    /// The point that they keep around.
    pub position: DVec3,
    /// The direction of the view, where most arrive.
    pub forward: DVec3,
    /// The point that they shy from.
    pub threat: Option<DVec3>,
}

impl Visitor {
    #[cfg(test)]
    pub(crate) fn watching(position: DVec3) -> Self {
        Self { position, forward: DVec3::NEG_Z, threat: None }
    }

    /// The level direction away from the threat, if that is too near for an animal.
    pub(super) fn scares(self, kind: Kind, position: DVec3) -> Option<DVec3> {
        let away = position - self.threat?;
        (away.length() < kind.traits().shyness).then(|| away.with_y(0.0).normalize_or(DVec3::X))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Sheep,
    Deer,
    Rabbit,
    Bird,
}

/// In blocks and seconds.
pub(super) struct Traits {
    /// How many there are around the player.
    pub most: usize,
    /// How many arrive together.
    pub group: usize,
    /// How near it lets the player come.
    pub shyness: f64,
    width: f64,
    height: f64,
    speed: f64,
    fleeing_speed: f64,
}

impl Kind {
    pub(super) const ALL: [Self; 4] = [Self::Sheep, Self::Deer, Self::Rabbit, Self::Bird];

    pub(super) fn traits(self) -> Traits {
        let (most, group, shyness, width, height, speed, fleeing_speed) = match self {
            Self::Sheep => (5, 3, 3.5, 0.8, 1.2, 1.1, 3.6),
            Self::Deer => (2, 2, 7.0, 0.7, 1.7, 1.5, 6.5),
            Self::Rabbit => (3, 1, 4.5, 0.4, 0.5, 1.8, 5.5),
            Self::Bird => (4, 2, 5.0, 0.3, 0.4, 5.0, 7.0),
        };
        Traits { most, group, shyness, width, height, speed, fleeing_speed }
    }

    pub(super) fn fit(self, body: &mut Body, activity: Activity) {
        let (traits, mut settings) = (self.traits(), BodySettings::default());
        let speed = if activity == Activity::Fleeing { traits.fleeing_speed } else { traits.speed };
        (settings.width, settings.height) = (traits.width, traits.height);
        (settings.walk_speed, settings.fly_speed) = (speed, speed);
        body.set_settings(settings).expect("every kind's traits are within a body's limits");
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Activity {
    #[default]
    Resting,
    Grazing,
    Wandering,
    Fleeing,
    Circling,
    Landing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Animal {
    pub kind: Kind,
    #[serde(default)]
    pub activity: Activity,
    /// Until it does something else.
    #[serde(default)]
    pub seconds_left: f64,
    /// The point that a bird circles or lands on.
    #[serde(default)]
    pub spot: [f64; 3],
    /// In radians, leftwards from north.
    #[serde(default)]
    pub heading: f64,
    /// How many walks or flights in a row have failed.
    #[serde(skip)]
    pub failed_moves: u8,
    #[serde(skip)]
    pub is_leaving: bool,
    #[serde(skip)]
    pub posture: Posture,
}

impl EntityData for Animal {
    const NAME: &'static str = "sandbox.animal";
}

/// What a posture follows.
pub(super) struct Motion {
    pub velocity: DVec3,
    /// The normal of what it stands on.
    pub ground: Option<DVec3>,
    pub flies: bool,
}

impl From<&Body> for Motion {
    fn from(body: &Body) -> Self {
        Self { velocity: body.velocity(), ground: body.ground(), flies: body.mode() == Mode::Fly }
    }
}

/// What only drawing needs. It follows the body smoothly.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Posture {
    /// From 0 to 1, as are the shares of the two clips.
    pub size: f64,
    pub moving: f64,
    pub grazing: f64,
    pub seconds: f64,
    /// How far it has gone, in blocks.
    pub distance: f64,
    pub pitch: f64,
    pub roll: f64,
    /// On a slope its box stands on an edge, this far over the ground under its middle.
    pub sink: f64,
}

impl Animal {
    pub(super) fn new(kind: Kind, heading: f64) -> Self {
        let (activity, seconds_left, spot, failed_moves, is_leaving, posture) = Default::default();
        Self { kind, activity, seconds_left, spot, heading, failed_moves, is_leaving, posture }
    }

    pub(super) fn begin(&mut self, activity: Activity, seconds: f64, body: &mut Body) {
        (self.activity, self.seconds_left) = (activity, seconds);
        self.kind.fit(body, activity);
    }

    pub(super) fn has_left(&self) -> bool {
        self.is_leaving && self.posture.size <= 0.0
    }

    pub(super) fn update_posture(&mut self, Motion { velocity, ground, flies }: Motion, seconds: f64) {
        let share = |rate: f64| 1.0 - (-rate * seconds).exp();
        let ease = |value: &mut f64, target: f64, rate: f64| *value += (target - *value) * share(rate);
        let speed = velocity.with_y(0.0).length();
        let wanted = if speed > 0.3 { (-velocity.x).atan2(-velocity.z) } else { self.heading };
        let turn = (wanted - self.heading + PI).rem_euclid(TAU) - PI;
        self.heading = (self.heading + turn * share(7.0)).rem_euclid(TAU);

        let ground = ground.unwrap_or(DVec3::Y);
        let (slope, (sin, cos)) = (ground / ground.y.max(0.5), self.heading.sin_cos());
        let rise = if flies { velocity.y / speed.max(4.0) } else { slope.x * sin + slope.z * cos };
        let posture = &mut self.posture;
        posture.size = (posture.size + seconds / if self.is_leaving { -FADE } else { FADE }).clamp(0.0, 1.0);
        posture.seconds += seconds;
        posture.distance += if flies { velocity.length().max(4.0) } else { speed } * seconds;
        ease(&mut posture.moving, if flies { 1.0 } else { (speed * 1.5).min(1.0) }, 10.0);
        ease(&mut posture.grazing, f64::from(self.activity == Activity::Grazing), 4.0);
        ease(&mut posture.pitch, 0.8 * rise.atan(), 6.0);
        ease(&mut posture.roll, if flies { (turn * 3.0).clamp(-0.6, 0.6) } else { 0.0 }, 3.0);
        ease(&mut posture.sink, (slope.x.abs() + slope.z.abs()) * self.kind.traits().width * 0.45, 8.0);
    }
}
