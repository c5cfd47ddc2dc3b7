//! Clocks, waiting and threads that work the same on a desktop and in a browser.
//!
//! It serves the engine's own crates, and is no part of their API.

pub use web_time::{Instant, SystemTime};

cfg_select! {
    target_family = "wasm" => {
        pub mod browser;

        pub use browser::threads::{cores, spawn_thread};
        pub use browser::waiting::{block_on, sleep};
    }
    _ => {
        mod desktop;
        pub mod quit;
        #[cfg(windows)]
        mod windows;

        pub use std::thread::sleep;

        pub use desktop::{cores, spawn_thread};
        pub use pollster::block_on;
    }
}

/// Whether this is a build for the web.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
