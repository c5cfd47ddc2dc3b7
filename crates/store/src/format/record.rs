//! A record is a CRC-32 checksum and a zstd-compressed list of tagged sections.

use std::cell::RefCell;
use std::io;

use tetravox_chunk::internal::codec::{Fields, Input, Malformed, put_bytes};
use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::get_frame_content_size;

use super::key::Key;
use crate::error::{Fault, Result};

pub(crate) type Tag = [u8; 4];

/// The most bytes that a record may unpack to.
const LIMIT: usize = 1 << 29;

thread_local! {
    // Setting these up costs as much as packing a chunk.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// A record as it is stored, with its key.
pub(crate) struct Row {
    pub key: Key,
    pub record: Vec<u8>,
}

/// The unpacked sections of a record.
#[derive(Default)]
pub(crate) struct Sections(pub(super) Vec<u8>);

fn checksum(key: &Key, frame: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    [key.table.name().as_bytes(), &key.bytes, frame].into_iter().for_each(|part| hasher.update(part));
    hasher.finalize().to_le_bytes()
}

impl Row {
    /// The compressed sections, if they and the key are as they were saved.
    pub(crate) fn verified(&self) -> Result<&[u8]> {
        match self.record.split_first_chunk() {
            Some((sum, frame)) if *sum == checksum(&self.key, frame) => Ok(frame),
            _ => Err(Fault::damaged("its checksum does not match").into()),
        }
    }

    pub(crate) fn unpack(&self) -> Result<Sections> {
        let frame = self.verified()?;
        let size = get_frame_content_size(frame).ok().flatten().filter(|&size| size <= LIMIT as u64);
        let size = size.ok_or(Malformed::Value("size"))? as usize;
        let bytes = DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress(frame, size));
        Ok(Sections(bytes.map_err(|_| Malformed::Value("frame"))?))
    }
}

impl Sections {
    pub(crate) fn with(mut self, tag: Tag, contents: &[u8]) -> Self {
        self.0.extend(tag);
        put_bytes(&mut self.0, contents);
        self
    }

    pub(crate) fn pack(&self, key: Key) -> Result<Row> {
        if self.0.len() > LIMIT {
            let cause = format!("{:?} is too large to save: the limit is {} MiB", key.to_name(), LIMIT >> 20);
            return Err(Fault::Io(io::Error::new(io::ErrorKind::InvalidInput, cause)).into());
        }
        let frame = COMPRESSOR.with_borrow_mut(|zstd| zstd.compress(&self.0)).map_err(Fault::Io)?;
        Ok(Row { record: [&checksum(&key, &frame)[..], &frame].concat(), key })
    }

    /// The sections with these tags, each empty if it is absent. An unknown tag is skipped if it starts in
    /// lower case, as in PNG, and is otherwise an error.
    pub(crate) fn find<const N: usize>(&self, tags: [Tag; N]) -> Result<[Fields<'_>; N]> {
        let mut found = tags.map(|_| Fields(&[]));
        for (tag, contents) in Fields(&self.0).list(|fields| Ok((fields.array()?, fields.bytes()?)))? {
            match tags.iter().position(|&known| known == tag) {
                Some(index) => found[index] = Fields(contents),
                None if tag[0].is_ascii_lowercase() => {}
                None => return Err(Fault::NewerRecord(tag.escape_ascii().to_string()).into()),
            }
        }
        Ok(found)
    }
}
