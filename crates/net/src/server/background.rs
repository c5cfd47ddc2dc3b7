//! A server on a thread of its own, for a player who hosts.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::mpsc::{Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use tetravox_world::{World, WorldError};

use super::{Server, ServerEvent};
use crate::error::NetError;

type Thread<E> = JoinHandle<Result<(), E>>;

/// A server that [runs](Server::spawn) in the background. Dropping it stops the server too, and waits for its last save.
#[must_use = "dropping it stops the server"]
pub struct ServerThread<E> {
    /// The server stops when the sender is dropped.
    running: Option<(Sender<()>, Thread<E>)>,
}

impl Server {
    /// Like [`run`](Self::run), but on a thread of its own, so that guests do not wait for the frames of a player
    /// who hosts. That player joins it as they do.
    ///
    /// # Errors
    /// When the system refuses the thread.
    pub fn spawn<E: From<NetError> + Send + 'static>(
        self,
        mut world: World,
        mut game: impl FnMut(&mut World, &mut Self, Vec<ServerEvent>) -> Result<ControlFlow<()>, E>
        + Send
        + 'static,
    ) -> Result<ServerThread<E>, NetError> {
        let (sender, receiver) = channel();
        let serve = move || {
            self.run(&mut world, |world, server, events| match receiver.try_recv() {
                Err(TryRecvError::Disconnected) => {
                    game(world, server, events).map(|_| ControlFlow::Break(()))
                }
                _ => game(world, server, events),
            })
        };
        let thread = std::thread::Builder::new().name("tetravox-server".into()).spawn(serve);
        let thread = thread.map_err(|error| WorldError::Thread(error.to_string()))?;
        Ok(ServerThread { running: Some((sender, thread)) })
    }
}

impl<E> ServerThread<E> {
    /// Stops the server, and waits until it has saved.
    ///
    /// # Errors
    /// Those of [`Server::run`], also if it has ended earlier.
    ///
    /// # Panics
    /// When the game's closure has.
    pub fn stop(mut self) -> Result<(), E> {
        self.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    fn join(&mut self) -> std::thread::Result<Result<(), E>> {
        let Some((sender, thread)) = self.running.take() else { return Ok(Ok(())) };
        drop(sender);
        thread.join()
    }
}

impl<E> Drop for ServerThread<E> {
    fn drop(&mut self) {
        drop(self.join());
    }
}

impl<E> fmt::Debug for ServerThread<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerThread").finish_non_exhaustive()
    }
}
