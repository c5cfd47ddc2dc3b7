//! A server on a thread of its own, and players for it.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tetravox_chunk::{CellPos, Region};
use tetravox_net::{
    Answer, Client, ClientEvent, Command, Invite, JoinOptions, NetError, PlayerKey, Role, Rules, Server,
    ServerEvent, ServerOptions,
};
use tetravox_terrain::Flat;
use tetravox_world::{Workers, World};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(90);
pub(crate) const PAUSE: Duration = Duration::from_millis(5);

/// Asks until there is an answer.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(start.elapsed() < TIMEOUT, "waited in vain for {what}");
        std::thread::sleep(PAUSE);
    }
}

pub(crate) struct Serving {
    pub world: World,
    pub server: Server,
    pub events: Vec<ServerEvent>,
}

type Call = Box<dyn FnOnce(&mut Serving) + Send>;

/// Dropping it ends the server without a save.
pub(crate) struct Hosted {
    calls: Option<Sender<Call>>,
    thread: Option<JoinHandle<()>>,
}

impl Hosted {
    /// A flat world in memory, with the sandbox's rules.
    pub(crate) fn flat() -> Self {
        Self::start(World::new(Flat::new()).unwrap(), Rules::creative())
    }

    pub(crate) fn start(world: World, rules: Rules) -> Self {
        Self::with_options(world, ServerOptions::new().rules(rules))
    }

    pub(crate) fn with_options(mut world: World, options: ServerOptions) -> Self {
        let server = Server::start(&mut world, options).unwrap();
        let (calls, received) = channel::<Call>();
        let thread = std::thread::spawn(move || {
            let mut serving = Serving { world, server, events: Vec::new() };
            loop {
                serving.events.extend(serving.server.update(&mut serving.world).unwrap());
                match received.recv_timeout(2 * PAUSE) {
                    Ok(call) => call(&mut serving),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { calls: Some(calls), thread: Some(thread) }
    }

    /// Does something between two ticks.
    pub(crate) fn with<T: Send + 'static>(&self, call: impl FnOnce(&mut Serving) -> T + Send + 'static) -> T {
        let (sender, outcome) = channel();
        self.calls.as_ref().unwrap().send(Box::new(move |serving| drop(sender.send(call(serving))))).unwrap();
        outcome.recv().unwrap()
    }

    pub(crate) fn invite(&self, role: Role) -> Invite {
        self.with(move |serving| serving.server.invite(role))
    }

    pub(crate) fn join(&self, role: Role, name: &str) -> Guest {
        Guest::join(&self.invite(role), options(name)).unwrap()
    }

    pub(crate) fn command(&self, command: Command) -> Answer {
        self.with(move |serving| serving.server.command(&mut serving.world, &command).unwrap())
    }

    pub(crate) fn name_at(&self, cell: [i32; 3]) -> String {
        self.with(move |serving| name_at(&serving.world, cell))
    }

    pub(crate) fn blocks(&self, region: Region) -> Blocks {
        self.with(move |serving| blocks(&serving.world, region))
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        self.calls = None;
        assert!(
            self.thread.take().unwrap().join().is_ok() || std::thread::panicking(),
            "the server has panicked"
        );
    }
}

pub(crate) fn options(name: &str) -> JoinOptions {
    options_of(&PlayerKey::generate(), name)
}

pub(crate) fn options_of(key: &PlayerKey, name: &str) -> JoinOptions {
    JoinOptions::new(key.clone(), name).workers(Workers::new(1).unwrap())
}

pub(crate) struct Guest {
    pub client: Client,
    pub world: World,
    pub events: Vec<ClientEvent>,
}

impl Guest {
    pub(crate) fn join(invite: &Invite, options: JoinOptions) -> Result<Self, NetError> {
        Client::join(invite, options).map(|(world, client)| Self { client, world, events: Vec::new() })
    }

    pub(crate) fn update(&mut self) {
        self.events.extend(self.client.update(&mut self.world).unwrap());
        self.world.update();
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        eventually(what, || {
            self.update();
            is_done(self).then_some(())
        });
    }

    /// Waits for an event that gives something.
    #[track_caller]
    pub(crate) fn event<T>(&mut self, what: &str, read: impl Fn(&ClientEvent) -> Option<T>) -> T {
        self.until(what, |guest| guest.events.iter().any(|event| read(event).is_some()));
        let place = self.events.iter().position(|event| read(event).is_some()).unwrap();
        read(&self.events.remove(place)).unwrap()
    }

    #[track_caller]
    pub(crate) fn refusal(&mut self) -> String {
        self.event("a refusal", |event| {
            if let ClientEvent::Refused(reason) = event { Some(reason.clone()) } else { None }
        })
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, cell: [i32; 3], name: &str) {
        self.until(&format!("{name} at {cell:?}"), |guest| name_at(&guest.world, cell) == name);
    }

    /// Puts a block, and waits until the server has dealt with that.
    pub(crate) fn put(&mut self, cell: [i32; 3], name: &str) {
        let material = self.world.material(name).unwrap();
        self.world.set(cell, material).unwrap();
        self.world.save().unwrap();
    }

    pub(crate) fn ask(&mut self, command: Command) -> Result<Answer, String> {
        let number = self.client.command(command).unwrap();
        self.event("an answer", |event| match event {
            ClientEvent::Answer(answered, answer) if *answered == number => {
                Some(answer.clone().map_err(|error| error.to_string()))
            }
            _ => None,
        })
    }

    /// Why its connection has ended for good.
    #[track_caller]
    pub(crate) fn end(&mut self) -> String {
        eventually("the end", || self.client.update(&mut self.world).err()).to_string()
    }
}

pub(crate) fn name_at(world: &World, cell: [i32; 3]) -> String {
    world.materials().name(world.read_block(cell).unwrap().material()).into()
}

/// Each cell with its solid, its material, its fill, its prop and its liquid's height, in words.
pub(crate) type Blocks = Vec<(CellPos, String)>;

pub(crate) fn blocks(world: &World, region: Region) -> Blocks {
    let list = world.materials();
    let describe = |block: tetravox_chunk::Block| {
        let prop = block
            .prop()
            .map(|placed| (&list.prop_definition(placed.prop()).name, placed.state(), placed.symmetry()));
        let names = [block.material(), block.fill()].map(|material| list.name(material));
        format!("{} {names:?} {prop:?} {}", block.solid().id(), block.liquid_height())
    };
    world.blocks(region).unwrap().map(|(cell, block)| (cell, describe(block))).collect()
}
