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

mod options;

use tetravox_materials::builtin;
use tetravox_world::World;
use tetravox_world::internal::WorldExt;

pub use database::Database;
pub use options::Options;

use crate::error::{NetError, Result};
use crate::sync::definitions;
use connections::{Address, failed};
use tables::ChunkRows;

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
