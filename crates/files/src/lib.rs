//! Files as people have them: text in any usual encoding, and writing that is whole or absent. In a browser they are
//! kept in its storage.
//!
//! It serves the engine's own crates, and is no part of their API.

pub mod text;

#[cfg(all(test, not(target_family = "wasm")))]
#[path = "browser/contents.rs"]
#[expect(unreachable_pub, reason = "it is here only for its test")]
mod contents;

cfg_select! {
    target_family = "wasm" => {
        mod browser;

        pub use browser::{AtomicFile, Contents, LockFile, fs};
    }
    _ => {
        mod desktop;

        pub use desktop::{AtomicFile, LockFile, Scratch, fs};
    }
}
