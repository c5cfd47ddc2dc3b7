//! A chunk as runs of equal blocks, with its materials by name.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, Chunk, LocalPos, Material, Materials};
use tetravox_shape::Shape;

use super::fields::{Fields, malformed, put_bytes, put_number};
use super::record::{Sections, Tag};
use crate::error::{Fault, Result};

const NAMES: Tag = *b"NAME";
const PALETTE: Tag = *b"BLOK";
const RUNS: Tag = *b"RUNS";

/// Gives values numbers in the order in which they first appear.
struct Numbering<T> {
    numbers: FxHashMap<T, usize>,
    values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }

    fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

/// Also adds the chunk's materials to `used`.
pub(crate) fn encode(chunk: &Chunk, materials: &Materials, used: &mut BTreeSet<Material>) -> Sections {
    let (mut blocks, mut runs) = (Numbering::new(), Vec::new());
    for (block, length) in chunk.runs() {
        put_number(&mut runs, blocks.number(block));
        put_number(&mut runs, length - 1);
    }
    let (mut parts, mut palette) = (Numbering::new(), Vec::new());
    for block in blocks.values {
        palette.extend(block.shape().id().to_le_bytes());
        put_number(&mut palette, parts.number(block.material()));
        put_number(&mut palette, parts.number(block.fill()));
    }
    let mut names = Vec::new();
    parts.values.iter().for_each(|&material| put_bytes(&mut names, materials.name(material).as_bytes()));
    used.extend(parts.values);
    Sections::default().with(NAMES, &names).with(PALETTE, &palette).with(RUNS, &runs)
}

/// A chunk's record, with every index in range and a block for every cell.
pub(crate) struct SavedChunk<'a> {
    pub names: Vec<&'a str>,
    /// Each block's shape, and the indices of its material's and its fill's names.
    palette: Vec<(Shape, usize, usize)>,
    /// Each run's index into the palette, and its length.
    runs: Vec<(usize, usize)>,
}

impl<'a> SavedChunk<'a> {
    /// The names of a record's materials, without reading its blocks.
    pub(crate) fn names_of(sections: &Sections) -> Result<Vec<String>> {
        let [names, ..] = sections.find([NAMES, PALETTE, RUNS])?;
        names.list(|fields| Ok(fields.text()?.to_owned()))
    }

    pub(crate) fn parse(sections: &'a Sections) -> Result<Self> {
        let index_below = |count: usize, fields: &mut Fields<'_>| -> Result<usize> {
            Ok(Some(fields.number()?).filter(|&index| index < count).ok_or_else(malformed)?)
        };
        let [names, palette, runs] = sections.find([NAMES, PALETTE, RUNS])?;
        let names = names.list(Fields::text)?;
        let palette = palette.list(|fields| {
            let shape = Shape::from_id(u16::from_le_bytes(fields.array()?)).map_err(|_| malformed())?;
            Ok((shape, index_below(names.len(), fields)?, index_below(names.len(), fields)?))
        })?;
        let mut cells_left = LocalPos::COUNT;
        let runs = runs.list(|fields| {
            let (block, length) = (index_below(palette.len(), fields)?, index_below(cells_left, fields)? + 1);
            cells_left -= length;
            Ok((block, length))
        })?;
        if cells_left == 0 { Ok(Self { names, palette, runs }) } else { Err(malformed().into()) }
    }

    pub(crate) fn to_chunk(&self, materials: &Materials) -> Result<Chunk> {
        let find = |name: &&str| materials.get(name).map_err(|_| Fault::UnlistedMaterial((*name).into()));
        let parts = self.names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let block =
            |&(shape, material, fill): &(_, usize, usize)| Block::filled(shape, parts[material], parts[fill]);
        let blocks: Vec<Block> = self.palette.iter().map(block).collect();
        let runs = Vec::from_iter(self.runs.iter().map(|&(block, length)| (blocks[block], length)));
        Ok(Chunk::from_runs(&runs).ok_or_else(malformed)?)
    }
}
