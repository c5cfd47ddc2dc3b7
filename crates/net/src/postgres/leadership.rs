//! Leader election: which server simulates. The leader holds an advisory lock on the connection that saves, so one
//! that has lost the lock cannot save an entity. Each new leader begins a new term. If a connection breaks and
//! nobody else has led meanwhile, the same term goes on, and nothing that the simulation has done is lost.

use postgres::Client;

use super::connections::{Lock, failed};
use super::state::Shared;
use crate::error::{NetError, Result};
use crate::sync::lock;

fn try_lock(connection: &mut Client) -> Result<bool> {
    let attempt = format!("SELECT pg_try_advisory_lock({})", Lock::Simulating.key());
    connection.query_one(&attempt, &[]).and_then(|row| row.try_get(0)).map_err(failed)
}

/// Takes the lock again after a broken connection, or finds that the server's term has ended.
pub(super) fn resume(shared: &Shared, connection: &mut Client) -> Result {
    let state = lock(&shared.state);
    let Some(own) = state.own_term.filter(|_| !state.has_lock) else { return Ok(()) };
    drop(state);
    let has_lock = try_lock(connection)?;
    let term: i64 = connection
        .query_one("SELECT term FROM tetravox_world", &[])
        .and_then(|row| row.try_get(0))
        .map_err(failed)?;
    let mut state = lock(&shared.state);
    match (term == own, has_lock) {
        (true, true) => state.has_lock = true,
        (true, false) => {
            return Err(NetError::Database("another connection still has the lock on the simulation".into()));
        }
        (false, _) => {
            tracing::warn!("another server has taken over the simulation, from this one's last save");
            state.own_term = None;
        }
    }
    Ok(())
}

/// Begins a term if no server has the lock, and gives its number.
pub(super) fn try_to_begin(connection: &mut Client) -> Result<Option<i64>> {
    if !try_lock(connection)? {
        return Ok(None);
    }
    let count = "UPDATE tetravox_world SET term = term + 1 RETURNING term";
    connection.query_one(count, &[]).and_then(|row| row.try_get(0)).map(Some).map_err(failed)
}
