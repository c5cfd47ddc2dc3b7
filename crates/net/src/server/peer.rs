//! One connection, and what the server knows its client to have.

use std::collections::VecDeque;
use std::time::Duration;

use rustc_hash::FxHashSet;
use tetravox_chunk::ChunkPos;
use tetravox_platform::Instant;
use tetravox_world::{Change, Revision};

use super::avatar::Avatar;
use super::receipts::Receipts;
use crate::key::PlayerId;
use crate::players::Role;
use crate::protocol::{
    ChunkAt, Closing, Pose, Presence, RateLimit, Subject, TO_SERVER_BYTES, ToClient, ToServer, encode,
    encode_onto,
};
use crate::transport::{Permit, Pipe};

/// With more bytes than this waiting, what can wait is held back: chunks, and where others are.
const BUSY_BYTES: usize = 64 << 10;
/// With more than this, it is told only which chunks have changed.
const BEHIND_BYTES: usize = 1 << 20;
/// With this many more than its welcome had, it is dropped.
const MOST_BYTES: usize = 8 << 20;
/// The most chunks whose changes it is sent.
const MOST_HELD: usize = 1 << 20;
/// The most of the server's time that one client's work takes in the long run.
const SHARE_OF_TIME: f64 = 0.25;
/// How fast its data and definitions are passed on, since every other client has to take them.
const BROADCAST_BYTES_PER_SECOND: f64 = (1 << 20) as f64;

/// What is done in the order in which it came.
pub(super) enum Work {
    Message(ToServer),
    /// An edit that waits for its chunks.
    Edit {
        serial: u64,
        change: Change,
    },
}

/// What a client has last been told of a player or an entity.
pub(super) struct Seen {
    pub subject: Subject,
    pub pose: Pose,
    /// That of its appearance.
    pub version: u64,
}

pub(super) struct Peer {
    /// Tells it from every other connection of this server.
    pub number: u64,
    pub presence: Presence,
    pub session: u64,
    /// A tool has no body in the world.
    pub is_unseen: bool,
    pub pipe: Pipe,
    pub avatar: Avatar,
    pub work: VecDeque<(Work, Permit)>,
    /// Why a definition was refused, which is then why the edit that needs it is.
    pub refusal: Option<String>,
    pub receipts: Receipts,
    /// Its work waits until then, when it has had more than its share.
    pub resumes: Instant,
    time_rate: RateLimit,
    broadcast_rate: RateLimit,
    /// What it is told once the store has a revision.
    pub when_saved: VecDeque<(Revision, ToClient)>,
    pub knows_of_save_error: bool,
    pub fetches: VecDeque<ChunkPos>,
    /// The edited chunks that it may have a true copy of.
    pub held: FxHashSet<ChunkPos>,
    /// In the order of their subjects.
    pub seen: Vec<Seen>,
    pub last_sightings: Instant,
    pub chat_rate: RateLimit,
    pub command_rate: RateLimit,
    /// Set when it is to be dropped at the end of the tick.
    pub ending: Option<String>,
    frames: Vec<u8>,
    /// The size of its welcome, until that has been taken.
    allowance: Option<usize>,
}

impl Peer {
    pub(super) fn new(
        number: u64,
        presence: Presence,
        session: u64,
        pipe: Pipe,
        avatar: Avatar,
        receipts: Receipts,
    ) -> Self {
        let (work, refusal, when_saved, fetches, held, seen, ending, frames) = Default::default();
        Self {
            number,
            presence,
            session,
            is_unseen: false,
            pipe,
            avatar,
            work,
            refusal,
            receipts,
            resumes: Instant::now(),
            time_rate: RateLimit::new(SHARE_OF_TIME, SHARE_OF_TIME),
            broadcast_rate: RateLimit::new(BROADCAST_BYTES_PER_SECOND, TO_SERVER_BYTES as f64),
            when_saved,
            knows_of_save_error: false,
            fetches,
            held,
            seen,
            last_sightings: Instant::now(),
            chat_rate: RateLimit::chat(),
            command_rate: RateLimit::commands(),
            ending,
            frames,
            allowance: None,
        }
    }

    pub(super) fn player(&self) -> PlayerId {
        self.presence.id
    }

    pub(super) fn role(&self) -> Role {
        self.presence.role
    }

    pub(super) fn is_present(&self) -> bool {
        !self.is_unseen && self.ending.is_none()
    }

    pub(super) fn send(&mut self, message: &ToClient) {
        if self.ending.is_none() {
            encode_onto(&mut self.frames, message);
        }
    }

    pub(super) fn send_frame(&mut self, frame: &[u8]) {
        if self.ending.is_none() {
            self.frames.extend(frame);
        }
    }

    pub(super) fn close(&mut self, reason: impl ToString, may_resume: bool) {
        self.send(&ToClient::Closed(Closing { reason: reason.to_string(), may_resume }));
        self.ending.get_or_insert_with(|| reason.to_string());
        self.work.clear();
    }

    /// Counts what a piece of its work has cost.
    pub(super) fn charge(&mut self, time: Duration, broadcast_bytes: usize) {
        let wait =
            self.time_rate.borrow(time.as_secs_f64()).max(self.broadcast_rate.borrow(broadcast_bytes as f64));
        self.resumes = Instant::now() + wait;
    }

    fn backlog(&self) -> usize {
        self.pipe.backlog() + self.frames.len()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.backlog() > BUSY_BYTES
    }

    pub(super) fn is_behind(&self) -> bool {
        self.backlog() > BEHIND_BYTES
    }

    /// Has it sent a chunk's changes from now on.
    pub(super) fn hold(&mut self, position: ChunkPos) {
        if self.held.len() >= MOST_HELD && !self.held.contains(&position) {
            let dropped = Vec::from_iter(self.held.drain().map(ChunkAt));
            self.send(&ToClient::Edited(dropped));
        }
        self.held.insert(position);
    }

    /// Hands the tick's messages over as one write, and says how many bytes they have.
    pub(super) fn flush(&mut self) -> usize {
        if self.backlog() > *self.allowance.get_or_insert(self.frames.len()) + MOST_BYTES {
            self.frames.clear();
            self.close("the connection is too slow to keep up", true);
        }
        let length = self.frames.len();
        if length > 0 {
            // The next tick is likely to need as much.
            let next = Vec::with_capacity((2 * length).min(BUSY_BYTES));
            self.pipe.send(std::mem::replace(&mut self.frames, next).into());
        }
        length
    }
}

/// Sends one message to all, and encodes it once.
pub(super) fn broadcast<'a>(peers: impl IntoIterator<Item = &'a mut Peer>, message: &ToClient) {
    let frame = encode(message);
    peers.into_iter().for_each(|peer| peer.send_frame(&frame));
}
