//! Where a client's connection runs: on a thread of its own, or else in the game's event loop.

use tetravox_platform::browser::threads;
use tetravox_platform::{block_on, spawn_thread};
use tetravox_world::WorldError;
use tokio::sync::watch;

use crate::error::Result;

/// Dropping it asks its work to stop. The page outlives the game, so the last messages are sent all the same.
pub(crate) struct NetworkThread(watch::Sender<bool>);

impl NetworkThread {
    pub(crate) fn spawn<F: Future<Output = ()> + 'static>(
        work: impl FnOnce(watch::Receiver<bool>) -> F + Send + 'static,
    ) -> Result<Self> {
        let (stop, stopping) = watch::channel(false);
        if threads::are_available() {
            spawn_thread("tetravox-net", move || block_on(work(stopping)))
                .map_err(|cause| WorldError::Thread(cause.to_string()))?;
        } else {
            js_sys::futures::spawn_local(work(stopping));
        }
        Ok(Self(stop))
    }

    pub(crate) fn stop(&self) {
        self.0.send_replace(true);
    }
}

impl Drop for NetworkThread {
    fn drop(&mut self) {
        self.stop();
    }
}
