//! The props in and next to a chunk that stop light, such as doors. [`PaddedCells`](crate::cells::PaddedCells) has
//! them as air.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, set_bits};
use tetravox_chunk::{CHUNK_SIZE, LocalPos, Materials, Neighbourhood, neighbours};
use tetravox_shape::{Face, Section};

use crate::cells::{CELLS, cell_index};

#[derive(Default)]
pub(super) struct PropSections {
    /// For each cell, its place in `sections` from 1. It is empty while that is.
    places: Vec<u16>,
    sections: Vec<[Section; 6]>,
}

impl PropSections {
    pub(super) fn of(chunks: &Neighbourhood, materials: &Materials) -> Self {
        let mut found = Self::default();
        for step in neighbours().chain([IVec3::ZERO]) {
            let chunk = chunks.chunk(step);
            if !chunk.may_have_prop(|_| true) {
                continue;
            }
            let (first, rows) = (step * CHUNK_SIZE, chunk.rows());
            let (low, high) =
                (first.max(IVec3::NEG_ONE), (first + CHUNK_SIZE).min(IVec3::splat(CHUNK_SIZE + 1)));
            let columns = u32::MAX >> (CHUNK_SIZE - (high.x - low.x)) << (low.x - first.x);
            for y in low.y..high.y {
                for z in low.z..high.z {
                    let row = rows[LocalPos::wrapping(IVec3::new(0, y, z)).index() / 32];
                    for cell in set_bits(row.shaped() & columns).map(|x| IVec3::new(first.x + x, y, z)) {
                        let block = chunk.get(LocalPos::wrapping(cell));
                        if block.prop().is_some() && materials.may_stop_light(block) {
                            found.add(cell, Face::ALL.map(|face| materials.light_section(block, face)));
                        }
                    }
                }
            }
        }
        found
    }

    fn add(&mut self, cell: IVec3, sections: [Section; 6]) {
        self.sections.push(sections);
        self.places.resize(CELLS, 0);
        self.places[cell_index(cell)] = self.sections.len() as u16;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    /// What the prop in the cell with an [index](cell_index) covers on each face.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&[Section; 6]> {
        self.sections.get(usize::from(*self.places.get(index)?).wrapping_sub(1))
    }
}
