use std::collections::HashMap;
use std::ops::RangeInclusive;

use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, ColumnPos, Material, Materials, Region};
use tetravox_world::Generator;

/// Hills have nothing but stone below these chunks, and nothing but air above.
pub(crate) const HEIGHTS: RangeInclusive<i32> = -3..=4;

pub(crate) fn bound<G: Generator>(mut generator: G) -> (G, Materials) {
    let mut materials = tetravox_materials::builtin();
    generator.bind(&mut materials).unwrap();
    (generator, materials)
}

/// A square of generated columns.
pub(crate) struct Sample {
    pub materials: Materials,
    pub region: Region,
    pub chunks: HashMap<ChunkPos, Chunk>,
}

impl Sample {
    pub(crate) fn new(generator: impl Generator, first: ColumnPos, side: i32) -> Self {
        Self::between(generator, first, side, HEIGHTS)
    }

    /// Only the chunks at some heights.
    pub(crate) fn between(
        generator: impl Generator,
        first: ColumnPos,
        side: i32,
        heights: RangeInclusive<i32>,
    ) -> Self {
        let (generator, materials) = bound(generator);
        let last = ColumnPos::new(first.x + side - 1, first.z + side - 1);
        let region = first.chunk(*heights.start()).region().union(last.chunk(*heights.end()).region());
        let chunks =
            region.chunks().map(|position| (position, generator.generate(position).unwrap())).collect();
        Self { materials, region, chunks }
    }

    /// Has a fresh generator make the same chunks, shuffled among four threads.
    pub(crate) fn assert_made_again_in_any_order(&self, generator: impl Generator) {
        let ((fresh, _), expected) = (bound(generator), &self.chunks);
        let mut order: Vec<ChunkPos> = expected.keys().copied().collect();
        order.sort();
        fastrand::Rng::with_seed(1).shuffle(&mut order);
        std::thread::scope(|scope| {
            for share in order.chunks(order.len() / 4) {
                scope.spawn(|| {
                    share.iter().for_each(|at| assert!(fresh.generate(*at).unwrap() == expected[at], "{at}"))
                });
            }
        });
    }

    pub(crate) fn material(&self, name: &str) -> Material {
        self.materials.get(name).unwrap()
    }

    pub(crate) fn get(&self, cell: impl Into<CellPos>) -> Block {
        let cell = cell.into();
        self.chunks[&cell.chunk()].get(cell.local())
    }

    /// The blocks that pass a test and have all their neighbours in the sample.
    pub(crate) fn find(
        &self,
        wanted: impl Fn(Block) -> bool + Copy,
    ) -> impl Iterator<Item = (CellPos, Block)> {
        let inner =
            Region::new(self.region.min() + glam::IVec3::ONE, self.region.max() + glam::IVec3::NEG_ONE);
        let chunks = self.chunks.iter().filter(move |(_, chunk)| chunk.as_uniform().is_none_or(wanted));
        let blocks = chunks.flat_map(|(position, chunk)| position.region().cells().zip(chunk.blocks()));
        blocks.filter(move |&(cell, block)| wanted(block) && inner.contains(cell))
    }
}

pub(crate) fn holds(block: Block, material: Material) -> bool {
    block.material() == material || block.fill() == material
}
