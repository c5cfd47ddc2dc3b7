//! What the command line and the game both need for a world that is shared.

pub(crate) mod commands;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod database;
pub(crate) mod identity;
#[cfg(not(target_family = "wasm"))]
mod source;
#[cfg(not(target_family = "wasm"))]
mod tool;

#[cfg(not(target_family = "wasm"))]
pub(crate) use source::WorldSource;
#[cfg(not(target_family = "wasm"))]
pub(crate) use tool::ToolClient;
