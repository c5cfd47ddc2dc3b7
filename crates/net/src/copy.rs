//! Copying a world from one store to another.

use tetravox_world::internal::{WorldExt, WorldReplicaExt};
use tetravox_world::{World, WorldError};

/// How many chunks or values go into one save, which bounds the memory.
const PER_SAVE: usize = 512;

/// Saves all of a world's edited chunks and all of its data in another, which must be new and have been made with the
/// same [materials](World::materials) and the same generator's identity. It reports to the target's progress.
///
/// # Errors
/// When a chunk or a value cannot be read or saved. The target then has only a part.
pub fn copy_world(source: &World, target: &mut World) -> Result<(), WorldError> {
    let (chunks, keys) = (source.edited_chunks()?, source.data_keys("")?);
    let total = chunks.len() + keys.len();
    for (saves, group) in chunks.chunks(PER_SAVE).enumerate() {
        target.progress().report("copying", saves * PER_SAVE, total)?;
        for &position in group {
            let chunk = source.read_chunk(position)?;
            if !chunk.is_made_of(target.materials()) {
                return Err(WorldError::ForeignMaterial);
            }
            target.put_unsaved(position, chunk);
        }
        target.save()?;
    }
    for (saves, group) in keys.chunks(PER_SAVE).enumerate() {
        target.progress().report("copying", chunks.len() + saves * PER_SAVE, total)?;
        for key in group {
            source.data(key)?.into_iter().for_each(|value| target.set_data(key, value));
        }
        target.save()?;
    }
    target.save()
}
