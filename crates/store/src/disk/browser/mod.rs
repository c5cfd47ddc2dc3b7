//! What SQLite needs of a system, in a browser.
#![expect(unsafe_code, reason = "SQLite takes its callbacks through C")]

mod mutex;
mod vfs;

use std::sync::OnceLock;

use crate::error::{Fault, Result};

/// Call it before any other use of SQLite.
pub(super) fn set_up() -> Result<()> {
    static OUTCOME: OnceLock<Result<(), String>> = OnceLock::new();
    // SAFETY: this runs once, and other threads wait here before they use SQLite.
    let outcome = OUTCOME.get_or_init(|| unsafe { mutex::install().and_then(|()| vfs::install()) });
    Ok(outcome.clone().map_err(|cause| Fault::Io(std::io::Error::other(cause)))?)
}
