//! Minecraft's NBT (Named Binary Tag) format, read in two passes: first an outline of the tags, then the large
//! arrays as a stream.
//!
//! The outline keeps only the tags that the readers ask about, so a hostile file costs little memory.

use glam::I64Vec3;
use tetravox_chunk::internal::codec::Input;

use super::block_entities::BlockEntities;
use super::structure::BlockList;
use crate::error::{Result, damaged};
use crate::limits;
use crate::stream::Stream;

pub(super) const END: u8 = 0;
pub(super) const SHORT: u8 = 2;
pub(super) const INT: u8 = 3;
pub(super) const BYTE_ARRAY: u8 = 7;
pub(super) const STRING: u8 = 8;
pub(super) const LIST: u8 = 9;
pub(super) const COMPOUND: u8 = 10;
pub(super) const INT_ARRAY: u8 = 11;
pub(super) const LONG_ARRAY: u8 = 12;

/// Bulky tags that say nothing about blocks.
const IGNORED: [&str; 11] = [
    "Biomes",
    "biomes",
    "BiomePalette",
    "PendingBlockTicks",
    "PendingFluidTicks",
    "block_ticks",
    "fluid_ticks",
    "Heightmaps",
    "PostProcessing",
    "structures",
    "Metadata",
];

#[derive(Debug)]
pub(super) enum Tag {
    Integer(i64),
    Text(String),
    List(Vec<Tag>),
    Compound(Vec<(String, Tag)>),
    DeferredArray(DeferredArray),
    /// The number of a list's entities.
    Entities(u64),
    BlockEntities(Box<BlockEntities>),
    BlockList(Box<BlockList>),
    Other,
}

/// The place of an array that the first pass skips and the second reads.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeferredArray {
    pub kind: u8,
    /// Where the first element lies in the unpacked content.
    pub start: u64,
    pub length: u64,
}

impl Tag {
    pub(super) fn entries(&self) -> &[(String, Tag)] {
        if let Self::Compound(entries) = self { entries } else { &[] }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Tag> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, tag)| tag)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub(super) fn as_integer(&self) -> Option<i64> {
        if let Self::Integer(value) = self { Some(*value) } else { None }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn as_list(&self) -> Option<&[Tag]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub(super) fn as_compound(&self) -> Option<&Tag> {
        matches!(self, Self::Compound(_)).then_some(self)
    }

    pub(super) fn as_deferred_array(&self, kind: u8) -> Option<DeferredArray> {
        if let Self::DeferredArray(array) = *self { (array.kind == kind).then_some(array) } else { None }
    }

    /// What a compound holds besides blocks.
    pub(super) fn block_entities(&self) -> BlockEntities {
        let mut all = BlockEntities::default();
        for (_, tag) in self.entries() {
            match tag {
                Self::BlockEntities(found) => all.add(found, I64Vec3::ZERO),
                Self::Entities(count) => all.entities += *count as usize,
                _ => {}
            }
        }
        all
    }

    /// The entry with a key, as the type that the format demands.
    pub(super) fn need<'a, T>(&'a self, key: &str, read: impl Fn(&'a Tag) -> Option<T>) -> Result<T> {
        self.get(key).and_then(read).ok_or_else(|| damaged(format!("{key} is missing or of the wrong type")))
    }
}

pub(super) struct Reader<'a> {
    pub stream: Stream<'a>,
    kept_tags: u64,
    kept_text: u64,
}

impl<'a> Reader<'a> {
    pub(super) fn new(stream: Stream<'a>) -> Self {
        Self { stream, kept_tags: 0, kept_text: 0 }
    }

    /// The root compound, once the whole file has proved sound.
    pub(super) fn outline(mut self) -> Result<Tag> {
        self.next_entry(&mut Vec::new())?;
        let root = self.keep(COMPOUND, 0)?;
        self.stream.finish()?;
        Ok(root)
    }

    /// Skips forward to the start of an array.
    pub(super) fn seek(&mut self, array: DeferredArray) -> Result<()> {
        self.stream.skip(array.start.saturating_sub(self.stream.position()))
    }

    /// The type and the name of a compound's next entry, or `None` at its end.
    #[inline]
    pub(super) fn next_entry(&mut self, name: &mut Vec<u8>) -> Result<Option<u8>> {
        let kind = self.stream.byte()?;
        if kind == END {
            return Ok(None);
        }
        name.clear();
        let length = u16::from_be_bytes(self.stream.array()?);
        self.stream.read_into(name, length.into())?;
        Ok(Some(kind))
    }

    #[inline]
    pub(super) fn integer(&mut self, kind: u8) -> Result<i64> {
        match kind {
            1 => Ok(i8::from_be_bytes(self.stream.array()?).into()),
            2 => Ok(i16::from_be_bytes(self.stream.array()?).into()),
            3 => Ok(i32::from_be_bytes(self.stream.array()?).into()),
            4 => Ok(i64::from_be_bytes(self.stream.array()?)),
            _ => Err(damaged("a tag that should be a whole number is not")),
        }
    }

    /// The length of an array or a list.
    #[inline]
    pub(super) fn length(&mut self) -> Result<u64> {
        let length = i32::from_be_bytes(self.stream.array()?);
        u64::try_from(length).map_err(|_| damaged(format!("a list claims a length of {length}")))
    }

    /// The type and the number of a list's elements. Each takes a byte at least.
    #[inline]
    pub(super) fn list_head(&mut self) -> Result<(u8, u64)> {
        let (kind, length) = (self.stream.byte()?, self.length()?);
        self.stream.expect(length)?;
        limits::CELLS.check(length)?;
        Ok((kind, length))
    }

    pub(super) fn skip(&mut self, kind: u8, depth: u64) -> Result<()> {
        limits::DEPTH.check(depth)?;
        let bytes = match kind {
            1 => 1,
            2 => 2,
            3 | 5 => 4,
            4 | 6 => 8,
            BYTE_ARRAY | INT_ARRAY | LONG_ARRAY => self.length()? * element_bytes(kind),
            STRING => u16::from_be_bytes(self.stream.array()?).into(),
            LIST => {
                let (kind, length) = self.list_head()?;
                return (0..length).try_for_each(|_| self.skip(kind, depth + 1));
            }
            COMPOUND => loop {
                let kind = self.stream.byte()?;
                if kind == END {
                    return Ok(());
                }
                self.skip(STRING, depth)?;
                self.skip(kind, depth + 1)?;
            },
            _ => return Err(damaged(format!("{kind} is not the type of an NBT tag"))),
        };
        self.stream.skip(bytes)
    }

    /// Reads a tag that is soon dropped, so that it counts towards no limit afterwards.
    pub(super) fn glance(&mut self, kind: u8, depth: u64) -> Result<Tag> {
        let before = (self.kept_tags, self.kept_text);
        self.keep(kind, depth).inspect(|_| (self.kept_tags, self.kept_text) = before)
    }

    /// Three integers, as a list or an array.
    pub(super) fn position(&mut self, kind: u8) -> Result<I64Vec3> {
        let (kind, length) = if kind == LIST { self.list_head()? } else { (INT, self.length()?) };
        if length != 3 {
            return Err(damaged(format!("a block's position has {length} coordinates")));
        }
        Ok(I64Vec3::new(self.integer(kind)?, self.integer(kind)?, self.integer(kind)?))
    }

    fn keep(&mut self, kind: u8, depth: u64) -> Result<Tag> {
        self.kept_tags += 1;
        limits::NODES.check(self.kept_tags)?;
        limits::DEPTH.check(depth)?;
        match kind {
            1..=4 => self.integer(kind).map(Tag::Integer),
            STRING => {
                let (length, mut bytes) = (u16::from_be_bytes(self.stream.array()?), Vec::new());
                self.stream.read_into(&mut bytes, length.into())?;
                self.text(&bytes).map(Tag::Text)
            }
            LIST => {
                let (kind, length) = self.list_head()?;
                (0..length).map(|_| self.keep(kind, depth + 1)).collect::<Result<_>>().map(Tag::List)
            }
            COMPOUND => self.compound(depth),
            BYTE_ARRAY | INT_ARRAY | LONG_ARRAY => {
                let length = self.length()?;
                let array = DeferredArray { kind, start: self.stream.position(), length };
                self.stream.skip(length * element_bytes(kind)).map(|()| Tag::DeferredArray(array))
            }
            _ => self.skip(kind, depth).map(|()| Tag::Other),
        }
    }

    fn compound(&mut self, depth: u64) -> Result<Tag> {
        let (mut entries, mut name) = (Vec::new(), Vec::new());
        while let Some(kind) = self.next_entry(&mut name)? {
            // Users choose the names of Litematica's regions, which are compounds two levels down.
            let may_be_region = depth == 1 && kind == COMPOUND;
            if !may_be_region && IGNORED.iter().any(|ignored| ignored.as_bytes() == name) {
                self.skip(kind, depth + 1)?;
                continue;
            }
            let tag = match (name.as_slice(), kind) {
                (b"blocks", LIST) if depth == 0 => Tag::BlockList(Box::new(BlockList::read(self)?)),
                (b"Entities" | b"entities", LIST) => {
                    let (kind, length) = self.list_head()?;
                    (0..length).try_for_each(|_| self.skip(kind, depth + 2))?;
                    Tag::Entities(length)
                }
                (b"BlockEntities" | b"TileEntities" | b"block_entities", LIST) => {
                    Tag::BlockEntities(Box::new(BlockEntities::read(self, depth + 1)?))
                }
                _ => self.keep(kind, depth + 1)?,
            };
            entries.push((self.text(&name)?, tag));
            limits::NODES.check(entries.len())?;
        }
        Ok(Tag::Compound(entries))
    }

    /// Java's modified UTF-8 differs from the usual one only in letters that no name has and no sign can show.
    fn text(&mut self, bytes: &[u8]) -> Result<String> {
        let text = String::from_utf8_lossy(bytes).into_owned();
        self.kept_text += text.len() as u64;
        limits::TEXT_BYTES.check(self.kept_text).map(|()| text)
    }
}

fn element_bytes(array: u8) -> u64 {
    match array {
        BYTE_ARRAY => 1,
        INT_ARRAY => 4,
        _ => 8,
    }
}
