//! Opening a database's world.

use std::fmt;
use std::sync::Arc;

use tetravox_chunk::Materials;
use tetravox_world::{Generator, Workers, World, WorldError};

use super::connections::{Address, Lock, Readers, failed};
use super::database::Database;
use super::polling;
use super::state::Shared;
use super::store::{DatabaseStore, UnknownGenerator};
use super::tables::Head;
use crate::error::{NetError, Result};
use crate::key::random;
use crate::server::ServerOptions;
use crate::sync::lock;

/// Choices for opening a database's world.
#[derive(Default)]
#[must_use]
pub struct Options {
    materials: Option<Materials>,
    workers: Option<Workers>,
    generators: Vec<Box<dyn Generator>>,
}

impl Options {
    /// The built-in materials and generators, and new workers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from these materials. The database's own win over them.
    pub fn materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    /// Uses these workers instead of starting threads.
    pub fn workers(self, workers: Workers) -> Self {
        Self { workers: Some(workers), ..self }
    }

    /// Offers a generator beside the built-in ones. It is used if the world has its identity.
    pub fn generator(mut self, generator: impl Generator) -> Self {
        self.generators.push(Box::new(generator));
        self
    }

    /// Opens the world for a server. The world's other servers wait to start until this one has.
    ///
    /// # Errors
    /// When the database cannot be reached, or holds no world that this version can read.
    pub fn open(self, url: &str) -> Result<(World, Database), NetError> {
        let address = Address::parse(url)?;
        let mut starting = address.connect()?;
        let head = Head::require(Head::read(&mut starting).map_err(failed)?)?;
        starting
            .batch_execute(&format!("SELECT pg_advisory_lock({})", Lock::Starting.key()))
            .map_err(failed)?;
        let cursor = head.revision;
        let (mut world, shared) =
            self.build(head, Readers::Pool(address.clone(), Default::default()), address)?;
        lock(&shared.state).pending.follow(world.subscribe_changes());

        let ((stop, stopping), polled) = (std::sync::mpsc::channel(), shared.clone());
        let thread = std::thread::Builder::new().name("tetravox-postgres".into());
        let thread = thread.spawn(move || polling::poll(&polled, cursor, &stopping));
        let poller = Some((stop, thread.map_err(|cause| WorldError::Thread(cause.to_string()))?));
        Ok((
            world,
            Database { shared, cursor, starting: Some(starting), poller, covered: Default::default() },
        ))
    }

    /// Opens the world as it is at this moment, whatever its servers do later.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_read_only(self, url: &str) -> Result<World, NetError> {
        let address = Address::parse(url)?;
        let readers = Readers::snapshot(&address)?;
        Ok(self.build(Head::require(readers.read(Head::read)?)?, readers, address)?.0)
    }

    fn build(self, head: Head, readers: Readers, address: Address) -> Result<(World, Arc<Shared>)> {
        let offered = self.generators.into_iter().find(|generator| generator.identity() == head.generator);
        let generator = offered.or_else(|| tetravox_terrain::from_identity(&head.generator));
        let generator = generator.unwrap_or_else(|| Box::new(UnknownGenerator(head.generator)));
        let (server, (state, writer)) = (i64::from_le_bytes(random()), Default::default());
        let shared = Arc::new(Shared { address, server, state, writer });
        let mut builder = World::builder(generator).store(DatabaseStore { readers, shared: shared.clone() });
        if let Some(materials) = self.materials {
            builder = builder.materials(materials);
        }
        if let Some(workers) = self.workers {
            builder = builder.workers(workers);
        }
        let world = builder.build()?;
        lock(&shared.state).materials = world.materials().clone();
        Ok((world, shared))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").finish_non_exhaustive()
    }
}

impl ServerOptions {
    /// Makes it one of the servers of a database's world, which must be the one that it is started with.
    pub fn database(mut self, database: Database) -> Self {
        self.cluster = Some(Box::new(database));
        self
    }
}
