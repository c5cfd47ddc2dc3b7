//! The other meshers, each with the chunk in the form that it likes best.

use std::collections::BTreeSet;

use binary_greedy_meshing as binary;
use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{GreedyQuadsBuffer, MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility};
use glam::IVec3;
use tetravox_chunk::Neighbourhood;
use tetravox_chunk::internal::ChunkExt;

type Padded = ConstShape3u32<34, 34, 34>;

#[derive(Clone, Copy)]
struct Cube(u16);

impl Voxel for Cube {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Cube {
    type MergeValue = u16;

    fn merge_value(&self) -> u16 {
        self.0
    }
}

/// A chunk with one cell of its neighbours around it.
pub(crate) struct Dense {
    /// z runs fastest, then x, then y.
    ids: Vec<u16>,
    cubes: Vec<Cube>,
    /// The IDs in it that are not opaque.
    clear: BTreeSet<u16>,
    opaque: Box<[u64]>,
    transparent: Box<[u64]>,
}

impl Dense {
    pub(crate) fn new(chunks: &Neighbourhood) -> Self {
        let id = |cell: IVec3| chunks.block(cell - 1).material().index() as u16;
        let ids = Vec::from_iter(
            (0..Padded::SIZE as i32).map(|at| id(IVec3::new(at / 34 % 34, at / (34 * 34), at % 34))),
        );
        let cubes = (0..Padded::SIZE)
            .map(|at| Cube(id(Padded::delinearize(at).map(|along| along as i32).into())))
            .collect();
        let clear = chunks.center().materials_where(|material| !material.is_air() && !material.is_opaque());
        let clear = BTreeSet::from_iter(clear.iter().map(|material| material.index() as u16));
        Self {
            opaque: binary::compute_opaque_mask::<32>(&ids, &clear),
            transparent: binary::compute_transparent_mask::<32>(&ids, &clear),
            clear,
            ids,
            cubes,
        }
    }
}

/// Each method returns the number of quads.
pub(crate) struct Peers {
    binary: binary::Mesher<32>,
    block_mesh: GreedyQuadsBuffer,
}

impl Peers {
    pub(crate) fn new() -> Self {
        Self { binary: binary::Mesher::new(), block_mesh: GreedyQuadsBuffer::new(Padded::USIZE) }
    }

    pub(crate) fn binary_building_its_mask(&mut self, chunk: &Dense) -> usize {
        let opaque = binary::compute_opaque_mask::<32>(&chunk.ids, &chunk.clear);
        if chunk.clear.is_empty() {
            return self.binary_with(chunk, &opaque, &chunk.transparent);
        }
        self.binary_with(chunk, &opaque, &binary::compute_transparent_mask::<32>(&chunk.ids, &chunk.clear))
    }

    pub(crate) fn binary_given_its_masks(&mut self, chunk: &Dense) -> usize {
        self.binary_with(chunk, &chunk.opaque, &chunk.transparent)
    }

    fn binary_with(&mut self, chunk: &Dense, opaque: &[u64], transparent: &[u64]) -> usize {
        self.binary.clear();
        self.binary.fast_mesh(&chunk.ids, opaque, transparent);
        self.binary.quads.iter().map(Vec::len).sum()
    }

    pub(crate) fn block_mesh(&mut self, chunk: &Dense) -> usize {
        block_mesh::greedy_quads(
            &chunk.cubes,
            &Padded {},
            [0; 3],
            [33; 3],
            &RIGHT_HANDED_Y_UP_CONFIG.faces,
            &mut self.block_mesh,
        );
        self.block_mesh.quads.num_quads()
    }
}
