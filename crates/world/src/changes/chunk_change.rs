//! A change's share of one chunk.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, Substitution};
use tetravox_chunk::{Block, Chunk, ChunkPos, LocalPos, Material, Prop, Region};

#[derive(Clone, Debug)]
pub(crate) struct ChunkChange {
    pub position: ChunkPos,
    /// Holds every cell that differs.
    pub region: Region,
    blocks: Blocks,
}

/// Each pair is what was there before, and what came after.
#[derive(Clone, Debug)]
enum Blocks {
    /// A cell that is the same in both is no part of the change.
    Chunks([Chunk; 2]),
    /// In order, and apart.
    Spans(Box<[Span]>),
}

/// Cells that follow one another in the order of [`LocalPos::all`], and have changed alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: u16,
    pub length: u16,
    pub blocks: [Block; 2],
}

/// Up to this many cells take less memory as spans than two chunks do, so a history holds more of them.
/// Packed chunks are smaller still.
const FEW_CELLS: usize = 512;

fn cell_at(index: u16) -> LocalPos {
    LocalPos::from_index(index.into())
}

impl Span {
    fn cells(self) -> impl Iterator<Item = (LocalPos, [Block; 2])> {
        (self.start..self.start + self.length).map(move |index| (cell_at(index), self.blocks))
    }

    /// A span that leaves its row or its layer takes in all of that axis.
    fn bounds(self, position: ChunkPos) -> Region {
        let [mut low, mut high] =
            [self.start, self.start + self.length - 1].map(|index| cell_at(index).to_ivec3());
        if low.y != high.y {
            (low.z, high.z) = (0, 31);
        }
        if low.z != high.z {
            (low.x, high.x) = (0, 31);
        }
        Region::new(position.origin() + low, position.origin() + high)
    }
}

/// The spans of those cells that differ. The cells must be in order.
pub(super) fn spans_of(cells: impl Iterator<Item = (LocalPos, [Block; 2])>) -> Vec<Span> {
    let mut spans = Vec::<Span>::new();
    for (cell, blocks) in cells.filter(|(_, [before, after])| before != after) {
        let start = cell.index() as u16;
        match spans.last_mut() {
            Some(last) if last.start + last.length == start && last.blocks == blocks => last.length += 1,
            _ => spans.push(Span { start, length: 1, blocks }),
        }
    }
    spans
}

impl ChunkChange {
    /// `None` when the chunks, which may differ only in `region`, are equal.
    pub(crate) fn between(position: ChunkPos, region: Region, before: &Chunk, after: &Chunk) -> Option<Self> {
        let blocks = if region.volume() <= FEW_CELLS as u128 && !after.is_packed() {
            let (cells, before) = (region.cells().map(|cell| cell.local()), before.unpacked());
            let pairs = cells.map(|cell| (cell, [before.get(cell), after.get(cell)]));
            let spans = spans_of(pairs);
            (!spans.is_empty()).then(|| Blocks::Spans(spans.into()))
        } else {
            (before != after).then(|| Blocks::Chunks([before.clone(), after.clone()]))
        };
        blocks.map(|blocks| Self { position, region, blocks })
    }

    /// For chunks that are known to differ, and only in `region`.
    pub(crate) fn whole(region: Region, before: Chunk, after: Chunk) -> Self {
        Self { position: region.min().chunk(), region, blocks: Blocks::Chunks([before, after]) }
    }

    /// This change and a later one as one. `None` when they are seen to cancel out.
    pub(super) fn followed_by(mut self, next: &Self) -> Option<Self> {
        let region = self.region.union(next.region);
        let chunks = match (&self.blocks, &next.blocks) {
            (Blocks::Chunks([first, middle]), Blocks::Chunks([before, last]))
                if middle.is_clone_of(before) =>
            {
                [first.clone(), last.clone()]
            }
            (_, Blocks::Chunks([before, last])) => {
                self.reverse();
                [self.overwrite(before), last.clone()]
            }
            (Blocks::Chunks(chunks), Blocks::Spans(_)) => {
                let [mut first, mut last] = chunks.clone();
                for (cell, [before, after]) in next.cells() {
                    if last.set(cell, after) == first.get(cell) {
                        first.set(cell, before);
                    }
                }
                [first, last]
            }
            (Blocks::Spans(_), Blocks::Spans(_)) => {
                let mut cells = BTreeMap::from_iter(self.cells());
                next.cells().for_each(|(cell, blocks)| cells.entry(cell).or_insert(blocks)[1] = blocks[1]);
                return Self::from_spans(self.position, spans_of(cells.into_iter()));
            }
        };
        Some(Self { position: self.position, region, blocks: Blocks::Chunks(chunks) })
    }

    /// The indices of the cells that changed.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        self.spans().into_iter().map(|span| span.start.into()..usize::from(span.start + span.length))
    }

    /// The spans must be in order, apart, and within a chunk. `None` when there are none.
    pub(super) fn from_spans(position: ChunkPos, spans: Vec<Span>) -> Option<Self> {
        let region = spans.iter().map(|span| span.bounds(position)).reduce(Region::union)?;
        Some(Self { position, region, blocks: Blocks::Spans(spans.into()) })
    }

    pub(super) fn spans(&self) -> Vec<Span> {
        let [before, after] = match &self.blocks {
            Blocks::Chunks(chunks) => chunks.each_ref().map(Chunk::runs),
            Blocks::Spans(spans) => return spans.to_vec(),
        };
        let (mut spans, mut start) = (Vec::new(), 0);
        let (mut before, mut after) = (before.into_iter().peekable(), after.into_iter().peekable());
        while let Some((old, new)) = before.peek_mut().zip(after.peek_mut()) {
            let length = old.1.min(new.1);
            spans.extend((old.0 != new.0).then_some(Span {
                start: start as u16,
                length: length as u16,
                blocks: [old.0, new.0],
            }));
            (start, old.1, new.1) = (start + length, old.1 - length, new.1 - length);
            before.next_if(|run| run.1 == 0);
            after.next_if(|run| run.1 == 0);
        }
        spans
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (LocalPos, [Block; 2])> + use<> {
        self.spans().into_iter().flat_map(Span::cells)
    }

    pub(super) fn reverse(&mut self) {
        match &mut self.blocks {
            Blocks::Chunks(chunks) => chunks.reverse(),
            Blocks::Spans(spans) => spans.iter_mut().for_each(|span| span.blocks.reverse()),
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>()
            + match &self.blocks {
                Blocks::Chunks([before, after]) => before.memory() + after.memory(),
                Blocks::Spans(spans) => size_of_val(&**spans),
            }
    }

    /// Adds the materials of the old blocks (side 0) or of the new ones. `of_chunk` may leave some out.
    pub(super) fn add_materials(
        &self,
        side: usize,
        of_chunk: impl Fn(&Chunk) -> Vec<Material>,
        materials: &mut FxHashSet<Material>,
    ) {
        match &self.blocks {
            Blocks::Chunks(chunks) => materials.extend(of_chunk(&chunks[side])),
            Blocks::Spans(spans) => {
                materials.extend(
                    spans
                        .iter()
                        .map(|span| span.blocks[side])
                        .flat_map(|block| [block.material(), block.fill()]),
                );
            }
        }
    }

    pub(super) fn props(&self) -> Vec<Prop> {
        match &self.blocks {
            Blocks::Chunks(chunks) => chunks.iter().flat_map(Chunk::props).collect(),
            Blocks::Spans(spans) => spans
                .iter()
                .flat_map(|span| span.blocks)
                .filter_map(|block| Some(block.prop()?.prop()))
                .collect(),
        }
    }

    pub(crate) fn substituted(&self, substitution: &Substitution) -> Self {
        let blocks = match &self.blocks {
            Blocks::Chunks(chunks) => {
                Blocks::Chunks(chunks.each_ref().map(|chunk| substitution.chunk(chunk)))
            }
            Blocks::Spans(spans) => {
                let substituted = |span: &Span| Span {
                    blocks: span.blocks.map(|block| substitution.block(block)),
                    ..*span
                };
                Blocks::Spans(spans.iter().map(substituted).collect())
            }
        };
        Self { blocks, ..*self }
    }

    /// The chunk as it was, if the change holds all of it.
    pub(crate) fn whole_chunk_before(&self) -> Option<&Chunk> {
        match &self.blocks {
            Blocks::Chunks([before, _]) => Some(before),
            Blocks::Spans(_) => None,
        }
    }

    /// Gives a chunk the new blocks, whatever its cells hold.
    pub(super) fn overwrite(&self, chunk: &Chunk) -> Chunk {
        let Ok(written) = self.apply_to::<std::convert::Infallible>(chunk, |_| Ok(true));
        written
    }

    /// Gives a chunk the new blocks. `overwrites` decides for each cell that does not hold its old block.
    pub(crate) fn apply_to<E>(
        &self,
        chunk: &Chunk,
        mut overwrites: impl FnMut(LocalPos) -> Result<bool, E>,
    ) -> Result<Chunk, E> {
        match &self.blocks {
            Blocks::Chunks([before, after]) if chunk == before => return Ok(after.clone()),
            Blocks::Spans(spans)
                if usize::from(spans[0].length) == LocalPos::COUNT
                    && chunk.as_uniform() == Some(spans[0].blocks[0]) =>
            {
                return Ok(Chunk::uniform(spans[0].blocks[1]));
            }
            _ => {}
        }
        let (mut chunk, mut changed) = (chunk.unpacked(), 0);
        for (cell, [old, new]) in self.cells() {
            if chunk.get(cell) == old || overwrites(cell)? {
                chunk.set(cell, new);
                changed += 1;
            }
        }
        // Setting cells never shrinks a chunk's storage, and making it anew does.
        let compact = (changed > Chunk::FEW_BLOCKS).then(|| Chunk::from_runs(&chunk.runs()));
        Ok(compact.flatten().unwrap_or(chunk))
    }
}
