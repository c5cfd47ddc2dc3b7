//! Palette compression and run-length encoding of a chunk's blocks.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use tetravox_shape::Shape;

use super::fields::{Input, Malformed, put_number};
use crate::{Block, Chunk, LocalPos, Material};

/// An interner: numbers distinct values in the order in which they first appear.
#[derive(Debug, Default)]
pub struct Numbering<T> {
    numbers: FxHashMap<T, usize>,
    /// In the order of their numbers.
    pub values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    /// A value's number.
    #[inline]
    pub fn number(&mut self, value: T) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

/// Appends a shape's ID, and the numbers of the material and the fill.
pub fn put_block(bytes: &mut Vec<u8>, block: Block, mut number: impl FnMut(Material) -> usize) {
    bytes.extend(block.shape().id().to_le_bytes());
    put_number(bytes, number(block.material()));
    put_number(bytes, number(block.fill()));
}

/// A block that has been read, with its materials still as numbers.
#[derive(Clone, Copy, Debug)]
pub struct NumberedBlock {
    shape: Shape,
    material: usize,
    fill: usize,
}

impl NumberedBlock {
    /// Reads what [`put_block`] wrote, given the length of the material list.
    pub fn read<I: Input>(input: &mut I, materials: usize) -> Result<Self, I::Error> {
        let id = u16::from_le_bytes(input.array()?);
        let shape = Shape::from_id(id).map_err(|_| Malformed::Shape(id))?;
        let (material, fill) = (input.number()?, input.number()?);
        match material.max(fill) {
            highest if highest >= materials => Err(Malformed::Material(highest).into()),
            _ => Ok(Self { shape, material, fill }),
        }
    }

    /// The block, given the handles of that list.
    pub fn resolve(self, materials: &[Material]) -> Block {
        Block::filled(self.shape, materials[self.material], materials[self.fill])
    }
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
