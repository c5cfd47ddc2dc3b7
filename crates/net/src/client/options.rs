//! The choices that are made once for a client.

use std::fmt;

use tetravox_chunk::Materials;
use tetravox_world::{Generator, Workers};

use crate::key::PlayerKey;

/// Choices for [`Client::join`](crate::Client::join).
#[must_use]
pub struct JoinOptions {
    pub(super) key: PlayerKey,
    pub(super) name: String,
    pub(super) game: String,
    pub(super) is_tool: bool,
    pub(super) generators: Vec<Box<dyn Generator>>,
    pub(super) materials: Option<Materials>,
    pub(super) workers: Option<Workers>,
}

impl JoinOptions {
    /// For a player, and the name that they would like. If someone else has it, a number is added.
    pub fn new(key: PlayerKey, name: impl Into<String>) -> Self {
        let (game, is_tool, generators, materials, workers) = Default::default();
        Self { key, name: name.into(), game, is_tool, generators, materials, workers }
    }

    /// The game's name and version, which must be [the server's](crate::Rules::game).
    pub fn game(self, game: impl Into<String>) -> Self {
        Self { game: game.into(), ..self }
    }

    /// Joins as a script does. Changes are sent only when the world is saved, and the save fails if one is refused.
    /// Where players [move freely](crate::Rules::moves_freely), it has no body, and its player can play meanwhile.
    pub fn for_script(self) -> Self {
        Self { is_tool: true, ..self }
    }

    /// Offers a generator beside the built-in ones. With the server's, the client is sent only the chunks that differ,
    /// and has the far view. Without it, it is sent every chunk.
    pub fn generator(mut self, generator: impl Generator) -> Self {
        self.generators.push(Box::new(generator));
        self
    }

    /// Starts from these materials. The server's custom ones win over them.
    pub fn materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    /// Uses these workers instead of starting threads. They may wait for chunks, so a server in the same program
    /// needs others.
    pub fn workers(self, workers: Workers) -> Self {
        Self { workers: Some(workers), ..self }
    }
}

impl fmt::Debug for JoinOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinOptions").field("name", &self.name).finish_non_exhaustive()
    }
}
