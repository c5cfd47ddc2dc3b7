//! The engine in a browser.
//!
//! The game's `main` and each further thread run in a Web Worker, where they may block. The page does for them what an
//! operating system would. Its side of all this is in the `tetravox-web` package.

pub mod page;
pub mod threads;
pub mod waiting;

use wasm_bindgen::prelude::wasm_bindgen;

/// With a start function here, wasm-bindgen leaves `main` for the worker to call, on a stack that can be suspended.
#[wasm_bindgen(start, private)]
fn tetravox_start() {
    std::panic::set_hook(Box::new(|panic| page::notify("crashed", &panic.to_string())));
}
