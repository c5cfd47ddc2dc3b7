//! A sparse grid in bricks of 8³ cells, where readers put a file's cells before its bounds are known.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, ChunkPos, Grid, Region};

use crate::error::Result;
use crate::grids::chunk_of;
use crate::stages::Stages;
use crate::{Progress, limits};

const BRICK_BITS: i32 = 3;
const BRICK_MASK: i32 = (1 << BRICK_BITS) - 1;

type Brick = [u16; 1 << (3 * BRICK_BITS)];

/// A sparse space of palette entries, of which 0 is empty. A later entry replaces an earlier one.
#[derive(Default)]
pub(crate) struct Canvas {
    bricks: Vec<(IVec3, Box<Brick>)>,
    places: FxHashMap<IVec3, usize>,
    latest: usize,
    bounds: Option<Region>,
}

#[inline]
fn slot(cell: IVec3) -> usize {
    (cell.x & BRICK_MASK | (cell.z & BRICK_MASK) << BRICK_BITS | (cell.y & BRICK_MASK) << (2 * BRICK_BITS))
        as usize
}

impl Canvas {
    /// Sets a cell, which must be within the world's range. Entry 0 is ignored, so it erases nothing.
    #[inline]
    pub(crate) fn set(&mut self, cell: IVec3, entry: u16) -> Result<()> {
        if entry == 0 {
            return Ok(());
        }
        let here = Region::from(CellPos::from(cell));
        self.bounds = Some(self.bounds.map_or(here, |bounds| bounds.union(here)));
        let corner = cell & !BRICK_MASK;
        if self.bricks.get(self.latest).is_none_or(|(latest, _)| *latest != corner) {
            self.latest = self.place(corner)?;
        }
        self.bricks[self.latest].1[slot(cell)] = entry;
        Ok(())
    }

    fn place(&mut self, corner: IVec3) -> Result<usize> {
        let place = *self.places.entry(corner).or_insert(self.bricks.len());
        if place == self.bricks.len() {
            limits::BRICKS.check(place + 1)?;
            self.bricks.push((corner, Box::new([0; _])));
        }
        Ok(place)
    }

    /// The box around the filled cells.
    pub(crate) fn bounds(&self) -> Option<Region> {
        self.bounds
    }

    /// How many cells hold each entry of a palette. The empty entry counts as none.
    pub(crate) fn histogram(&self, entries: usize) -> Vec<u64> {
        let mut counts = vec![0; entries];
        for run in self.bricks.iter().flat_map(|(_, brick)| brick.chunk_by(|a, b| a == b)) {
            counts[usize::from(run[0])] += run.len() as u64;
        }
        counts[0] = 0;
        counts
    }

    /// The filled cells as blocks, with the low corner of their box at the origin.
    pub(crate) fn to_grid(&self, blocks: &[Block], progress: &Progress) -> Result<Grid> {
        let Some(bounds) = self.bounds else { return Ok(Grid::new([1; 3])) };
        limits::SIDE.check(bounds.size().max_element())?;
        let origin = bounds.min().to_ivec3();
        let mut grid = Grid::new(bounds.size().as_uvec3());
        let mut pieces: FxHashMap<ChunkPos, Vec<(&Brick, Region)>> = FxHashMap::default();
        for (corner, brick) in &self.bricks {
            let cells = Region::new(corner - origin, corner - origin + BRICK_MASK);
            for (position, part) in cells.intersection(grid.region()).into_iter().flat_map(Region::by_chunk) {
                pieces.entry(position).or_default().push((brick, part));
            }
            limits::CHUNKS.check(pieces.len())?;
        }
        let mut found = Vec::new();
        progress.each("building", pieces, |(position, pieces)| {
            found.clear();
            for (brick, part) in pieces {
                part.cells().for_each(|cell| {
                    let block = blocks[usize::from(brick[slot(cell.to_ivec3() + origin)])];
                    if !block.is_air() {
                        found.push((cell.local(), block));
                    }
                });
            }
            grid.set_chunk(position, chunk_of(&found));
            Ok(())
        })?;
        Ok(grid)
    }
}
