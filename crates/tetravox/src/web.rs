//! What a game has only in a browser. It compiles everywhere, so a game needs no `cfg`.
//!
//! There the engine's paths lead into the browser's storage, and `std::fs` does not work.

#[cfg(target_family = "wasm")]
use tetravox_platform::browser::page;

/// Whether the game runs in a browser.
pub const IS_BROWSER: bool = tetravox_platform::IS_BROWSER;

/// In a browser, a picture, an export or a copy of a world that is written into this folder is downloaded.
pub const DOWNLOADS: &str = "/downloads";

/// What follows the `#` in the page's address, if anything does. The web server is never sent it, so it can hold an
/// invite.
pub fn link_fragment() -> Option<String> {
    cfg_select! {
        target_family = "wasm" => page::ask("fragment", &()).ok().filter(|text: &String| !text.is_empty()),
        _ => None,
    }
}

/// Opens the browser's file dialog, which it allows only just after a click or a key. What the player chooses arrives
/// as [dropped files](crate::input::Input::dropped_files). On a desktop it does nothing.
pub fn choose_files() {
    #[cfg(target_family = "wasm")]
    page::notify("chooseFiles", &());
}
