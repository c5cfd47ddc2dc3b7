//! Palette compression and run-length encoding of a chunk's blocks.

use glam::UVec3;
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Face, Section, Shape, Solid, Symmetry};

use super::fields::{Input, Malformed, put_number};
use crate::numbering::Numbering;
use crate::{Block, Chunk, LocalPos, Material, PlacedProp, Prop};

// These spell no solid. In the place of an ID, they say that more follows.
const PROP_MARK: u16 = 0xffff;
const GRAIN_MARK: u16 = 0xfffe;
const REVEAL_MARK: u16 = 0xffdf;
const LEVEL_MARK: u16 = 0xffde;

/// Whether the first formats can hold a block: it has a shape of the table, no prop, reveal or level, and an upright grain.
pub fn is_in_format_1(block: Block) -> bool {
    block.solid().shape().is_some() && block.paint().detail == 0 && block.level() == 0
}

/// Appends a solid's ID or a prop, and the numbers of the material and the fill.
pub fn put_block(
    bytes: &mut Vec<u8>,
    block: Block,
    mut number: impl FnMut(Material) -> usize,
    prop_number: impl FnOnce(Prop) -> usize,
) {
    if block.level() != 0 {
        bytes.extend([LEVEL_MARK, block.level()].map(u16::to_le_bytes).as_flattened());
    }
    if let Some(prism) = block.reveal_prism() {
        bytes.extend([REVEAL_MARK, prism.id()].map(u16::to_le_bytes).as_flattened());
    }
    if block.grain() != Axis::Y {
        bytes.extend(GRAIN_MARK.to_le_bytes());
        bytes.push(block.grain() as u8);
    }
    if let Some(placed) = block.prop() {
        bytes.extend(PROP_MARK.to_le_bytes());
        put_number(bytes, prop_number(placed.prop()));
        bytes.extend([placed.symmetry().index(), placed.state() as u8]);
        bytes.extend(placed.part().to_array().map(|along| along as u8));
    } else {
        bytes.extend(block.solid().id().to_le_bytes());
    }
    put_number(bytes, number(block.material()));
    put_number(bytes, number(block.fill()));
}

/// A block that has been read, with its materials and its prop still as numbers.
#[derive(Clone, Copy, Debug)]
pub struct NumberedBlock {
    solid: Solid,
    grain: Axis,
    reveal: Section,
    level: u16,
    prop: Option<(usize, PlacedProp)>,
    material: usize,
    fill: usize,
}

impl NumberedBlock {
    /// Reads what [`put_block`] wrote, given the lengths of the lists of materials and props.
    pub fn read<I: Input>(input: &mut I, materials: usize, props: usize) -> Result<Self, I::Error> {
        let (mut id, mut grain) = (u16::from_le_bytes(input.array()?), Axis::Y);
        let (mut reveal, mut level) = (Section::EMPTY, 0);
        if id == LEVEL_MARK {
            (level, id) = (u16::from_le_bytes(input.array()?), u16::from_le_bytes(input.array()?));
        }
        if id == REVEAL_MARK {
            let prism =
                Shape::from_id(u16::from_le_bytes(input.array()?)).map_err(|_| Malformed::Value("reveal"))?;
            (reveal, id) = (prism.section(Face::PosY), u16::from_le_bytes(input.array()?));
        }
        if id == GRAIN_MARK {
            let [axis] = input.array()?;
            grain = *Axis::ALL.get(usize::from(axis)).ok_or(Malformed::Value("grain"))?;
            id = u16::from_le_bytes(input.array()?);
        }
        let prop = if id == PROP_MARK { Some(read_prop(input, props)?) } else { None };
        let solid = if id == PROP_MARK {
            Solid::AIR
        } else {
            Solid::from_id(id).map_err(|_| Malformed::Shape(id))?
        };
        let (material, fill) = (input.number()?, input.number()?);
        match material.max(fill) {
            highest if highest >= materials => Err(Malformed::Material(highest).into()),
            _ => Ok(Self { solid, grain, reveal, level, prop, material, fill }),
        }
    }

    /// The block, given the handles of those lists.
    pub fn resolve(self, materials: &[Material], props: &[Prop]) -> Block {
        let (material, fill) = (materials[self.material], materials[self.fill]);
        match self.prop {
            Some((number, placed)) => Block::from_prop(placed.with_prop(props[number]), material, fill),
            None => {
                Block::from_solid(self.solid, material, fill).with_grain(self.grain).with_reveal(self.reveal)
            }
        }
        .with_level(self.level)
    }
}

/// A prop's number, and how it is placed.
fn read_prop<I: Input>(input: &mut I, props: usize) -> Result<(usize, PlacedProp), I::Error> {
    let (number, [symmetry, state, part @ ..]) = (input.number()?, input.array::<5>()?);
    let part = UVec3::from(part.map(u32::from));
    let is_possible = number < props && state < 16 && part.max_element() < 4;
    let symmetry = Symmetry::from_index(symmetry).filter(|_| is_possible).ok_or(Malformed::Value("prop"))?;
    Ok((number, PlacedProp::new(Prop::RIDGE).transformed(symmetry).in_state(state.into()).at_part(part)))
}

/// The order of a run's two numbers. Released formats use both, so neither may change.
#[derive(Clone, Copy, Debug)]
pub enum RunLayout {
    /// The index into the palette, then the length less 1.
    Save,
    /// The length, then the index.
    Blueprint,
}

/// Appends a chunk's runs, and returns the palette that they index.
pub fn put_runs(bytes: &mut Vec<u8>, chunk: &Chunk, layout: RunLayout) -> Vec<Block> {
    let mut palette = Numbering::default();
    for (block, length) in chunk.runs() {
        let [first, second] = match layout {
            RunLayout::Save => [palette.number(block), length - 1],
            RunLayout::Blueprint => [length, palette.number(block)],
        };
        put_number(bytes, first);
        put_number(bytes, second);
    }
    palette.values
}

/// Reads runs until they cover a chunk. Each is an index below `palette`, and a length.
pub fn read_runs<I: Input>(
    input: &mut I,
    palette: usize,
    layout: RunLayout,
) -> Result<Vec<(usize, usize)>, I::Error> {
    let (mut runs, mut cells_left) = (Vec::new(), LocalPos::COUNT);
    while cells_left > 0 {
        let (first, second) = (input.number()?, input.number()?);
        let (index, length) = match layout {
            RunLayout::Save => (first, second.saturating_add(1)),
            RunLayout::Blueprint => (second, first),
        };
        if index >= palette || !(1..=cells_left).contains(&length) {
            return Err(Malformed::Runs.into());
        }
        cells_left -= length;
        runs.push((index, length));
    }
    Ok(runs)
}
