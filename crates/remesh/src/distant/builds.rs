//! What a player has changed in a chunk, at a coarse scale.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::MaterialExt;
use tetravox_chunk::{Block, Chunk, ChunkPos, LocalPos, Material, Region};
use tetravox_shape::{Axis, Extent, QUARTERS, Shape};

/// The changes within one coarse cell.
#[derive(Default)]
struct Tally {
    added: i32,
    removed: i32,
    /// Around the added blocks.
    bounds: Option<Region>,
    /// Of the highest added block.
    material: Material,
}

/// Puts into a coarse chunk what has been built in one of the chunks that it covers, and takes out what has
/// been dug away. Builds are hollow, so a wall or a roof through a coarse cell is enough to show.
pub(super) fn apply(coarse: &mut Chunk, level: u8, position: ChunkPos, generated: &Chunk, now: &Chunk) {
    let side = 1 << level;
    let mut tallies: FxHashMap<IVec3, Tally> = FxHashMap::default();
    for local in LocalPos::all().filter(|&local| generated.get(local) != now.get(local)) {
        // Props are too small to show.
        let (cell, block) = (position.cell(local), now.get(local));
        let block = if block.prop().is_some() { Block::cube(block.fill()) } else { block };
        if block == generated.get(local) {
            continue;
        }
        let tally = tallies.entry(cell.to_ivec3() >> level).or_default();
        if block.is_air() {
            tally.removed += 1;
        } else {
            tally.added += 1;
            tally.bounds = Some(tally.bounds.map_or(cell.into(), |bounds| bounds.union(cell.into())));
            tally.material = block.material();
        }
    }
    for (cell, Tally { added, removed, bounds, material }) in tallies {
        let local = LocalPos::wrapping(cell);
        if let Some(bounds) = bounds.filter(|_| added >= side * side / 8) {
            let (old, built) = (coarse.get(local), box_around(bounds.moved(-cell * side), side));
            let solid = if old.solid().volume() > built.volume() { old.solid() } else { built.into() };
            coarse.set(local, Block::from_solid(solid, material.to_opaque(), Material::AIR));
        } else if 2 * removed > side.pow(3) {
            coarse.set(local, Block::AIR);
        }
    }
}

/// The smallest box of the table that holds a region of a coarse cell's blocks.
fn box_around(region: Region, side: i32) -> Shape {
    Shape::new(Axis::ALL.map(|axis| {
        let [from_low, from_high] =
            [region.max().to_array()[axis.index()] + 1, side - region.min().to_array()[axis.index()]];
        let quarters = (from_low.min(from_high) * QUARTERS + side - 1) / side;
        Extent::new(quarters as u8, 0, from_high < from_low).unwrap_or(Extent::FULL)
    }))
}
