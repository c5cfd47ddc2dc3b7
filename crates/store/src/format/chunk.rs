//! A chunk's record: a palette of blocks and a run-length encoding of its cells, with materials by name.

use std::collections::BTreeSet;

use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::internal::codec::{
    Fields, Malformed, NumberedBlock, Numbering, RunLayout, is_in_format_1, put_block, put_bytes, put_runs,
    read_runs,
};
use tetravox_chunk::{Chunk, Material, Materials, Prop};

use super::record::{Sections, Tag};
use crate::error::{Fault, Result};

const NAMES: Tag = *b"NAME";
const PALETTE: Tag = *b"BLOK";
const RUNS: Tag = *b"RUNS";
/// The names of the props. It is there, even if empty, whenever a block is one that release 1 cannot read.
const PROPS: Tag = *b"PROP";

/// What some chunks refer to by name.
#[derive(Default)]
pub(crate) struct Used {
    pub materials: BTreeSet<Material>,
    pub props: BTreeSet<Prop>,
}

/// Also adds the chunk's materials and props to `used`.
pub(crate) fn encode(chunk: &Chunk, materials: &Materials, used: &mut Used) -> Sections {
    let (mut parts, mut props) = (Numbering::default(), Numbering::default());
    let [mut names, mut palette, mut runs, mut prop_names] = <[Vec<u8>; 4]>::default();
    let blocks = put_runs(&mut runs, chunk, RunLayout::Save);
    for &block in &blocks {
        put_block(&mut palette, block, |material| parts.number(material), |prop| props.number(prop));
    }
    parts.values.iter().for_each(|&material| put_bytes(&mut names, materials.name(material).as_bytes()));
    props.values.iter().for_each(|&prop| put_bytes(&mut prop_names, materials.prop_name(prop).as_bytes()));
    used.materials.extend(parts.values);
    used.props.extend(props.values);
    let sections = Sections::default().with(NAMES, &names).with(PALETTE, &palette).with(RUNS, &runs);
    if blocks.into_iter().all(is_in_format_1) { sections } else { sections.with(PROPS, &prop_names) }
}

/// A chunk's record, with every index in range and a block for every cell.
pub(crate) struct SavedChunk<'a> {
    pub names: Vec<&'a str>,
    pub props: Vec<&'a str>,
    palette: Vec<NumberedBlock>,
    /// Each run's index into the palette, and its length.
    runs: Vec<(usize, usize)>,
}

impl<'a> SavedChunk<'a> {
    /// The names of a record's materials, without reading its blocks.
    pub(crate) fn names_of(sections: &Sections) -> Result<Vec<String>> {
        let [names, ..] = sections.find([NAMES, PALETTE, RUNS, PROPS])?;
        Ok(names.list(|fields| fields.text().map(str::to_owned))?)
    }

    pub(crate) fn parse(sections: &'a Sections) -> Result<Self> {
        let [names, palette, mut rest, props] = sections.find([NAMES, PALETTE, RUNS, PROPS])?;
        let (names, props) = (names.list(Fields::text)?, props.list(Fields::text)?);
        let palette = palette.list(|fields| NumberedBlock::read(fields, names.len(), props.len()))?;
        let runs = read_runs(&mut rest, palette.len(), RunLayout::Save)?;
        if rest.0.is_empty() { Ok(Self { names, props, palette, runs }) } else { Err(Malformed::Runs.into()) }
    }

    pub(crate) fn to_chunk(&self, materials: &Materials) -> Result<Chunk> {
        let find = |name: &&str| materials.get(name).map_err(|_| Fault::UnlistedMaterial((*name).into()));
        let parts = self.names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let find = |name: &&str| materials.find_prop(name).ok_or_else(|| Fault::UnlistedProp((*name).into()));
        let props = self.props.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let blocks = Vec::from_iter(self.palette.iter().map(|block| block.resolve(&parts, &props)));
        let runs = Vec::from_iter(self.runs.iter().map(|&(block, length)| (blocks[block], length)));
        Ok(Chunk::from_runs(&runs).ok_or(Malformed::Runs)?)
    }
}
