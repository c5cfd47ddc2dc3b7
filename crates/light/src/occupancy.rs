//! What is in the way of light in the [window](crate::window).

use glam::IVec3;
use tetravox_chunk::internal::{MaterialsPropExt, Row, set_bits};
use tetravox_chunk::{Block, Materials, Neighbourhood};
use tetravox_shape::{Face, Section};

use crate::openings::{facing_section, hollows, opens};
use crate::window::{self, Mask, SIDE, WindowRow, empty_mask};

pub(crate) struct Occupancy<'a> {
    /// The cells that light can be in.
    pub open: Mask,
    /// Those of them that may stop it at some face. Leaves, water and grass are struck off as they are met.
    pub shaped: Mask,
    chunks: &'a Neighbourhood,
    materials: &'a Materials,
}

impl<'a> Occupancy<'a> {
    pub(crate) fn of(chunks: &'a Neighbourhood, materials: &'a Materials) -> Self {
        let (mut open, mut shaped) = (empty_mask(), empty_mask());
        for y in 0..SIDE {
            open[y] = window::layer(chunks, y, |row| !row.opaque_cubes());
            shaped[y] = window::layer(chunks, y, Row::shaped);
        }
        Self { open, shaped, chunks, materials }
    }

    /// Whether light gets into a cell through any of some faces, given as a bit for each. `lit` says which other
    /// cells have some.
    pub(crate) fn lets_in(&mut self, cell: IVec3, faces: u8, lit: &Mask) -> bool {
        let block = self.obstacle(cell);
        let materials = self.materials;
        let is_sealed = |face| match (materials.light_section(block, face), self.beyond(cell, face)) {
            // These need no table, which would seldom be in the cache.
            (Section::EMPTY, other) | (other, Section::EMPTY) => other == Section::FULL,
            (own, beyond) => own.seals_with(beyond),
        };
        if set_bits(faces).map(|face| Face::ALL[face as usize]).all(is_sealed) {
            return false;
        }
        let Some(both) = hollows(block) else { return true };
        let beyond = Face::ALL.map(|face| self.beyond(cell, face));
        let has_light = |cell| WindowRow::of(cell).is_in(lit) && WindowRow::of(cell).is_in(&self.open);
        both.into_iter().all(|hollow| {
            let mut mouths =
                Face::ALL.into_iter().filter(|&face| opens(hollow, face, beyond[face.index()])).peekable();
            mouths.peek().is_none() || mouths.any(|face| has_light(cell + face.normal()))
        })
    }

    /// The section that a neighbour presses against a cell's face.
    #[inline]
    fn beyond(&mut self, cell: IVec3, face: Face) -> Section {
        match self.obstacle(cell + face.normal()) {
            Block::AIR => Section::EMPTY,
            block => facing_section(self.materials, block, face),
        }
    }

    /// The block in a cell, or air if it stops no light.
    #[inline(always)]
    fn obstacle(&mut self, cell: IVec3) -> Block {
        let row = WindowRow::of(cell);
        if row.is_in(&self.open) && !row.is_in(&self.shaped) {
            return Block::AIR;
        }
        let block = self.chunks.block(cell);
        if self.materials.may_stop_light(block) {
            return block;
        }
        self.shaped[row.y][row.z] &= !row.cells;
        Block::AIR
    }
}
