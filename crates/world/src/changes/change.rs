//! One transaction's effect on a world.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::Substitution;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos, Material, MaterialDef, Prop, Region};

use super::chunk_change::{ChunkChange, spans_of};
use super::stamps::{Author, Revision};

/// What was done to a world in one step: to its blocks, its data, its materials or its props.
///
/// A committed [`Edit`](crate::Edit) gives one, and the [feed](crate::World::subscribe_changes) has them all.
/// It can be [applied](crate::World::apply) again, and its [reverse](Self::reversed) undoes it.
/// For another world, [encode](crate::World::encode_change) it.
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// In the order of their positions.
    pub(crate) chunks: Vec<ChunkChange>,
    pub(crate) data: Vec<(String, Option<Vec<u8>>)>,
    pub(crate) definitions: Vec<MaterialDef>,
    /// Each prop's name, and its definition as a message.
    pub(crate) props: Vec<(String, Vec<u8>)>,
    pub(crate) author: Author,
    pub(crate) revision: Revision,
}

/// One cell of a [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CellChange {
    /// Where it is.
    pub cell: CellPos,
    /// The block before the change.
    pub before: Block,
    /// The block after the change.
    pub after: Block,
}

impl CellChange {
    /// The change of a cell from one block to another.
    pub fn new(cell: impl Into<CellPos>, before: impl Into<Block>, after: impl Into<Block>) -> Self {
        Self { cell: cell.into(), before: before.into(), after: after.into() }
    }
}

/// What [applying](crate::World::apply_with) a change does at a cell that no longer holds the change's old block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OnConflict {
    /// It gets the new block all the same.
    Overwrite,
    /// It stays as it is, so an undo leaves another player's later work alone.
    Skip,
    /// The whole change is refused.
    Refuse,
}

impl Change {
    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.data.is_empty() && self.definitions.is_empty() && self.props.is_empty()
    }

    /// A region that holds every changed cell.
    pub fn region(&self) -> Option<Region> {
        self.chunks.iter().map(|change| change.region).reduce(Region::union)
    }

    /// The chunks that have a changed cell.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.chunks.iter().map(|change| change.position)
    }

    /// Exactly the cells whose blocks changed, a chunk at a time.
    pub fn cells(&self) -> impl Iterator<Item = CellChange> {
        self.chunks.iter().flat_map(|change| {
            change.cells().map(|(cell, [before, after])| CellChange {
                cell: change.position.cell(cell),
                before,
                after,
            })
        })
    }

    /// The number of changed cells. It is far quicker than counting the [`cells`](Self::cells).
    pub fn cell_count(&self) -> usize {
        self.chunks.iter().flat_map(ChunkChange::spans).map(|span| usize::from(span.length)).sum()
    }

    /// The keys of the [data](crate::World::data) that changed, each with its new value, or `None` if it was removed.
    pub fn data(&self) -> impl Iterator<Item = (&str, Option<&[u8]>)> {
        self.data.iter().map(|(key, value)| (key.as_str(), value.as_deref()))
    }

    /// The named materials that were added or defined anew.
    pub fn definitions(&self) -> &[MaterialDef] {
        &self.definitions
    }

    /// The names of the props that were [added or defined anew](crate::World::add_prop).
    pub fn defined_props(&self) -> impl Iterator<Item = &str> {
        self.props.iter().map(|(name, _)| name.as_str())
    }

    /// Who made it.
    pub fn author(&self) -> Author {
        self.author
    }

    /// The world's revision just after this change.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The same change, which also stores a value under a key, or removes the key.
    #[must_use]
    pub fn with_data(mut self, key: impl Into<String>, value: Option<Vec<u8>>) -> Self {
        self.data.push((key.into(), value));
        self
    }

    /// The change that takes the blocks back to what they were. Data and definitions are never taken back.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.chunks.iter_mut().for_each(ChunkChange::reverse);
        Self { data: Vec::new(), definitions: Vec::new(), props: Vec::new(), ..self }
    }

    /// This change together with the blocks of a later one. A cell that is in both goes from its first old block to
    /// its last new one.
    #[must_use]
    pub fn followed_by(mut self, next: &Self) -> Self {
        for part in &next.chunks {
            match self.place_of(part.position) {
                Err(place) => self.chunks.insert(place, part.clone()),
                Ok(place) => {
                    let merged = self.chunks.remove(place).followed_by(part);
                    merged.into_iter().for_each(|merged| self.chunks.insert(place, merged));
                }
            }
        }
        self
    }

    /// The most memory that keeping this change can cost, in bytes.
    pub fn memory(&self) -> usize {
        let data = self.data().map(|(key, value)| key.len() + value.map_or(0, <[u8]>::len));
        self.chunks.iter().map(ChunkChange::memory).chain(data).sum()
    }

    /// Its part in one chunk, if it has one.
    fn part_in(&self, position: ChunkPos) -> Option<&ChunkChange> {
        self.place_of(position).ok().map(|place| &self.chunks[place])
    }

    /// The index of a chunk's part, or else the index at which to insert one.
    fn place_of(&self, position: ChunkPos) -> Result<usize, usize> {
        self.chunks.binary_search_by_key(&position, |part| part.position)
    }

    /// The materials of the new blocks, and of the old ones too if `with_old`. `of_chunk` may leave some out.
    pub(crate) fn materials(
        &self,
        with_old: bool,
        of_chunk: impl Fn(&Chunk) -> Vec<Material>,
    ) -> Vec<Material> {
        let mut materials = FxHashSet::default();
        for side in usize::from(!with_old)..2 {
            self.chunks.iter().for_each(|change| change.add_materials(side, &of_chunk, &mut materials));
        }
        Vec::from_iter(materials)
    }

    /// The props of the old blocks and the new.
    pub(crate) fn used_props(&self) -> FxHashSet<Prop> {
        self.chunks.iter().flat_map(ChunkChange::props).collect()
    }

    pub(crate) fn substituted(&self, substitution: &Substitution) -> Self {
        let chunks = self.chunks.iter().map(|change| change.substituted(substitution)).collect();
        Self {
            chunks,
            data: self.data.clone(),
            definitions: self.definitions.clone(),
            props: self.props.clone(),
            ..*self
        }
    }
}

/// Engine-internal methods of [`Change`].
#[easy_ext::ext(ChangeExt)]
#[doc(hidden)]
pub impl Change
where
    Self: Sized,
{
    /// The change from one chunk to another in the same place.
    fn between(position: ChunkPos, before: &Chunk, after: &Chunk) -> Self {
        let chunks = Vec::from_iter(ChunkChange::between(position, position.region(), before, after));
        Self { chunks, ..Self::default() }
    }

    /// The region that holds its changed cells in each chunk.
    fn regions(&self) -> impl Iterator<Item = Region> {
        self.chunks.iter().map(|part| part.region)
    }

    /// Only its blocks in one chunk, with its author.
    fn in_chunk(&self, position: ChunkPos) -> Option<Self> {
        Some(Self { chunks: vec![self.part_in(position)?.clone()], author: self.author, ..Self::default() })
    }

    /// Only its blocks, with its author.
    fn only_blocks(&self) -> Self {
        Self { chunks: self.chunks.clone(), author: self.author, ..Self::default() }
    }

    /// A chunk with this change's new blocks, whatever its cells held.
    fn written_over(&self, position: ChunkPos, chunk: Chunk) -> Chunk {
        match self.part_in(position) {
            Some(part) => part.overwrite(&chunk),
            None => chunk,
        }
    }

    /// The [indices](LocalPos::index) of the changed cells in a chunk.
    fn ranges_in(&self, position: ChunkPos) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.part_in(position).into_iter().flat_map(ChunkChange::ranges)
    }
}

/// A cell that comes more than once goes from its first old block to its last new one.
impl FromIterator<CellChange> for Change {
    fn from_iter<I: IntoIterator<Item = CellChange>>(cells: I) -> Self {
        let mut chunks = BTreeMap::<ChunkPos, BTreeMap<usize, (LocalPos, [Block; 2])>>::new();
        for CellChange { cell, before, after } in cells {
            let in_chunk = chunks.entry(cell.chunk()).or_default();
            in_chunk.entry(cell.local().index()).or_insert((cell.local(), [before; 2])).1[1] = after;
        }
        let chunks = chunks
            .into_iter()
            .filter_map(|(position, cells)| ChunkChange::from_spans(position, spans_of(cells.into_values())));
        Self { chunks: chunks.collect(), ..Self::default() }
    }
}
