//! Remapping materials in blocks, chunks and grids.

use rustc_hash::FxHashMap;

use crate::internal::ChunkExt;
use crate::{Block, Chunk, Grid, Material};

/// New handles for some materials. The others stay as they are.
#[derive(Clone, Debug, Default)]
pub struct Substitution(FxHashMap<Material, Material>);

impl Substitution {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The handle that takes a material's place.
    pub fn material(&self, material: Material) -> Material {
        self.0.get(&material).copied().unwrap_or(material)
    }

    /// The block in the new materials.
    pub fn block(&self, block: Block) -> Block {
        let [material, fill] = [block.material(), block.fill()].map(|part| self.material(part));
        Block::filled(block.shape(), material, fill)
    }

    /// The chunk in the new materials. It is packed if it was.
    pub fn chunk(&self, chunk: &Chunk) -> Chunk {
        if self.is_empty() || chunk.materials_where(|material| self.0.contains_key(&material)).is_empty() {
            return chunk.clone();
        }
        let runs =
            Vec::from_iter(chunk.runs().into_iter().map(|(block, length)| (self.block(block), length)));
        let changed = Chunk::from_runs(&runs).expect("the runs came from a chunk");
        if chunk.is_packed() { changed.packed() } else { changed }
    }

    /// The grid in the new materials.
    pub fn grid(&self, grid: &Grid) -> Grid {
        let chunks = grid.chunks().map(|(position, chunk)| (position, self.chunk(chunk)));
        Grid::from_parts(grid.region(), chunks)
    }
}

/// From pairs of an old handle and its new one.
impl FromIterator<(Material, Material)> for Substitution {
    fn from_iter<I: IntoIterator<Item = (Material, Material)>>(pairs: I) -> Self {
        Self(pairs.into_iter().filter(|(old, new)| old != new).collect())
    }
}
