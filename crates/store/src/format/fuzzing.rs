//! The records' decoders without a database, which would make a fuzzer a hundred times slower.

use tetravox_chunk::Materials;

use super::chunk::{self, SavedChunk, Used};
use super::record::Sections;
use super::{material, prop, small};

/// Reads bytes as the unpacked sections of each kind of record.
///
/// # Panics
/// When they give a chunk or a material that does not come back from its own record.
pub fn read_as_every_record(bytes: &[u8], materials: &Materials) {
    let sections = Sections(bytes.to_vec());
    let read_chunk = |sections| SavedChunk::parse(sections).and_then(|saved| saved.to_chunk(materials)).ok();
    if let Some(chunk) = read_chunk(&sections) {
        let written = chunk::encode(&chunk, materials, &mut Used::default());
        assert!(read_chunk(&written) == Some(chunk));
    }
    if let Ok(Some(definition)) = material::decode("any", &sections) {
        let written = material::encode(&definition);
        let again = material::decode("any", &written).ok().flatten();
        assert_eq!(again.map(|again| material::encode(&again).0), Some(written.0));
    }
    drop((prop::definition(&sections), small::decode_identity(&sections), small::decode_heights(&sections)));
}
