//! Reading and writing the rows of a world. `schema.sql` has the tables.

use postgres::types::Type;
use postgres::{Client, GenericClient, Transaction};
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::internal::codec::{Fields, MessageKind, decode_prop, put_bytes};
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_materials::builtin_props;
use tetravox_world::internal::ChangeExt;
use tetravox_world::{Change, Identity, WorldError};

use super::connections::failed;
use crate::error::{NetError, Result};
use crate::protocol::{Definition, pack};
use crate::sync::{codec, definitions};

type Sql<T> = Result<T, postgres::Error>;

/// The version of the tables that is written, and the newest that can be read.
const FORMAT: i32 = 1;
/// No name holds it.
const SEPARATOR: char = '\u{1f}';

pub(super) fn has_world(client: &mut impl GenericClient) -> Sql<bool> {
    client.query_one("SELECT to_regclass('tetravox_world') IS NOT NULL", &[])?.try_get(0)
}

pub(super) fn create(transaction: &mut Transaction<'_>, generator: &Identity) -> Sql<()> {
    transaction.batch_execute(include_str!("schema.sql"))?;
    let Identity { name, version, settings, .. } = generator;
    let row = "INSERT INTO tetravox_world VALUES ($1, $2, $3, $4, 0, 0)";
    transaction.execute(row, &[&FORMAT, name, &i64::from(*version), settings]).map(drop)
}

/// The world's generator, and the revision of its last save.
pub(super) struct Head {
    format: i32,
    pub generator: Identity,
    pub revision: i64,
}

impl Head {
    pub(super) fn read(client: &mut Client) -> Sql<Option<Self>> {
        if !has_world(client)? {
            return Ok(None);
        }
        let columns =
            "SELECT format, generator, generator_version, generator_settings, revision FROM tetravox_world";
        let row = client.query_one(columns, &[])?;
        let (name, version, settings): (String, i64, String) =
            (row.try_get(1)?, row.try_get(2)?, row.try_get(3)?);
        let generator = Identity::new(name, version as u32, settings);
        Ok(Some(Self { format: row.try_get(0)?, generator, revision: row.try_get(4)? }))
    }

    pub(super) fn require(head: Option<Self>) -> Result<Self> {
        match head {
            None => Err(NetError::Database("the database holds no world".into())),
            Some(head) if head.format > FORMAT => Err(NetError::Database(
                "the database's world is from a newer version of Tetravox: update".into(),
            )),
            Some(head) => Ok(head),
        }
    }
}

pub(super) fn put_definition(transaction: &mut Transaction<'_>, definition: &Definition) -> Result {
    let (is_prop, name, body) = match definition {
        Definition::Material(body) => (false, definitions::material_in(body)?.name, body),
        Definition::Prop(name, body) => (true, name.clone(), body),
        // The chunks that use these name them.
        Definition::Color(_) | Definition::KnownProp(_) => return Ok(()),
    };
    let put = "INSERT INTO tetravox_definitions VALUES ($1, $2, $3) ON CONFLICT (is_prop, name) DO UPDATE SET body = $3";
    transaction.execute(put, &[&is_prop, &name, &&body[..]]).map(drop).map_err(failed)
}

/// The custom materials, and then the custom props.
pub(super) fn definitions(client: &mut Client) -> Sql<Vec<Definition>> {
    let rows =
        client.query("SELECT is_prop, name, body FROM tetravox_definitions ORDER BY is_prop, name", &[])?;
    let read = |row: &postgres::Row| {
        let body = row.try_get::<_, Vec<u8>>(2)?.into();
        Ok(if row.try_get(0)? { Definition::Prop(row.try_get(1)?, body) } else { Definition::Material(body) })
    };
    rows.iter().map(read).collect()
}

/// The plain colours and the props of all chunks.
pub(super) fn names_in_use(client: &mut Client) -> Sql<Vec<String>> {
    let all = "SELECT DISTINCT name FROM tetravox_chunks, unnest(string_to_array(names, chr(31))) name \
         WHERE name <> '' ORDER BY name";
    client.query(all, &[])?.iter().map(|row| row.try_get(0)).collect()
}

/// Adds what the chunks need to a list. The database's definitions win, since all of its servers must agree.
pub(super) fn bind(materials: &mut Materials, definitions: &[Definition], names: &[String]) -> Result {
    for definition in definitions {
        let added = match definition {
            Definition::Material(body) => materials.replace(definitions::material_in(body)?).map(drop),
            Definition::Prop(name, body) => {
                decode_prop(name, body, materials).and_then(|entry| materials.put_prop(entry)).map(drop)
            }
            Definition::Color(_) | Definition::KnownProp(_) => Ok(()),
        };
        added.map_err(WorldError::from)?;
    }
    let mut add = |name: &String| match name.starts_with('#') {
        true => materials.resolve(name).map(drop),
        false => materials.prop_or_placeholder(name, builtin_props).map(drop),
    };
    Ok(names.iter().try_for_each(&mut add).map_err(WorldError::from)?)
}

/// Rows of chunks, as columns for `unnest`.
#[derive(Default)]
pub(super) struct ChunkRows {
    coordinates: [Vec<i32>; 3],
    bytes: Vec<Vec<u8>>,
    names: Vec<String>,
}

impl ChunkRows {
    fn push(&mut self, position: ChunkPos, kind: MessageKind, message: &[u8], bytes: Vec<u8>) -> Result {
        let message = codec::parse(kind, message)?;
        let names = message.names.iter().filter(|name| name.starts_with('#')).chain(&message.props);
        self.names.push(names.flat_map(|name| name.chars().chain([SEPARATOR])).collect());
        self.coordinates.iter_mut().zip(position.to_array()).for_each(|(column, along)| column.push(along));
        self.bytes.push(bytes);
        Ok(())
    }

    pub(super) fn push_body(&mut self, position: ChunkPos, chunk: &Chunk, materials: &Materials) -> Result {
        let message = codec::encode(MessageKind::Chunk, chunk, materials)?;
        self.push(position, MessageKind::Chunk, &message, pack(&message))
    }

    /// A patch writes its new blocks, whatever it finds. The others of its chunk must be in order before it.
    pub(super) fn push_patch(
        &mut self,
        position: ChunkPos,
        change: &Change,
        materials: &Materials,
    ) -> Result {
        let (message, mut bytes) = (codec::encode(MessageKind::Change, change, materials)?, Vec::new());
        put_bytes(&mut bytes, &pack(&message));
        self.push(position, MessageKind::Change, &message, bytes)
    }

    /// Puts the bodies in the place of all that their chunks had.
    pub(super) fn replace(&self, transaction: &mut Transaction<'_>, revision: i64) -> Sql<()> {
        self.run(
            transaction,
            "INSERT INTO tetravox_chunks SELECT x, z, y, bytes, '', names, $6 FROM unnest($1, $2, $3, $4, $5) \
             AS new(x, y, z, bytes, names) ON CONFLICT (x, z, y) DO UPDATE \
             SET body = excluded.body, patches = '', names = excluded.names, revision = $6",
            revision,
        )
    }

    /// Adds the patches to their chunks.
    pub(super) fn append(&self, transaction: &mut Transaction<'_>, revision: i64) -> Sql<()> {
        self.run(
            transaction,
            "UPDATE tetravox_chunks old SET patches = patches || new.bytes, names = old.names || new.names, \
             revision = $6 FROM (SELECT x, y, z, string_agg(bytes, '' ORDER BY place) bytes, \
             string_agg(names, '') AS names FROM unnest($1, $2, $3, $4, $5) WITH ORDINALITY \
             AS patch(x, y, z, bytes, names, place) GROUP BY x, y, z) new \
             WHERE (old.x, old.z, old.y) = (new.x, new.z, new.y)",
            revision,
        )
    }

    fn run(&self, transaction: &mut Transaction<'_>, statement: &str, revision: i64) -> Sql<()> {
        if self.bytes.is_empty() {
            return Ok(());
        }
        let [x, y, z] = self.coordinates.each_ref().map(|column| (column as _, Type::INT4_ARRAY));
        let rest = [
            (&self.bytes as _, Type::BYTEA_ARRAY),
            (&self.names as _, Type::TEXT_ARRAY),
            (&revision as _, Type::INT8),
        ];
        transaction.query_typed(statement, &[[x, y, z], rest].concat()).map(drop)
    }
}

fn positions(rows: Vec<postgres::Row>) -> Sql<Vec<ChunkPos>> {
    rows.iter().map(|row| Ok(ChunkPos::from([row.try_get(0)?, row.try_get(1)?, row.try_get(2)?]))).collect()
}

/// Those of some chunks that a save after a revision has changed.
pub(super) fn changed_since(
    transaction: &mut Transaction<'_>,
    chunks: &[ChunkPos],
    revision: i64,
) -> Sql<Vec<ChunkPos>> {
    let columns =
        [0, 1, 2].map(|axis| Vec::from_iter(chunks.iter().map(|position| position.to_array()[axis])));
    let [x, y, z] = columns.each_ref().map(|column| (column as _, Type::INT4_ARRAY));
    let changed = "SELECT x, y, z FROM unnest($1, $2, $3) AS ours(x, y, z) JOIN tetravox_chunks USING (x, y, z) \
         WHERE revision > $4";
    positions(transaction.query_typed(changed, &[x, y, z, (&revision, Type::INT8)])?)
}

pub(super) fn chunks_between(client: &mut Client, first: ColumnPos, last: ColumnPos) -> Sql<Vec<ChunkPos>> {
    let within = "SELECT x, y, z FROM tetravox_chunks WHERE x BETWEEN $1 AND $2 AND z BETWEEN $3 AND $4";
    positions(
        client.query_typed(
            within,
            &[&first.x, &last.x, &first.z, &last.z].map(|bound| (bound as _, Type::INT4)),
        )?,
    )
}

/// A chunk's body and patches.
pub(super) fn chunk(client: &mut Client, position: ChunkPos) -> Sql<Option<[Vec<u8>; 2]>> {
    let one = "SELECT body, patches FROM tetravox_chunks WHERE (x, z, y) = ($1, $2, $3)";
    let rows = client
        .query_typed(one, &[&position.x, &position.z, &position.y].map(|along| (along as _, Type::INT4)))?;
    rows.first().map(|row| Ok([row.try_get(0)?, row.try_get(1)?])).transpose()
}

pub(super) fn decode_chunk(
    position: ChunkPos,
    [body, patches]: &[Vec<u8>; 2],
    materials: &Materials,
) -> Result<Chunk> {
    let mut chunk = codec::decode(MessageKind::Chunk, &codec::chunk_message(body)?, materials)?;
    for patch in Fields(patches).list(Fields::bytes).map_err(NetError::malformed)? {
        let change: Change = codec::decode(MessageKind::Change, &codec::chunk_message(patch)?, materials)?;
        chunk = change.written_over(position, chunk);
    }
    Ok(chunk)
}

/// Each key must come once.
pub(super) fn put_data<'a>(
    transaction: &mut Transaction<'_>,
    data: impl IntoIterator<Item = (&'a str, Option<&'a [u8]>)>,
) -> Sql<()> {
    let (keys, values): (Vec<_>, Vec<_>) =
        data.into_iter().map(|(key, value)| (key.as_bytes(), value)).unzip();
    let put = "WITH new AS (SELECT sha256(key) AS hash, key, value FROM unnest($1, $2) AS new(key, value)), \
         gone AS (DELETE FROM tetravox_data WHERE hash IN (SELECT hash FROM new WHERE value IS NULL)) \
         INSERT INTO tetravox_data SELECT * FROM new WHERE value IS NOT NULL \
         ON CONFLICT (hash) DO UPDATE SET value = excluded.value";
    transaction.query_typed(put, &[(&keys, Type::BYTEA_ARRAY), (&values, Type::BYTEA_ARRAY)]).map(drop)
}

pub(super) fn data(client: &mut Client, key: &str) -> Sql<Option<Vec<u8>>> {
    let one = "SELECT value FROM tetravox_data WHERE hash = sha256($1)";
    client.query_typed(one, &[(&key.as_bytes(), Type::BYTEA)])?.first().map(|row| row.try_get(0)).transpose()
}

/// The keys that start with a prefix, and their values if those are wanted.
pub(super) fn data_from(client: &mut Client, prefix: &str, with_values: bool) -> Sql<Vec<(String, Vec<u8>)>> {
    // No text holds the byte 255, so it sorts after every key with the prefix.
    let some = "SELECT key, CASE WHEN $2 THEN value ELSE '' END FROM tetravox_data \
         WHERE substring(key FOR 256) BETWEEN substring($1 FOR 256) AND substring($1 FOR 256) || '\\xff'::bytea \
         AND substring(key FOR length($1)) = $1";
    let rows = client.query_typed(some, &[(&prefix.as_bytes(), Type::BYTEA), (&with_values, Type::BOOL)])?;
    rows.iter().map(|row| Ok((String::from_utf8_lossy(row.try_get(0)?).into(), row.try_get(1)?))).collect()
}
