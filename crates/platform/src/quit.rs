//! The system's requests that the program end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

/// Ctrl-C, `kill` and the closing of the terminal.
#[cfg(unix)]
pub const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
/// Ctrl-C and `kill`.
#[cfg(not(unix))]
pub const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// Has each request set a flag, in the signal's handler itself, in place of ending the program.
///
/// # Errors
/// When the system refuses a handler.
pub fn catch(flag: &Arc<AtomicBool>) -> io::Result<()> {
    #[cfg(windows)]
    crate::windows::catch_end_of_session(flag)?;
    SIGNALS.into_iter().try_for_each(|signal| signal_hook::flag::register(signal, flag.clone()).map(drop))
}
