//! The other meshers, each with the chunk in the form that it likes best.

use std::collections::BTreeSet;

use binary_greedy_meshing as binary;
use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{GreedyQuadsBuffer, MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility};
use glam::IVec3;
use tetravox_chunk::Neighbourhood;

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
    opaque: Box<[u64]>,
    transparent: Vec<u64>,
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
        Self {
            opaque: binary::compute_opaque_mask::<32>(&ids, &BTreeSet::new()),
            transparent: vec![0; 34 * 34],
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
        self.binary_with(chunk, &binary::compute_opaque_mask::<32>(&chunk.ids, &BTreeSet::new()))
    }

    pub(crate) fn binary_given_its_masks(&mut self, chunk: &Dense) -> usize {
        self.binary_with(chunk, &chunk.opaque)
    }

    fn binary_with(&mut self, chunk: &Dense, opaque: &[u64]) -> usize {
        self.binary.clear();
        self.binary.fast_mesh(&chunk.ids, opaque, &chunk.transparent);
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
