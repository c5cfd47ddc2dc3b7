//! Finding records, and telling one that was never saved from one that is lost.

use rusqlite::Connection;
use tetravox_chunk::{ChunkPos, ColumnPos};
use tetravox_world::Identity;

use crate::disk::tables;
use crate::error::{Fault, Result, tolerate};
use crate::format::key::Key;
use crate::format::record::{Row, Sections};
use crate::format::small::{decode_heights, decode_identity, decode_value, identity_keys};

pub(crate) const LOST: &str = "it was saved, and the index has lost it";

fn decoded<T>(connection: &Connection, key: &Key, decode: fn(&Sections) -> Result<T>) -> Result<Option<T>> {
    tables::get(connection, key)?.map(|row| decode(&row.unpack()?)).transpose()
}

pub(crate) fn value(connection: &Connection, key: &Key) -> Result<Option<Vec<u8>>> {
    decoded(connection, key, decode_value)
}

/// The generator's identity. If both copies are damaged, it is a placeholder that matches no generator.
pub(crate) fn identity(connection: &Connection) -> Result<Identity> {
    for key in identity_keys() {
        if let Ok(Some(identity)) = tolerate(decoded(connection, &key, decode_identity))? {
            return Ok(identity);
        }
    }
    Ok(Identity::new("lost", 0, ""))
}

/// The heights that a column's own record lists, or the cause of its damage.
fn listed_heights(connection: &Connection, column: ColumnPos) -> Result<Result<Option<Vec<i32>>, String>> {
    tolerate(decoded(connection, &Key::column(column), decode_heights))
}

pub(crate) fn heights(connection: &Connection, column: ColumnPos) -> Result<Vec<i32>> {
    if let Ok(Some(heights)) = listed_heights(connection, column)? {
        return Ok(heights);
    }
    let [first, last] = [i32::MIN, i32::MAX].map(|y| Key::chunk(column.chunk(y)));
    let keys = tables::keys_between(connection, &first, &last)?;
    Ok(keys.iter().filter_map(Key::to_chunk).map(|position| position.y).collect())
}

/// A damaged key hides its record, and no checksum can show that. So a chunk that the index does not have
/// counts as never saved only if its column does not list it either.
pub(crate) fn chunk_row(connection: &Connection, position: ChunkPos) -> Result<Option<Row>> {
    let indexed = tolerate(tables::get(connection, &Key::chunk(position)))?;
    if let Ok(Some(row)) = indexed {
        return Ok(Some(row));
    }
    match (indexed, listed_heights(connection, position.column())?) {
        (indexed, Ok(Some(heights))) if heights.contains(&position.y) => {
            Err(Fault::Damaged(indexed.err().unwrap_or_else(|| LOST.into())).into())
        }
        (Err(cause), Err(_)) => Err(Fault::Damaged(cause).into()),
        _ => Ok(None),
    }
}
