//! A chunk's record: a palette of blocks and a run-length encoding of its cells, with materials by name.

use std::collections::BTreeSet;

use tetravox_chunk::internal::codec::{
    Fields, Malformed, NumberedBlock, Numbering, RunLayout, put_block, put_bytes, put_runs, read_runs,
};
use tetravox_chunk::{Chunk, Material, Materials};

use super::record::{Sections, Tag};
use crate::error::{Fault, Result};

const NAMES: Tag = *b"NAME";
const PALETTE: Tag = *b"BLOK";
const RUNS: Tag = *b"RUNS";

/// Also adds the chunk's materials to `used`.
pub(crate) fn encode(chunk: &Chunk, materials: &Materials, used: &mut BTreeSet<Material>) -> Sections {
    let (mut parts, [mut names, mut palette, mut runs]) = (Numbering::default(), <[Vec<u8>; 3]>::default());
    for block in put_runs(&mut runs, chunk, RunLayout::Save) {
        put_block(&mut palette, block, |material| parts.number(material));
    }
    parts.values.iter().for_each(|&material| put_bytes(&mut names, materials.name(material).as_bytes()));
    used.extend(parts.values);
    Sections::default().with(NAMES, &names).with(PALETTE, &palette).with(RUNS, &runs)
}

/// A chunk's record, with every index in range and a block for every cell.
pub(crate) struct SavedChunk<'a> {
    pub names: Vec<&'a str>,
    palette: Vec<NumberedBlock>,
    /// Each run's index into the palette, and its length.
    runs: Vec<(usize, usize)>,
}

impl<'a> SavedChunk<'a> {
    /// The names of a record's materials, without reading its blocks.
    pub(crate) fn names_of(sections: &Sections) -> Result<Vec<String>> {
        let [names, ..] = sections.find([NAMES, PALETTE, RUNS])?;
        Ok(names.list(|fields| fields.text().map(str::to_owned))?)
    }

    pub(crate) fn parse(sections: &'a Sections) -> Result<Self> {
        let [names, palette, mut rest] = sections.find([NAMES, PALETTE, RUNS])?;
        let names = names.list(Fields::text)?;
        let palette = palette.list(|fields| NumberedBlock::read(fields, names.len()))?;
        let runs = read_runs(&mut rest, palette.len(), RunLayout::Save)?;
        if rest.0.is_empty() { Ok(Self { names, palette, runs }) } else { Err(Malformed::Runs.into()) }
    }

    pub(crate) fn to_chunk(&self, materials: &Materials) -> Result<Chunk> {
        let find = |name: &&str| materials.get(name).map_err(|_| Fault::UnlistedMaterial((*name).into()));
        let parts = self.names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let blocks = Vec::from_iter(self.palette.iter().map(|block| block.resolve(&parts)));
        let runs = Vec::from_iter(self.runs.iter().map(|&(block, length)| (blocks[block], length)));
        Ok(Chunk::from_runs(&runs).ok_or(Malformed::Runs)?)
    }
}
