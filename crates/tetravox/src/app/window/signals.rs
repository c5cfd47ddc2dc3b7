//! Ctrl-C, SIGTERM and the closing of the terminal, as a request to end the game.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tetravox_platform::quit;

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// One request often arrives twice, from a terminal and from a parent process. A signal this long after the
/// first is someone insisting, and ends even a game that hangs.
const GRACE: Duration = Duration::from_secs(3);

/// Catches the signals for as long as it lives.
pub(crate) struct QuitSignals {
    was_received: Arc<AtomicBool>,
    /// A handler cannot be uninstalled, so this flag makes it take the default action and end the process.
    is_fatal: Arc<AtomicBool>,
}

impl QuitSignals {
    pub(crate) fn catch() -> io::Result<Self> {
        let signals = Self { was_received: Arc::default(), is_fatal: Arc::default() };
        for signal in quit::SIGNALS {
            signal_hook::flag::register_conditional_default(signal, signals.is_fatal.clone())?;
        }
        quit::catch(&signals.was_received)?;
        let (was_received, is_fatal) = (signals.was_received.clone(), signals.is_fatal.clone());
        std::thread::Builder::new().name("tetravox-signals".into()).spawn(move || {
            while !was_received.load(Ordering::Relaxed) && !is_fatal.load(Ordering::Relaxed) {
                std::thread::sleep(POLL_INTERVAL);
            }
            std::thread::sleep(GRACE);
            is_fatal.store(true, Ordering::Relaxed);
        })?;
        Ok(signals)
    }

    pub(crate) fn was_received(&self) -> bool {
        self.was_received.load(Ordering::Relaxed)
    }
}

impl Drop for QuitSignals {
    fn drop(&mut self) {
        self.is_fatal.store(true, Ordering::Relaxed);
    }
}
