//! A change's share of one chunk.

use glam::IVec3;
use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, Packer, Substitution};
use tetravox_chunk::{Block, Chunk, ChunkPos, LocalPos, Material, Region};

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
    /// In the order of [`LocalPos::all`].
    Cells(Box<[(LocalPos, [Block; 2])]>),
}

/// Cells that follow one another in the order of [`LocalPos::all`], and have changed alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: usize,
    pub length: usize,
    pub blocks: [Block; 2],
}

/// Up to this many cells take less memory in a list than two chunks do, so a history holds more of them.
/// Packed chunks are smaller still.
const FEW_CELLS: usize = 512;

fn cell_at(index: usize) -> LocalPos {
    LocalPos::wrapping(IVec3::new(index as i32, index as i32 >> 10, index as i32 >> 5))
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

impl ChunkChange {
    /// `None` when the chunks, which may differ only in `region`, are equal.
    pub(crate) fn between(position: ChunkPos, region: Region, before: &Chunk, after: &Chunk) -> Option<Self> {
        let blocks = if region.volume() <= FEW_CELLS as u128 && !after.is_packed() {
            let (cells, before) = (region.cells().map(|cell| cell.local()), before.unpacked());
            let pairs = cells.map(|cell| (cell, [before.get(cell), after.get(cell)]));
            let cells: Box<[_]> = pairs.filter(|(_, [old, new])| old != new).collect();
            (!cells.is_empty()).then_some(Blocks::Cells(cells))
        } else {
            (before != after).then(|| Blocks::Chunks([before.clone(), after.clone()]))
        };
        blocks.map(|blocks| Self { position, region, blocks })
    }

    /// The spans must be in order, apart, and within a chunk. `None` when there are none.
    pub(super) fn from_spans(position: ChunkPos, spans: &[Span], packer: &Packer) -> Option<Self> {
        let region = spans.iter().map(|span| span.bounds(position)).reduce(Region::union)?;
        let in_air = |side: usize| {
            let (mut runs, mut end) = (Vec::new(), 0);
            for span in spans {
                runs.extend([(Block::AIR, span.start - end), (span.blocks[side], span.length)]);
                end = span.start + span.length;
            }
            runs.push((Block::AIR, LocalPos::COUNT - end));
            runs.retain(|&(_, length)| length > 0);
            packer.store(Chunk::from_runs(&runs).expect("the spans and their gaps cover a chunk"))
        };
        let blocks = if spans.iter().map(|span| span.length).sum::<usize>() <= FEW_CELLS {
            Blocks::Cells(spans.iter().flat_map(|span| span.cells()).collect())
        } else {
            Blocks::Chunks([0, 1].map(in_air))
        };
        Some(Self { position, region, blocks })
    }

    pub(super) fn spans(&self) -> Vec<Span> {
        let [before, after] = match &self.blocks {
            Blocks::Chunks(chunks) => chunks.each_ref().map(Chunk::runs),
            Blocks::Cells(cells) => {
                let runs = cells.chunk_by(|a, b| a.0.index() + 1 == b.0.index() && a.1 == b.1);
                return runs
                    .map(|run| Span { start: run[0].0.index(), length: run.len(), blocks: run[0].1 })
                    .collect();
            }
        };
        let (mut spans, mut start) = (Vec::new(), 0);
        let (mut before, mut after) = (before.into_iter().peekable(), after.into_iter().peekable());
        while let Some((old, new)) = before.peek_mut().zip(after.peek_mut()) {
            let length = old.1.min(new.1);
            spans.extend((old.0 != new.0).then_some(Span { start, length, blocks: [old.0, new.0] }));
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
            Blocks::Cells(cells) => cells.iter_mut().for_each(|(_, blocks)| blocks.reverse()),
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Self>()
            + match &self.blocks {
                Blocks::Chunks([before, after]) => before.memory() + after.memory(),
                Blocks::Cells(cells) => size_of_val(&**cells),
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
            Blocks::Cells(cells) => {
                materials.extend(
                    cells.iter().flat_map(|(_, blocks)| [blocks[side].material(), blocks[side].fill()]),
                );
            }
        }
    }

    pub(crate) fn substituted(&self, substitution: &Substitution) -> Self {
        let blocks = match &self.blocks {
            Blocks::Chunks(chunks) => {
                Blocks::Chunks(chunks.each_ref().map(|chunk| substitution.chunk(chunk)))
            }
            Blocks::Cells(cells) => {
                let substituted =
                    |&(cell, blocks): &(_, [Block; 2])| (cell, blocks.map(|block| substitution.block(block)));
                Blocks::Cells(cells.iter().map(substituted).collect())
            }
        };
        Self { blocks, ..*self }
    }

    /// For the change of an edit, the chunk as it was, if it holds all of that.
    pub(crate) fn whole_chunk_before(&self) -> Option<&Chunk> {
        match &self.blocks {
            Blocks::Chunks([before, _]) => Some(before),
            Blocks::Cells(_) => None,
        }
    }

    /// Gives a chunk the new blocks. `overwrites` decides for each cell that does not hold its old block.
    pub(crate) fn apply_to<E>(
        &self,
        chunk: &Chunk,
        mut overwrites: impl FnMut(LocalPos) -> Result<bool, E>,
    ) -> Result<Chunk, E> {
        if let Blocks::Chunks([before, after]) = &self.blocks
            && chunk == before
        {
            return Ok(after.clone());
        }
        let mut chunk = chunk.unpacked();
        for (cell, [old, new]) in self.cells() {
            if chunk.get(cell) == old || overwrites(cell)? {
                chunk.set(cell, new);
            }
        }
        Ok(chunk)
    }
}
