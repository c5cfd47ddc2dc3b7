//! Remapping materials and props in blocks, chunks and grids.

use rustc_hash::FxHashMap;

use crate::internal::ChunkExt;
use crate::{Block, Chunk, Grid, Material, Prop};

/// New handles for some materials and props. The others stay as they are.
#[derive(Clone, Debug, Default)]
pub struct Substitution {
    materials: FxHashMap<Material, Material>,
    props: FxHashMap<Prop, Prop>,
}

impl Substitution {
    /// With pairs of an old prop and its new one too.
    #[must_use]
    pub fn with_props(self, pairs: impl IntoIterator<Item = (Prop, Prop)>) -> Self {
        Self { props: pairs.into_iter().filter(|(old, new)| old != new).collect(), ..self }
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.materials.is_empty() && self.props.is_empty()
    }

    /// The handle that takes a material's place.
    pub fn material(&self, material: Material) -> Material {
        self.materials.get(&material).copied().unwrap_or(material)
    }

    /// The block in the new handles.
    pub fn block(&self, block: Block) -> Block {
        let [material, fill] = [block.material(), block.fill()].map(|part| self.material(part));
        match block.prop().and_then(|placed| Some(placed.with_prop(*self.props.get(&placed.prop())?))) {
            Some(placed) => Block::from_prop(placed, material, fill).with_level(block.level()),
            None => block.with_materials(material, fill),
        }
    }

    /// The chunk in the new handles. It is packed if it was.
    pub fn chunk(&self, chunk: &Chunk) -> Chunk {
        let has_material =
            || !chunk.materials_where(|material| self.materials.contains_key(&material)).is_empty();
        let has_prop =
            || !self.props.is_empty() && chunk.props().iter().any(|prop| self.props.contains_key(prop));
        if self.is_empty() || !has_material() && !has_prop() {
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
        Self { materials: pairs.into_iter().filter(|(old, new)| old != new).collect(), ..Self::default() }
    }
}
