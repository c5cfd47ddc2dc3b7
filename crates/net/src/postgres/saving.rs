//! One server's save, as one transaction.

use std::collections::{BTreeMap, BTreeSet};

use postgres::Client;
use postgres::types::Type;
use tetravox_world::Batch;
use tetravox_world::internal::ChangeExt;

use super::connections::failed;
use super::leadership;
use super::state::{LoggedPieces, Shared, Writer};
use super::tables::{self, ChunkRows};
use crate::error::Result;
use crate::protocol::pack;
use crate::sync::{keys, lock};

/// Only the server's own changes are written. The batch also has those that it has taken from the log.
pub(super) fn save(shared: &Shared, batch: &Batch) -> Result {
    let mut writer = lock(&shared.writer);
    let has_work = {
        let mut state = lock(&shared.state);
        state.collect(batch.revision, &batch.materials);
        state.pending.last_serial > writer.saved || state.own_term.is_some()
    };
    if has_work {
        shared.write(&mut writer, |client, writer| commit(shared, client, writer, batch))
    } else {
        Ok(())
    }
}

fn commit(shared: &Shared, client: &mut Client, writer: &mut Writer, batch: &Batch) -> Result {
    leadership::resume(shared, client)?;
    if writer.is_in_doubt {
        // The lock waits for the end of the broken connection's transaction.
        client.batch_execute("SELECT FROM tetravox_world FOR UPDATE").map_err(failed)?;
        let last = "SELECT coalesce(max(serial), 0) FROM tetravox_log WHERE server = $1";
        let serial: i64 =
            client.query_one(last, &[&shared.server]).and_then(|row| row.try_get(0)).map_err(failed)?;
        (writer.saved, writer.is_in_doubt) = (writer.saved.max(serial as u64), false);
    }
    let state = lock(&shared.state);
    let pieces = Vec::from_iter(
        state.pending.after(writer.saved).take_while(|piece| piece.revision <= batch.revision).cloned(),
    );
    let cursor = state
        .cursors
        .iter()
        .rfind(|(revision, _)| *revision <= batch.revision)
        .map_or(-1, |&(_, cursor)| cursor);
    let leads = state.term().is_some_and(|(_, since)| since <= batch.revision);
    let mut told = state.told.clone();
    drop(state);

    let mut data = BTreeMap::from_iter(pieces.iter().flat_map(|piece| piece.change.data()));
    let simulated = batch.data.iter().filter(|(key, _)| leads && keys::is_simulation(key));
    data.extend(simulated.map(|(key, value)| (key.as_str(), value.as_deref())));
    if pieces.is_empty() && data.is_empty() {
        return Ok(());
    }
    let encoded =
        pieces.iter().map(|piece| piece.encode(&mut told).map(|(needed, bytes)| (needed, bytes.into())));
    let logged: LoggedPieces = encoded.collect::<Result<_>>()?;
    let body = pack(&postcard::to_stdvec(&logged).expect("postcard can write every message"));
    let changed = Vec::from_iter(BTreeSet::from_iter(pieces.iter().flat_map(|piece| piece.change.chunks())));

    let mut transaction = client.transaction().map_err(failed)?;
    if let Some(last) = pieces.last() {
        let log = "WITH head AS (UPDATE tetravox_world SET revision = revision + 1 RETURNING revision) \
             INSERT INTO tetravox_log SELECT revision, $1, $2, $3 FROM head RETURNING revision";
        let values = [
            (&shared.server as _, Type::INT8),
            (&(last.serial as i64) as _, Type::INT8),
            (&body as _, Type::BYTEA),
        ];
        let revision: i64 =
            transaction.query_typed(log, &values).and_then(|rows| rows[0].try_get(0)).map_err(failed)?;

        // This server's copy of such a chunk lacks another's change, so only its own cells may be written.
        let contested =
            BTreeSet::from_iter(tables::changed_since(&mut transaction, &changed, cursor).map_err(failed)?);
        let (mut bodies, mut patches) = (ChunkRows::default(), ChunkRows::default());
        for (position, chunk) in &batch.chunks {
            if changed.binary_search(position).is_ok() && !contested.contains(position) {
                bodies.push_body(*position, chunk, &batch.materials)?;
            }
        }
        for piece in &pieces {
            for position in piece.change.chunks().filter(|position| contested.contains(position)) {
                patches.push_patch(
                    position,
                    &piece.change.in_chunk(position).unwrap_or_default(),
                    &piece.materials,
                )?;
            }
        }
        bodies
            .replace(&mut transaction, revision)
            .and_then(|()| patches.append(&mut transaction, revision))
            .map_err(failed)?;
    }
    let definitions = logged.iter().flat_map(|(definitions, _)| definitions);
    definitions.clone().try_for_each(|definition| tables::put_definition(&mut transaction, definition))?;
    tables::put_data(&mut transaction, data).map_err(failed)?;
    writer.is_in_doubt = true;
    transaction.commit().map_err(failed)?;
    (writer.saved, writer.is_in_doubt) = (pieces.last().map_or(writer.saved, |last| last.serial), false);
    let mut state = lock(&shared.state);
    definitions.for_each(|definition| state.told.note(definition));
    Ok(())
}
