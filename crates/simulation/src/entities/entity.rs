//! One entity: its body, and where it is going.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tetravox_chunk::{CellPos, ChunkPos};
use tetravox_physics::{Body, BodySettings, Intent, Path, PathFinder};

/// An entity's ID. It stays the same across saves, and is not reused after the entity has been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub u64);

/// A game's own data for an entity. It is saved as JSON, so a type can gain fields with `#[serde(default)]`.
pub trait EntityData: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The name that this data is saved under. No other type may have the same.
    const NAME: &'static str;
}

/// An entity's progress towards the goal of [`go_to`](Entity::go_to).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Travel {
    /// It has no goal, and follows its [intent](Entity::intent).
    #[default]
    Idle,
    /// It waits for a path.
    Searching,
    /// It follows its path.
    Walking,
    /// It has come to its goal, and follows its intent again.
    Arrived,
    /// No path was found. It looks again when blocks change or are loaded nearby.
    NoPath,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Journey {
    pub travel: Travel,
    pub goal: [f64; 3],
    /// While it searches, this may be the old one.
    pub path: Option<Path>,
}

/// Something that moves, and belongs to the chunk that its feet are in.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entity {
    /// Its physical body. That makes one step in each tick, so draw it [at](Body::position_at) the simulation's
    /// [blend](crate::Simulation::blend).
    pub body: Body,
    /// How it tries to move in each tick. While it follows a path, only the drift of this is used.
    pub intent: Intent,
    /// Whether it pushes other entities aside and is pushed by them. The default is true.
    pub pushes: bool,
    /// Whether its paths may lead through shut doors, which it then opens. The default is false.
    pub opens_doors: bool,
    /// Whether its paths may cross deep liquid. The default is true.
    pub swims: bool,
    /// Whether it walks as near as it can to an unreachable goal, before it reports [`Travel::NoPath`]. The default
    /// is false.
    pub may_stop_short: bool,
    /// How many places a search for its path may expand. The default is 16,384. A search that fails uses them all,
    /// so lower this for a crowd whose goals are often unreachable.
    pub max_nodes: usize,
    /// Where it faces, in radians as for a camera: 0 is north. It turns to where it means to go.
    pub yaw: f64,
    pub(super) id: EntityId,
    pub(super) journey: Journey,
    /// Saved data of types that the game has not asked for, or that cannot be read.
    pub(super) raw_data: BTreeMap<String, Box<RawValue>>,
    /// The chunk that the world's data has it in, and a hash of that record.
    pub(super) stored: Option<(ChunkPos, u64)>,
}

pub(super) fn default_max_nodes() -> usize {
    PathFinder::new(BodySettings::default()).max_nodes
}

impl Entity {
    pub(super) fn new(id: EntityId, body: Body) -> Self {
        let (intent, journey, raw_data) = Default::default();
        Self {
            body,
            intent,
            pushes: true,
            opens_doors: false,
            swims: true,
            may_stop_short: false,
            max_nodes: default_max_nodes(),
            yaw: 0.0,
            id,
            journey,
            raw_data,
            stored: None,
        }
    }

    /// Its ID.
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Makes it walk to a point. The path is found in the background, and again when an edit or a push spoils it.
    /// Repeating the current goal changes nothing, and a goal that is not finite [stops](Self::stop) it.
    pub fn go_to(&mut self, goal: impl Into<DVec3>) {
        let (goal, is_trying) =
            (goal.into(), matches!(self.journey.travel, Travel::Walking | Travel::NoPath));
        if !goal.is_finite() {
            self.stop();
        } else if !is_trying || self.journey.goal != goal.to_array() {
            (self.journey.travel, self.journey.goal) = (Travel::Searching, goal.into());
        }
    }

    /// Makes it give up its goal.
    pub fn stop(&mut self) {
        self.journey = Journey::default();
    }

    /// Its progress towards its goal.
    pub fn travel(&self) -> Travel {
        self.journey.travel
    }

    /// The path that it follows.
    pub fn path(&self) -> Option<&Path> {
        self.journey.path.as_ref()
    }

    pub(super) fn chunk(&self) -> ChunkPos {
        CellPos::containing(self.body.position()).chunk()
    }
}
