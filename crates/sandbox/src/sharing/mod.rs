//! What the command line and the game both need for a world that is shared.

pub(crate) mod commands;
pub(crate) mod database;
pub(crate) mod identity;
mod source;
mod tool;

pub(crate) use source::WorldSource;
pub(crate) use tool::Tool;
