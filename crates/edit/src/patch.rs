//! A plan's share of one chunk.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, GridExt, Packer, set_bits};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Grid, LocalPos, Region};

/// New blocks for some cells of a chunk. It holds at least one cell.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    /// Air where nothing is planned.
    pub blocks: Chunk,
    planned: CellMask,
    pub bounds: Region,
}

/// With more cells than this, making a chunk in one pass is quicker than setting them one by one.
const ONE_PASS: u128 = LocalPos::COUNT as u128 / 4;
const ROWS: usize = LocalPos::COUNT / 32;

impl Patch {
    /// A patch for a cell that is about to be [set](Self::set).
    pub(crate) fn empty(first: CellPos) -> Self {
        Self { blocks: Chunk::AIR, planned: CellMask::none(), bounds: first.into() }
    }

    /// One block for a part of a chunk.
    pub(crate) fn filled(position: ChunkPos, part: Region, block: Block) -> Option<Self> {
        if part != position.region() {
            return Self::from_fn(position, part, |_| Some(block));
        }
        Some(Self {
            blocks: Chunk::uniform(block),
            planned: CellMask::Runs([(ROWS, u32::MAX)].into()),
            bounds: part,
        })
    }

    pub(crate) fn from_fn(
        position: ChunkPos,
        part: Region,
        block_at: impl Fn(CellPos) -> Option<Block>,
    ) -> Option<Self> {
        let mut planned = CellMask::none();
        let mut visit = |cell: CellPos| block_at(cell).inspect(|_| planned.mark(cell.local()));
        let blocks = if part.volume() > ONE_PASS {
            Chunk::from_fn(|local| {
                let cell = Some(position.cell(local)).filter(|&cell| part.contains(cell));
                cell.and_then(&mut visit).unwrap_or_default()
            })
        } else {
            let mut blocks = Chunk::AIR;
            part.cells().for_each(|cell| _ = visit(cell).map(|block| blocks.set(cell.local(), block)));
            blocks
        };
        Some(Self { blocks, bounds: planned.bounds(position)?, planned })
    }

    /// A chunk's share of copies of a grid, which have their lowest cells at some corners. Air is not planned.
    pub(crate) fn pasted(
        position: ChunkPos,
        grid: &Grid,
        corners: impl IntoIterator<Item = CellPos>,
    ) -> Option<Self> {
        let mut blocks = Chunk::AIR;
        corners.into_iter().for_each(|corner| grid.overlay(corner, position, &mut blocks));
        let planned = CellMask::Rows(Box::new(blocks.unpacked().rows().map(|row| row.occupied())));
        Some(Self { blocks, bounds: planned.bounds(position)?, planned })
    }

    pub(crate) fn get(&self, cell: LocalPos) -> Option<Block> {
        self.planned.has(cell).then(|| self.blocks.get(cell))
    }

    pub(crate) fn set(&mut self, cell: CellPos, block: Block) {
        self.blocks.set(cell.local(), block);
        self.planned.mark(cell.local());
        self.bounds = self.bounds.union(cell.into());
    }

    /// How many cells are planned.
    pub(crate) fn len(&self) -> usize {
        (0..ROWS).map(|row| self.planned.row(row).count_ones() as usize).sum()
    }

    /// Every planned cell with its block.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (CellPos, Block)> {
        let (position, blocks) = (self.bounds.min().chunk(), self.blocks.unpacked());
        let cells =
            (0..ROWS).flat_map(|row| set_bits(self.planned.row(row)).map(move |x| cell_in_row(row, x)));
        cells.map(move |cell| (position.cell(cell), blocks.get(cell)))
    }

    /// This patch with another on top of it.
    pub(crate) fn under(mut self, top: Self) -> Self {
        if top.len() == LocalPos::COUNT {
            return top;
        }
        top.cells().for_each(|(cell, block)| self.set(cell, block));
        self
    }

    /// The patch in the form in which a job should keep it.
    pub(crate) fn stored(self, packer: &Packer) -> Self {
        Self { blocks: packer.store(self.blocks), planned: self.planned.compact(), ..self }
    }

    /// A copy whose cells are quick to read.
    pub(crate) fn unpacked(&self) -> Self {
        Self { blocks: self.blocks.unpacked(), planned: CellMask::Rows(self.planned.rows()), ..*self }
    }
}

fn cell_in_row(row: usize, x: i32) -> LocalPos {
    LocalPos::wrapping(IVec3::new(x, row as i32 / 32, row as i32))
}

/// A bit for each cell of a chunk, in rows along x.
#[derive(Clone, Debug)]
enum CellMask {
    Rows(Box<[u32; ROWS]>),
    /// For each run of equal rows, the row after its last, and its bits.
    Runs(Box<[(usize, u32)]>),
}

impl CellMask {
    fn none() -> Self {
        Self::Rows(Box::new([0; ROWS]))
    }

    fn row(&self, row: usize) -> u32 {
        match self {
            Self::Rows(rows) => rows[row],
            Self::Runs(runs) => runs[runs.partition_point(|&(end, _)| end <= row)].1,
        }
    }

    fn rows(&self) -> Box<[u32; ROWS]> {
        Box::new(std::array::from_fn(|row| self.row(row)))
    }

    fn has(&self, cell: LocalPos) -> bool {
        (self.row(cell.index() / 32) >> (cell.index() % 32)) & 1 == 1
    }

    fn mark(&mut self, cell: LocalPos) {
        if let Self::Runs(_) = self {
            *self = Self::Rows(self.rows());
        }
        if let Self::Rows(rows) = self {
            rows[cell.index() / 32] |= 1 << (cell.index() % 32);
        }
    }

    fn bounds(&self, position: ChunkPos) -> Option<Region> {
        let marked = (0..ROWS).map(|row| (row, self.row(row))).filter(|&(_, bits)| bits != 0);
        let span = |(row, bits): (usize, u32)| {
            let [first, last] =
                [bits.trailing_zeros(), bits.ilog2()].map(|x| position.cell(cell_in_row(row, x as i32)));
            Region::new(first, last)
        };
        marked.map(span).reduce(Region::union)
    }

    /// Whichever form is smaller.
    fn compact(self) -> Self {
        let Self::Rows(rows) = &self else { return self };
        let ends = (1..=ROWS).filter(|&end| rows.get(end) != Some(&rows[end - 1]));
        let runs: Box<[_]> = ends.map(|end| (end, rows[end - 1])).collect();
        if size_of_val(&*runs) < size_of_val(&**rows) { Self::Runs(runs) } else { self }
    }
}
