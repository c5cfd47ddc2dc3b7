//! A chunk and its three kinds of storage: uniform, copy-on-write cells, and compressed.

use std::fmt;
use std::sync::Arc;

use glam::IVec3;
use tetravox_shape::Solid;

use crate::block::Paint;
use crate::bricks::{BRICK_SIZE, Bricks};
use crate::cells::{Cells, CellsBuilder};
use crate::internal::{Row, set_bits};
use crate::levels::Levels;
use crate::masks::{GlowMask, uniform_rows};
use crate::packing::{Packed, distinct_materials, distinct_props};
use crate::paints::Paints;
use crate::{Block, CHUNK_SIZE, LocalPos, Material, Materials, PlacedProp, Prop};

/// 32³ blocks: a 16-bit ID of a solid for each cell, with materials, fills and props beside them.
///
/// Clones share their cells until one of them changes, so a clone is a cheap snapshot that another
/// thread can read.
#[derive(Clone)]
pub struct Chunk(Storage);

#[derive(Clone)]
enum Storage {
    Uniform(Block),
    Mixed(Arc<Cells>),
    Packed(Arc<Packed>),
}

/// A chunk's storage, ready for reading cells.
enum Contents<'a> {
    Uniform(Block),
    Mixed(&'a Cells),
}

impl Chunk {
    /// A chunk with nothing in it.
    pub const AIR: Self = Self::uniform(Block::AIR);

    /// A chunk of one block.
    pub const fn uniform(block: Block) -> Self {
        Self(Storage::Uniform(block))
    }

    /// Asks for each cell's block in the order of [`LocalPos::all`].
    pub fn from_fn(mut block_at: impl FnMut(LocalPos) -> Block) -> Self {
        let (mut cells, mut run) = (CellsBuilder::new(), Block::AIR);
        for index in 0..LocalPos::COUNT {
            let block = block_at(LocalPos::from_index(index));
            if block != run {
                cells.fill_to(index, std::mem::replace(&mut run, block));
            }
        }
        if cells.len() == 0 {
            return Self::uniform(run);
        }
        cells.fill_to(LocalPos::COUNT, run);
        Self(Storage::Mixed(Arc::new(cells.finish())))
    }

    /// The chunk with these [runs](Self::runs), or `None` unless they cover its cells exactly.
    pub fn from_runs(runs: &[(Block, usize)]) -> Option<Self> {
        let total = runs.iter().fold(0, |total, &(_, length)| length.saturating_add(total));
        let &(first, _) = runs.first().filter(|_| total == LocalPos::COUNT)?;
        if runs.iter().all(|&(block, _)| block == first) {
            return Some(Self::uniform(first));
        }
        let mut cells = CellsBuilder::new();
        runs.iter().for_each(|&(block, length)| cells.fill_to(cells.len() + length, block));
        Some(Self(Storage::Mixed(Arc::new(cells.finish()))))
    }

    /// The run-length encoding of the chunk: each maximal run of one block with its length, in the order of
    /// [`LocalPos::all`].
    pub fn runs(&self) -> Vec<(Block, usize)> {
        let cells = match &self.0 {
            Storage::Uniform(block) => return vec![(*block, LocalPos::COUNT)],
            Storage::Mixed(cells) => cells,
            Storage::Packed(packed) => return packed.runs(),
        };
        let mut starts = [0; LocalPos::COUNT / 32];
        cells.shapes.mark_changes(&mut starts);
        cells.paints.mark_changes(&mut starts);
        cells.levels.mark_changes(&mut starts);
        let mut runs =
            Vec::with_capacity(1 + starts.iter().map(|row| row.count_ones() as usize).sum::<usize>());
        let mut start = LocalPos::default();
        for (row, mask) in (0..).zip(starts) {
            for next in set_bits(mask).map(|x| LocalPos::wrapping(IVec3::new(x, row / 32, row))) {
                runs.push((self.get(start), next.index() - start.index()));
                start = next;
            }
        }
        runs.push((self.get(start), LocalPos::COUNT - start.index()));
        runs
    }

    /// Whether it has cells in memory that no clone shares.
    pub(crate) fn owns_cells(&self) -> bool {
        matches!(&self.0, Storage::Mixed(cells) if Arc::strong_count(cells) == 1)
    }

    #[inline]
    fn contents(&self) -> Contents<'_> {
        #[cold]
        #[inline(never)]
        fn unpack(packed: &Packed) -> Contents<'_> {
            packed.unpacked.get_or_init(|| packed.unpack()).contents()
        }
        match &self.0 {
            Storage::Mixed(cells) => Contents::Mixed(cells),
            Storage::Uniform(block) => Contents::Uniform(*block),
            Storage::Packed(packed) => unpack(packed),
        }
    }

    #[inline]
    fn may_have_paint(&self, is_wanted: impl Fn(&Paint) -> bool) -> bool {
        match self.contents() {
            Contents::Uniform(block) => is_wanted(&block.paint()),
            Contents::Mixed(cells) => cells.paints.palette().is_none_or(|all| all.iter().any(is_wanted)),
        }
    }

    /// The block in a cell.
    #[inline(always)]
    pub fn get(&self, cell: LocalPos) -> Block {
        match self.contents() {
            Contents::Uniform(block) => block,
            Contents::Mixed(cells) => Block::from_parts(cells.shapes.get(cell), cells.paints.get(cell))
                .with_stored_level(cells.levels.get(cell)),
        }
    }

    /// Puts a block in a cell, and returns the one that was there.
    pub fn set(&mut self, cell: LocalPos, block: Block) -> Block {
        if self.is_packed() {
            *self = self.unpacked();
        }
        let old = self.get(cell);
        if old == block {
            return old;
        }
        if let Storage::Uniform(_) = self.0 {
            self.0 = Storage::Mixed(Arc::new(Cells {
                shapes: Bricks::uniform(old.solid()),
                paints: Paints::uniform(old.paint()),
                rows: *uniform_rows(old),
                glowing: GlowMask::uniform(old.glows()),
                levels: Levels::uniform(old),
            }));
        }
        if let Storage::Mixed(cells) = &mut self.0 {
            let cells = Arc::make_mut(cells);
            cells.shapes.set(cell, block.solid());
            if block.paint() != old.paint() {
                cells.paints.set(cell, block.paint());
            }
            cells.levels.set(cell, block);
            let (row, bit) = (cell.index() / 32, 1 << (cell.index() % 32));
            cells.rows[row].copy(Row::of(block), bit);
            cells.glowing.mark(row, bit, block.glows());
        }
        old
    }

    /// Every block, in the order of [`LocalPos::all`].
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = Block> {
        LocalPos::all().map(|cell| self.get(cell))
    }

    /// The cells that are not air, in the same order.
    pub fn occupied(&self) -> impl Iterator<Item = (LocalPos, Block)> {
        let rows = (0..).zip(self.rows());
        rows.flat_map(|(row, kinds)| set_bits(kinds.occupied()).map(move |x| IVec3::new(x, row / 32, row)))
            .map(LocalPos::wrapping)
            .map(|cell| (cell, self.get(cell)))
    }

    /// How many cells are not air.
    pub fn count(&self) -> usize {
        match &self.0 {
            Storage::Uniform(block) => usize::from(!block.is_air()) * LocalPos::COUNT,
            Storage::Mixed(cells) => cells.rows.iter().map(|row| row.occupied().count_ones() as usize).sum(),
            Storage::Packed(packed) => packed.count,
        }
    }

    /// Whether a list has every material of the chunk.
    pub fn is_made_of(&self, materials: &Materials) -> bool {
        self.materials_where(|material| materials.definition(material).is_none()).is_empty()
    }

    /// The block, when the chunk is stored as just one. A chunk that [`set`](Self::set) has made uniform
    /// is not.
    #[inline]
    pub fn as_uniform(&self) -> Option<Block> {
        match self.0 {
            Storage::Uniform(block) => Some(block),
            Storage::Mixed(_) | Storage::Packed(_) => None,
        }
    }

    /// The memory that the chunk takes, in bytes, including memory shared with its clones.
    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + match &self.0 {
                Storage::Uniform(_) => 0,
                Storage::Packed(packed) => packed.memory(),
                Storage::Mixed(cells) => {
                    let glowing = self.glowing().map_or(0, size_of_val);
                    size_of::<Cells>()
                        + cells.shapes.heap_bytes()
                        + cells.paints.heap_bytes()
                        + cells.levels.heap_bytes()
                        + glowing
                }
            }
    }
}

/// Engine-internal methods of [`Chunk`].
#[easy_ext::ext(ChunkExt)]
#[doc(hidden)]
pub impl Chunk {
    /// With more blocks than this, making a whole chunk is quicker than setting each.
    const FEW_BLOCKS: usize = LocalPos::COUNT / 8;

    /// A compressed copy. Reading a cell unpacks it again for as long as the chunk or a clone lives, so bulk work
    /// reads an [`unpacked`](Self::unpacked) copy instead.
    fn packed(&self) -> Self {
        let Storage::Mixed(_) = self.0 else { return self.clone() };
        match self.runs()[..] {
            [(block, _)] => Self::uniform(block),
            ref runs => Self(Storage::Packed(Arc::new(Packed::new(runs)))),
        }
    }

    /// A clone that is not [packed](Self::packed). This chunk stays as small as it is.
    fn unpacked(&self) -> Self {
        let Storage::Packed(packed) = &self.0 else { return self.clone() };
        packed.unpacked.get().cloned().unwrap_or_else(|| packed.unpack())
    }

    /// Whether it is [packed](Self::packed).
    fn is_packed(&self) -> bool {
        matches!(self.0, Storage::Packed(_))
    }

    /// The material in a cell, read a little faster than its whole block.
    #[inline]
    fn material(&self, cell: LocalPos) -> Material {
        self.material_and_fill(cell).0
    }

    /// As [`material`](Self::material), with the fill.
    #[inline]
    fn material_and_fill(&self, cell: LocalPos) -> (Material, Material) {
        let paint = match self.contents() {
            Contents::Uniform(block) => block.paint(),
            Contents::Mixed(cells) => cells.paints.get(cell),
        };
        (paint.material, paint.fill)
    }

    /// Those of the cells' materials and fills that pass a test, each once. It is quick when none does.
    fn materials_where(&self, is_wanted: impl Fn(Material) -> bool) -> Vec<Material> {
        let has_wanted = |paint: &Paint| is_wanted(paint.material) || is_wanted(paint.fill);
        let mut materials = match &self.0 {
            Storage::Packed(packed) => packed.materials.to_vec(),
            Storage::Uniform(block) if !has_wanted(&block.paint()) => Vec::new(),
            Storage::Mixed(cells)
                if cells.paints.palette().is_some_and(|all| !all.iter().any(has_wanted)) =>
            {
                Vec::new()
            }
            // A palette may list paints that no cell has any more.
            _ => distinct_materials(self.runs().into_iter().map(|(block, _)| block)),
        };
        materials.retain(|&material| is_wanted(material));
        materials
    }

    /// Whether a cell may hold a prop, a turned grain or a liquid's surface. It is quick, and may say so wrongly.
    #[inline]
    fn may_have_details(&self) -> bool {
        let has_levels = match self.contents() {
            Contents::Uniform(block) => block.level() != 0,
            Contents::Mixed(cells) => !cells.levels.is_empty(),
        };
        has_levels || self.may_have_paint(|paint| paint.detail != 0)
    }

    /// Whether a cell may hold a material that passes a test. It is quick, and may say so wrongly.
    #[inline]
    fn may_have_material(&self, is_wanted: impl Fn(Material) -> bool) -> bool {
        match &self.0 {
            Storage::Packed(packed) => packed.materials.iter().copied().any(is_wanted),
            _ => self.may_have_paint(|paint| is_wanted(paint.material) || is_wanted(paint.fill)),
        }
    }

    /// Whether another chunk is an unchanged clone of this one. Equal chunks need not be.
    fn is_clone_of(&self, other: &Chunk) -> bool {
        match (&self.0, &other.0) {
            (Storage::Uniform(a), Storage::Uniform(b)) => a == b,
            (Storage::Mixed(a), Storage::Mixed(b)) => Arc::ptr_eq(a, b),
            (Storage::Packed(a), Storage::Packed(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Whether a cell may hold a prop that passes a test. It is quick, and may say so wrongly.
    #[inline]
    fn may_have_prop(&self, is_wanted: impl Fn(PlacedProp) -> bool) -> bool {
        self.may_have_paint(|paint| paint.prop().is_some_and(&is_wanted))
    }

    /// The props in its cells, each once. It is quick when there are none.
    fn props(&self) -> Vec<Prop> {
        match &self.0 {
            Storage::Packed(packed) => packed.props.to_vec(),
            _ if !self.may_have_prop(|_| true) => Vec::new(),
            _ => distinct_props(self.runs().into_iter().map(|(block, _)| block)),
        }
    }

    /// The kinds of block in each row along x, indexed by `z + 32 y`.
    #[inline]
    fn rows(&self) -> &[Row; 1024] {
        match self.contents() {
            Contents::Uniform(block) => uniform_rows(block),
            Contents::Mixed(cells) => &cells.rows,
        }
    }

    /// Copies the palette indices of a horizontal layer: cells with the same material and fill get the same
    /// index. Returns `false` if the chunk has outgrown its palette.
    #[inline]
    fn read_palette_indices(&self, y: usize, rows: &mut [[u8; 32]; 32]) -> bool {
        match self.contents() {
            Contents::Uniform(_) => *rows = [[0; 32]; 32],
            Contents::Mixed(cells) => match &cells.paints {
                Paints::Indexed { indices, .. } => indices.read_layer(y, rows),
                Paints::Direct(_) => return false,
            },
        }
        true
    }

    /// Fast path: copies the shapes of a horizontal layer to the starts of 32 rows, if the palette shows that
    /// every block is air or an opaque shape in air. Returns whether it did.
    #[inline]
    fn read_opaque_shapes<const LENGTH: usize>(&self, y: usize, rows: &mut [[Solid; LENGTH]; 32]) -> bool {
        let Contents::Mixed(cells) = self.contents() else { return false };
        let is_plain =
            |paint: &Paint| paint.fill.is_air() && (paint.material.is_opaque() || paint.material.is_air());
        let all_are_plain = cells.paints.palette().is_some_and(|palette| palette.iter().all(is_plain));
        if all_are_plain {
            cells.shapes.read_layer(y, rows);
        }
        all_are_plain
    }

    /// The material of every block but air, when the chunk is stored with just one.
    fn only_material(&self) -> Option<Material> {
        match self.contents() {
            Contents::Uniform(block) => Some(block.material()),
            Contents::Mixed(cells) => cells.paints.only().map(|paint| paint.material),
        }
    }

    /// The cells that give light, as rows like [`rows`](Self::rows). `None` means that there are none.
    fn glowing(&self) -> Option<&[u32; 1024]> {
        match self.contents() {
            Contents::Uniform(block) => block.glows().then_some(&[u32::MAX; 1024]),
            Contents::Mixed(cells) => cells.glowing.0.as_deref(),
        }
    }

    /// The side of an aligned cube around a cell that holds only that cell's block: 1, 8 or 32.
    #[inline]
    fn uniform_side(&self, cell: LocalPos) -> i32 {
        match self.contents() {
            Contents::Uniform(_) => CHUNK_SIZE,
            Contents::Mixed(cells)
                if cells.shapes.is_uniform_around(cell)
                    && cells.paints.is_uniform_around(cell)
                    && cells.levels.is_uniform_around(cell) =>
            {
                BRICK_SIZE
            }
            Contents::Mixed(_) => 1,
        }
    }
}

impl Default for Chunk {
    fn default() -> Self {
        Self::AIR
    }
}

/// Chunks are equal when their blocks are, however they are stored.
impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Storage::Uniform(a), Storage::Uniform(b)) => a == b,
            (Storage::Mixed(a), Storage::Mixed(b)) if Arc::ptr_eq(a, b) => true,
            (Storage::Packed(a), Storage::Packed(b)) => a.has_same_blocks(b),
            (Storage::Packed(_), _) | (_, Storage::Packed(_)) => {
                self.count() == other.count() && self.runs() == other.runs()
            }
            _ => self.rows() == other.rows() && self.blocks().eq(other.blocks()),
        }
    }
}

impl Eq for Chunk {}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_uniform() {
            Some(block) => write!(f, "Chunk(all {block:?})"),
            None => write!(f, "Chunk({} blocks)", self.count()),
        }
    }
}
