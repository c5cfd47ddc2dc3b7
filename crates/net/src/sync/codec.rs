//! Chunks and changes as bytes, with only a list of materials. Unlike a world's own calls, these work on any thread.

use tetravox_chunk::internal::codec::{Message, MessageKind, Wire, Writer};
use tetravox_chunk::internal::{MaterialsExt, MaterialsPropExt};
use tetravox_chunk::{Chunk, Materials};
use tetravox_world::internal::WorldExt;
use tetravox_world::{World, WorldError};

use crate::error::{NetError, Result};
use crate::protocol::{TO_CLIENT_BYTES, pack, unpack};

/// A value with its materials and props by name.
pub(crate) fn encode(kind: MessageKind, value: &impl Wire, materials: &Materials) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    value.write(&mut writer);
    let name = |material| materials.current(material).map(|current| materials.name(current).to_owned());
    Ok(writer.finish(kind, |material| name(material).ok_or(WorldError::ForeignMaterial), materials)?)
}

/// The names in a message, and the rest of it.
pub(crate) fn parse(kind: MessageKind, bytes: &[u8]) -> Result<Message<'_>> {
    Message::parse(kind, bytes).map_err(NetError::malformed)
}

/// A value whose materials and props must all be in the list.
pub(crate) fn decode<T: Wire>(kind: MessageKind, bytes: &[u8], materials: &Materials) -> Result<T> {
    let message = parse(kind, bytes)?;
    let handles = message.names.iter().map(|name| materials.get(name)).collect::<Result<Vec<_>, _>>();
    let find = |name: &&str| materials.find_prop(name).ok_or_else(|| materials.unknown_prop(name, materials));
    let props = message.props.iter().map(find).collect::<Result<Vec<_>, _>>();
    let (handles, props) = (handles.map_err(WorldError::from)?, props.map_err(WorldError::from)?);
    message.value(&handles, &props).map_err(NetError::malformed)
}

pub(crate) fn pack_chunk(chunk: &Chunk, materials: &Materials) -> Result<Vec<u8>> {
    encode(MessageKind::Chunk, chunk, materials).map(|bytes| pack(&bytes))
}

/// The message of a [packed](pack_chunk) chunk.
pub(crate) fn chunk_message(packed: &[u8]) -> Result<Vec<u8>> {
    unpack(packed, TO_CLIENT_BYTES)
}

/// A packed chunk in a world's materials, to which its colours and signs are added.
///
/// # Errors
/// When it is malformed, or names what the world lacks.
pub fn decode_chunk(world: &mut World, packed: &[u8]) -> Result<Chunk> {
    Ok(world.decode(MessageKind::Chunk, &chunk_message(packed)?)?)
}
