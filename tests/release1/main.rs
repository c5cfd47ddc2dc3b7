//! What release 1 promised. Every later version must pass this, and it is never edited: see README.md.

// Later lints and deprecations must not force an edit.
#![allow(warnings, deprecated, missing_docs, unreachable_pub)]
#![allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]

mod api;
mod commands;
mod fingerprint;
mod folder;
mod stored;
mod subset;
