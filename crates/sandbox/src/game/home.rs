//! Where the world being played is kept: in a file, or on a server.

use std::path::Path;

use tetravox::store::WorldFile;

use crate::folders;
use crate::game::together::Together;

pub(crate) enum Home {
    File(WorldFile),
    Shared(Box<Together>),
}

impl Home {
    pub(crate) fn together_mut(&mut self) -> Option<&mut Together> {
        if let Self::Shared(together) = self { Some(together) } else { None }
    }

    /// The file of a world on this machine, shared or not.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(file) => Some(file.path()),
            Self::Shared(together) => Some(together.host.as_ref()?.file.path()),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Shared(together) if together.host.is_none() => together.address(),
            _ => self.path().map(folders::world_name).unwrap_or_default(),
        }
    }
}
