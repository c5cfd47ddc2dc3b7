//! Fills one chunk with blocks from its [`Column`]: first the [`ground`], then what grows and stands on it.

mod ground;
mod growths;

use glam::{IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CHUNK_SIZE, Chunk, LocalPos};

use super::caves::CaveField;
use super::column::Column;
use super::palette::{Matter, Palette};

/// A chunk's blocks while it is being made. Cells are counted from the continent's corner.
struct Canvas<'a> {
    column: &'a Column,
    palette: &'a Palette,
    corner: IVec3,
    blocks: Vec<Block>,
}

/// The chunk of a column that starts at a height.
pub(super) fn chunk(column: &Column, bottom: i32, palette: &Palette) -> Chunk {
    if bottom > column.top {
        return Chunk::AIR;
    }
    let corner = column.corner.extend(bottom).xzy();
    let field = column.caves.as_ref().as_ref().and_then(|caves| CaveField::new(caves, corner));
    if field.is_none() && bottom + CHUNK_SIZE <= column.bedrock() {
        return Chunk::uniform(palette[Matter::Stone].into());
    }
    let mut canvas = Canvas { column, palette, corner, blocks: Vec::with_capacity(LocalPos::COUNT) };
    canvas.lay_ground(field.as_ref());
    column.growths.iter().for_each(|(species, growth)| canvas.plant(*species, growth));
    for &(cell, block) in &column.bridges {
        canvas.put(cell, |old| joined(old, block));
    }
    for &(cell, block) in &column.buildings {
        canvas.put(cell, |_| block);
    }
    Chunk::from_fn(|cell| canvas.blocks[cell.index()])
}

impl Canvas<'_> {
    /// Changes a cell, if it is in the chunk.
    #[inline]
    fn put(&mut self, cell: IVec3, change: impl FnOnce(Block) -> Block) {
        if (cell - self.corner).as_uvec3().max_element() < CHUNK_SIZE as u32 {
            let block = &mut self.blocks[LocalPos::wrapping(cell).index()];
            *block = change(*block);
        }
    }

    /// Puts a block into the air of some cells, from one downwards.
    fn hang(&mut self, top: IVec3, block: Block, length: i32) {
        for drop in 0..length {
            self.put(top - IVec3::Y * drop, |old| if old.is_air() { block } else { old });
        }
    }
}

/// A cell holds two parts at most. Water stays around the new one, and of two solids the larger stays.
#[inline]
fn joined(old: Block, new: Block) -> Block {
    if old.is_air() {
        return new;
    }
    let is_solid = old
        .solid_where(|material| material.is_opaque() || material.is_cutout() && new.material().is_cutout());
    if is_solid.volume() >= new.solid().volume() {
        return old;
    }
    let is_in_crown = old.material().is_cutout() && !old.is_shaped();
    let around = old.liquid().or(is_in_crown.then_some(old.material())).unwrap_or_default();
    new.with_materials(new.material(), around)
}
