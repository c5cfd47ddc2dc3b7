//! What release 2 added to the promises. Every later version must pass this, and it is never edited: see README.md.

// Later lints and deprecations must not force an edit.
#![allow(warnings, deprecated, missing_docs, unreachable_pub)]
#![allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]

mod actions;
mod fingerprint;
mod folder;
mod generators;
#[path = "../release1/commands/replay.rs"]
mod replay;
mod shared;
mod stored;
#[path = "../release1/subset.rs"]
mod subset;

#[test]
fn the_transcript_plays_out_the_same() {
    replay::replay(include_str!("commands/transcript.txt"));
}
