//! Bodies and intents through serde. The saved types are apart from those in memory, and are checked as they are read.

use glam::DVec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tetravox_chunk::CellPos;

use crate::{Body, BodySettings, Intent, Mode};

const MODES: [(Mode, &str); 3] = [(Mode::Walk, "walk"), (Mode::Fly, "fly"), (Mode::NoClip, "no_clip")];

#[derive(Serialize, Deserialize)]
#[serde(remote = "BodySettings", default = "BodySettings::default")]
struct SavedSettings {
    width: f64,
    height: f64,
    slope_limit: f64,
    step_height: f64,
    jump_height: f64,
    gravity: f64,
    walk_speed: f64,
    swim_speed: f64,
    fly_speed: f64,
    sprint_factor: f64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedBody {
    cell: [i32; 3],
    offset: [f64; 3],
    velocity: [f64; 3],
    ground: Option<[f64; 3]>,
    handhold: Option<[f64; 3]>,
    crouches: bool,
    swims: bool,
    mode: String,
    #[serde(with = "SavedSettings")]
    settings: BodySettings,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedIntent {
    direction: [f64; 3],
    drift: [f64; 3],
    jump: bool,
    crouch: bool,
    sprint: bool,
}

/// What is not finite counts as zero in a step, and JSON has no way to write it.
fn finite(vector: DVec3) -> [f64; 3] {
    if vector.is_finite() { vector.into() } else { [0.0; 3] }
}

/// All that its next steps depend on.
impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedBody {
            cell: self.origin.to_array(),
            offset: self.offset.into(),
            velocity: self.velocity.into(),
            ground: self.ground.map(Into::into),
            handhold: self.handhold.map(Into::into),
            crouches: self.is_crouching,
            swims: self.is_swimming,
            mode: MODES.iter().find(|(mode, _)| *mode == self.mode).map_or("", |(_, name)| name).into(),
            settings: self.settings,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedBody::deserialize(deserializer)?;
        let (offset, unit) = (DVec3::from(saved.offset), |vector: [f64; 3]| {
            Some(DVec3::from(vector)).filter(|unit| unit.length() < 2.0)
        });
        let mode = MODES
            .iter()
            .find(|(_, name)| *name == saved.mode)
            .ok_or_else(|| Error::custom("a body's mode is unknown"))?;
        if !(offset.cmpge(DVec3::ZERO) & offset.cmple(DVec3::ONE)).all() {
            return Err(Error::custom("a body's offset must be from 0 to 1"));
        }
        let mut body = Self::new(CellPos::from(saved.cell).corner()).map_err(Error::custom)?;
        body.set_settings(saved.settings).map_err(Error::custom)?;
        let velocity = DVec3::from(finite(saved.velocity.into()));
        body.velocity = velocity.clamp(DVec3::splat(-Self::MAX_SPEED), DVec3::splat(Self::MAX_SPEED));
        (body.offset, body.mode, body.is_crouching, body.is_swimming) =
            (offset, mode.0, saved.crouches, saved.swims);
        (body.ground, body.handhold) = (saved.ground.and_then(unit), saved.handhold.and_then(unit));
        Ok(body)
    }
}

impl Serialize for Intent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { direction, drift, jump, crouch, sprint } = *self;
        SavedIntent { direction: finite(direction), drift: finite(drift), jump, crouch, sprint }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Intent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedIntent { direction, drift, jump, crouch, sprint } = SavedIntent::deserialize(deserializer)?;
        Ok(Self { direction: direction.into(), drift: drift.into(), jump, crouch, sprint })
    }
}
