//! Compressed chunks, so that work on tens of thousands of them fits in memory.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use tetravox_shape::Solid;

use crate::block::Paint;
use crate::internal::ChunkExt;
use crate::numbering::Numbering;
use crate::{Block, Chunk, Material, Prop};

/// A solid's ID, a level and a paint, in four words.
const BLOCK_BYTES: usize = 16;
const FASTEST_LEVEL: u8 = 1;

/// A chunk, run-length encoded and then deflated. Its materials and count can be read without unpacking it.
pub(crate) struct Packed {
    /// The distinct blocks, then each run's index into them, then each run's length less 1.
    deflated: Box<[u8]>,
    distinct_blocks: usize,
    pub materials: Box<[Material]>,
    pub props: Box<[Prop]>,
    /// How many cells are not air.
    pub count: usize,
    /// Made when a cell is first read.
    pub unpacked: OnceLock<Chunk>,
}

impl Packed {
    pub(crate) fn new(runs: &[(Block, usize)]) -> Self {
        let mut numbering = Numbering::<Block>::default();
        let indices = Vec::from_iter(
            runs.iter().flat_map(|&(block, _)| (numbering.number(block) as u16).to_le_bytes()),
        );
        let palette = numbering.values;
        let words = |block: Block| {
            let Paint { material, fill, detail } = block.paint();
            let form = u32::from(block.solid().id()) | u32::from(block.level()) << 16;
            [form, material.bits(), fill.bits(), detail]
        };
        let mut bytes = Vec::from_iter(palette.iter().copied().flat_map(words).flat_map(u32::to_le_bytes));
        bytes.extend(indices);
        bytes.extend(runs.iter().flat_map(|&(_, length)| (length as u16 - 1).to_le_bytes()));
        Self {
            deflated: compress_to_vec(&bytes, FASTEST_LEVEL).as_slice().into(),
            distinct_blocks: palette.len(),
            props: distinct_props(palette.iter().copied()).as_slice().into(),
            materials: distinct_materials(palette.iter().copied()).as_slice().into(),
            count: runs.iter().filter(|(block, _)| !block.is_air()).map(|(_, length)| length).sum(),
            unpacked: OnceLock::new(),
        }
    }

    pub(crate) fn runs(&self) -> Vec<(Block, usize)> {
        let bytes = decompress_to_vec(&self.deflated).expect("`new` deflated these bytes");
        let (blocks, runs) = bytes.split_at(self.distinct_blocks * BLOCK_BYTES);
        let block = |bytes: &[u8; BLOCK_BYTES]| {
            let [id, material, fill, detail] =
                [0, 1, 2, 3].map(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
            let [material, fill] = [material, fill].map(Material::from_bits);
            Block::from_parts(Solid::from_canonical(id as u16), Paint { material, fill, detail })
                .with_stored_level((id >> 16) as u16)
        };
        let blocks = Vec::from_iter(blocks.as_chunks().0.iter().map(block));
        let numbers = runs.as_chunks().0.iter().map(|&pair| usize::from(u16::from_le_bytes(pair)));
        let lengths = numbers.clone().skip(numbers.len() / 2);
        numbers.zip(lengths).map(|(index, length)| (blocks[index], length + 1)).collect()
    }

    pub(crate) fn unpack(&self) -> Chunk {
        Chunk::from_runs(&self.runs()).expect("the runs came from a chunk")
    }

    /// Equal blocks always pack to equal bytes.
    pub(crate) fn has_same_blocks(&self, other: &Self) -> bool {
        self.distinct_blocks == other.distinct_blocks && self.deflated == other.deflated
    }

    pub(crate) fn memory(&self) -> usize {
        let unpacked = self.unpacked.get().map_or(0, Chunk::memory);
        size_of::<Self>()
            + self.deflated.len()
            + size_of_val(&*self.materials)
            + size_of_val(&*self.props)
            + unpacked
    }
}

/// The materials and fills of some blocks, each once and in order.
pub(crate) fn distinct_materials(blocks: impl Iterator<Item = Block>) -> Vec<Material> {
    let mut materials = Vec::from_iter(blocks.flat_map(|block| [block.material(), block.fill()]));
    materials.sort_unstable();
    materials.dedup();
    materials
}

/// The props of some blocks, each once and in order.
pub(crate) fn distinct_props(blocks: impl Iterator<Item = Block>) -> Vec<Prop> {
    BTreeSet::from_iter(blocks.filter_map(|block| Some(block.prop()?.prop()))).into_iter().collect()
}

/// Bounds the memory of one job's chunks: the first stay as they are, and the rest are
/// [packed](Chunk::packed). So a job of usual size pays nothing.
#[derive(Debug, Default)]
pub struct Packer {
    bytes_seen: AtomicUsize,
}

impl Packer {
    const UNPACKED_BYTES: usize = 32 << 20;

    /// The chunk in the form in which the job should keep it.
    pub fn store(&self, chunk: Chunk) -> Chunk {
        // Packing cells that another chunk shares would free nothing.
        let is_over_budget = chunk.owns_cells()
            && self.bytes_seen.fetch_add(chunk.memory(), Ordering::Relaxed) > Self::UNPACKED_BYTES;
        if is_over_budget { chunk.packed() } else { chunk }
    }
}
