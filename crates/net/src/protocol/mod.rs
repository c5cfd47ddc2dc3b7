//! What servers and clients say to each other, as plain data. docs/servers/protocol.md describes it.

mod frames;
mod limits;
mod messages;
mod motion;

pub use frames::{FrameHeader, decode, encode, encode_onto, pack, unpack};
pub use limits::*;
pub use messages::{ChunkAt, Closing, Definition, Login, Outcome, Presence, ToClient, ToServer, Welcome};
pub use motion::{Pose, Sighting, Steps, Subject, WireIntent};

/// It changes whenever a message does.
pub const VERSION: u32 = 1;
