//! A server that ticks faster than life on a thread of its own, with entities that its clients can count.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetravox::net::{Invite, Message, Role, Rules, Server, ServerOptions};
use tetravox::prelude::*;
use tetravox::simulation::{EntityData, Simulation};

/// An entity's number, which no other has had.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Tag(pub u64);

impl EntityData for Tag {
    const NAME: &'static str = "tag";
}

impl Message for Tag {
    const NAME: &'static str = "tag";
}

type Call = Box<dyn FnOnce(&mut World, &mut Simulation) + Send>;

pub(super) struct Host {
    pub invite: Invite,
    calls: Sender<Call>,
    thread: JoinHandle<()>,
}

impl Host {
    pub(super) fn start(mut world: World) -> Self {
        let mut server = Server::start(&mut world, ServerOptions::new().rules(Rules::creative())).unwrap();
        server.simulate(&mut world, |_| ()).unwrap();
        server.replicate(|tag: &Tag| *tag);
        let (invite, (calls, received)) = (server.invite(Role::Builder), channel::<Call>());
        let thread = std::thread::spawn(move || {
            loop {
                server.tick(&mut world).unwrap();
                match received.recv_timeout(Duration::from_millis(4)) {
                    Ok(call) => call(&mut world, server.simulation_mut().unwrap()),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return server.stop(&mut world).unwrap(),
                }
            }
        });
        Self { invite, calls, thread }
    }

    /// Does something between two ticks.
    pub(super) fn with<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut World, &mut Simulation) -> T + Send + 'static,
    ) -> T {
        let (sender, outcome) = channel();
        self.calls
            .send(Box::new(move |world, simulation| drop(sender.send(call(world, simulation)))))
            .unwrap();
        outcome.recv().unwrap()
    }

    /// Saves the world, and closes it.
    pub(super) fn stop(self) {
        drop(self.calls);
        self.thread.join().unwrap();
    }
}
