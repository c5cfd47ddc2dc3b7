//! A world in PostgreSQL, which several [servers](crate::Server) can serve at once. An address is a `postgres://` URL,
//! and names a database that holds one world.
//!
//! ```no_run
//! use tetravox_net::{Server, ServerOptions, postgres};
//! # use tetravox_terrain::Flat;
//! # use tetravox_world::World;
//!
//! let url = "postgres://game@localhost/game";
//! postgres::create(url, &World::new(Flat::new())?)?;
//! let (mut world, database) = postgres::Options::new().open(url)?;
//! let server = Server::start(&mut world, ServerOptions::new().database(database))?;
//! # Ok::<(), tetravox_net::NetError>(())
//! ```

// Each module uses only those above it.
mod connections;

mod state;
mod tables;

mod leadership;

mod database;
mod polling;
mod saving;

mod store;

use std::fmt;
use std::sync::Arc;

use tetravox_chunk::Materials;
use tetravox_materials::builtin;
use tetravox_world::internal::WorldExt;
use tetravox_world::{Generator, Workers, World, WorldError};

pub use database::Database;

use crate::error::{NetError, Result};
use crate::key::random;
use crate::server::ServerOptions;
use crate::sync::{definitions, lock};
use connections::{Address, Lock, Readers, failed};
use state::Shared;
use store::{DatabaseStore, UnknownGenerator};
use tables::{ChunkRows, Head};

/// How many chunks or values one statement of a copy writes.
const PER_STATEMENT: usize = 256;
/// The advisory lock under which tables are made. It is "tetravox" in ASCII.
const CREATION_LOCK: i64 = i64::from_be_bytes(*b"tetravox");

/// Whether a database holds a world.
///
/// # Errors
/// When it cannot be reached.
pub fn has_world(url: &str) -> Result<bool, NetError> {
    tables::has_world(&mut Address::parse(url)?.connect()?).map_err(failed)
}

/// Gives a database all of a world, in one transaction that reports to that world's progress. It changes nothing, and
/// says `false`, if the database has one already.
///
/// # Errors
/// When the database cannot be written, or a part of the world cannot be read.
pub fn create(url: &str, world: &World) -> Result<bool, NetError> {
    let mut client = Address::parse(url)?.connect()?;
    let mut transaction = client.transaction().map_err(failed)?;
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&CREATION_LOCK]).map_err(failed)?;
    // A query of the catalogue itself sees what was made while the lock was awaited.
    transaction.execute("SELECT FROM pg_class LIMIT 1", &[]).map_err(failed)?;
    if tables::has_world(&mut transaction).map_err(failed)? {
        return Ok(false);
    }
    tables::create(&mut transaction, &world.generator().identity()).map_err(failed)?;
    for definition in definitions::since(&builtin(), world.materials()) {
        tables::put_definition(&mut transaction, &definition)?;
    }
    let (chunks, keys) = (world.edited_chunks()?, world.data_keys("")?);
    let report = |done| world.progress().report("copying", done, chunks.len() + keys.len());
    for (statements, group) in chunks.chunks(PER_STATEMENT).enumerate() {
        report(statements * PER_STATEMENT)?;
        let mut rows = ChunkRows::default();
        group.iter().try_for_each(|&at| rows.push_body(at, &world.read_chunk(at)?, world.materials()))?;
        rows.replace(&mut transaction, 0).map_err(failed)?;
    }
    for (statements, group) in keys.chunks(PER_STATEMENT).enumerate() {
        report(chunks.len() + statements * PER_STATEMENT)?;
        let values = group.iter().map(|key| world.data(key)).collect::<Result<Vec<_>, _>>()?;
        let data = group.iter().zip(&values).map(|(key, value)| (key.as_str(), value.as_deref()));
        tables::put_data(&mut transaction, data).map_err(failed)?;
    }
    transaction.commit().map_err(failed).map(|()| true)
}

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
        let builder = World::builder(generator).store(DatabaseStore { readers, shared: shared.clone() });
        let builder =
            self.materials.into_iter().fold(builder, |builder, materials| builder.materials(materials));
        let world =
            self.workers.into_iter().fold(builder, |builder, workers| builder.workers(workers)).build()?;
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
