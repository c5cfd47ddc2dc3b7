//! Which blocks a game's callback is for, and when it is called.

use std::sync::Arc;

use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, Chunk, Material, Prop};
use tetravox_world::BoxError;

use super::update::Update;

/// When a callback is called for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// At a tick that has been [scheduled](crate::Simulation::schedule) for its cell.
    Scheduled,
    /// At random, on average once in 1,024 ticks.
    Random,
    /// In the tick after it has been put there, or one of the six blocks that touch it has changed. A liquid that only
    /// rises or sinks does not count.
    Neighbour,
}

/// The blocks that a callback is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// Those that have it as their material or their fill. What a prop is made of does not count.
    Material(Material),
    /// Every cell of it.
    Prop(Prop),
}

impl Subject {
    pub(super) fn is_in(self, block: Block) -> bool {
        match self {
            Self::Material(material) if material.is_air() => block.is_air(),
            Self::Material(material) => {
                block.fill() == material || block.material() == material && block.prop().is_none()
            }
            Self::Prop(prop) => block.prop().is_some_and(|placed| placed.prop() == prop),
        }
    }

    pub(super) fn may_be_in(self, chunk: &Chunk) -> bool {
        match self {
            Self::Material(material) => chunk.may_have_material(|own| own == material),
            Self::Prop(prop) => chunk.may_have_prop(|placed| placed.prop() == prop),
        }
    }
}

impl From<Material> for Subject {
    fn from(material: Material) -> Self {
        Self::Material(material)
    }
}

impl From<Prop> for Subject {
    fn from(prop: Prop) -> Self {
        Self::Prop(prop)
    }
}

type Callback = dyn Fn(&mut Update<'_>) -> Result<(), BoxError> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Rule {
    pub trigger: Trigger,
    pub subject: Subject,
    pub callback: Arc<Callback>,
}
