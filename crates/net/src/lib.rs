//! Building together. A [`Server`] shares a world, and each [`Client`] has a world of its own that follows it.
//!
//! A client's world is an ordinary one. Whatever changes it shows at once and is sent to the server, which may refuse.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use tetravox_net::{Client, JoinOptions, NetError, PlayerKey, Role, Server, ServerOptions};
//! use tetravox_terrain::Flat;
//! use tetravox_world::World;
//!
//! let mut world = World::new(Flat::new())?;
//! let server = Server::start(&mut world, ServerOptions::new())?;
//! let invite = server.invite(Role::Builder);
//!
//! let friend = std::thread::spawn(move || {
//!     let (mut world, _client) = Client::join(&invite, JoinOptions::new(PlayerKey::generate(), "Ann"))?;
//!     let brick = world.material("brick")?;
//!     world.set([2, 0, 0], brick)?;
//!     Ok::<_, NetError>(world.save()?)
//! });
//! server.run(&mut world, |_, _, _| {
//!     Ok::<_, NetError>(if friend.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
//! })?;
//! assert_eq!(world.materials().name(world.read_block([2, 0, 0])?.material()), "brick");
//! # Ok::<(), NetError>(())
//! ```
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "no connection ever reaches a server there"))]

// Each module uses only those above it.
mod error;
mod text;

mod invite;
mod key;
mod message;
mod players;

mod command;

mod protocol;

mod sync;
mod transport;

mod client;
mod server;

mod copy;
#[cfg(feature = "postgres")]
pub mod postgres;

pub use client::{Client, ClientEvent, JoinOptions};
pub use command::{Answer, Command, Member, ProtectedRegion, Status};
pub use copy::copy_world;
pub use error::NetError;
pub use invite::Invite;
pub use key::{PlayerId, PlayerKey};
pub use message::{Message, Payload};
pub use players::{Player, Replica, Role};
pub use server::{Rules, Server, ServerEvent, ServerOptions, ServerThread};
pub use text::{MAX_CHAT_LENGTH, MAX_NAME_LENGTH, sanitize_name};

/// The protocol, for the engine's own bots, tests and fuzzing. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::protocol::*;
    pub use crate::sync::codec::decode_chunk;
    pub use crate::sync::definitions::apply as apply_definition;
    pub use crate::transport::{Applicant, Receiver, Stream, certificate, dial, open};
}
