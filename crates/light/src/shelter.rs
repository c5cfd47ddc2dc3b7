//! The rain heightmap: how far down rain falls. Unlike the sky's light, it stops at glass.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, set_bits};
use tetravox_chunk::{Block, CHUNK_SIZE, LocalPos};
use tetravox_shape::{Face, Section, Solid};

use crate::surroundings::Surroundings;

/// The side of a [`shelter`]: three chunks.
pub const SHELTER_SIDE: usize = 3 * CHUNK_SIZE as usize;

/// For each vertical line of the nine columns, x fastest, the height at which what falls from the sky stops. It is
/// counted from the bottom of the middle chunk.
pub fn shelter(surroundings: &Surroundings) -> Vec<f32> {
    let bottom = i64::from(surroundings.position().origin().y);
    let mut heights = Vec::with_capacity(SHELTER_SIDE.pow(2));
    for z in -CHUNK_SIZE..2 * CHUNK_SIZE {
        for column in -1..=1 {
            let under_sky = surroundings.sky(column, z >> 5).heights(z as usize % 32);
            // The sky ends over the cell that stops it, and that cell's top may be lower.
            let mut row = under_sky.map(|height| (i64::from(height) - 1 - bottom) as f32);
            raise_to_blocks(&mut row, surroundings, column, z);
            heights.extend(row);
        }
    }
    heights
}

fn raise_to_blocks(heights: &mut [f32; 32], surroundings: &Surroundings, column: i32, z: i32) {
    let mut open = u32::MAX;
    for y in (-CHUNK_SIZE..2 * CHUNK_SIZE).rev() {
        let chunk = surroundings.chunks().chunk(IVec3::new(column, y >> 5, z >> 5));
        let local = |x| LocalPos::wrapping(IVec3::new(x, y, z));
        for x in set_bits(open & chunk.rows()[local(0).index() / 32].occupied()) {
            if let Some(top) = top_of(chunk.get(local(x))) {
                heights[x as usize] = heights[x as usize].max(y as f32 + top);
                open &= !(1 << x);
            }
        }
    }
}

/// The mean height of a block's top in its cell. A prop has none, since most are plants.
fn top_of(block: Block) -> Option<f32> {
    let solid = block.solid_where(|material| !material.is_air());
    let stands = solid.section(Face::NegY) == Section::FULL;
    let top = if stands { solid.volume() as f32 / Solid::CUBE.volume() as f32 } else { 1.0 };
    block.prop().is_none().then_some(top)
}
