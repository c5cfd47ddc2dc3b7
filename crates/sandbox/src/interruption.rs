//! Ctrl-C and SIGTERM as a flag, so that a command can stop between two steps and clean up.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How often a thread that waits should look at the flag.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(25);
/// How long a step that is under way may go on. A save that is cut off after this is rolled back.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
pub(crate) struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// The flag is set in the signal handler itself. Ctrl-C also ends the program that feeds a pipe, and a
    /// handler on another thread could be later than that end of input, which would save half a script.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn catch() -> io::Result<Self> {
        let flag = Self::default();
        tetravox_platform::quit::catch(&flag.0)?;
        Ok(flag)
    }

    /// Also ends the program if it has not stopped by itself soon after.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn watch() -> io::Result<Self> {
        let flag = Self::catch()?;
        let watched = flag.clone();
        std::thread::Builder::new().spawn(move || {
            while !watched.is_requested() {
                std::thread::sleep(POLL_INTERVAL);
            }
            std::thread::sleep(GRACE);
            std::process::exit(1);
        })?;
        Ok(flag)
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
