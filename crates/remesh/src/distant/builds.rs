//! What has been built or dug away, at a coarse scale.

use std::collections::BTreeMap;

use glam::IVec3;
use tetravox_chunk::internal::{MaterialExt, MaterialsPropExt};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos, Material, Materials, Region};
use tetravox_shape::{Axis, Extent, Face, QUARTERS, Shape};

use super::coarse::CoarseColumn;

/// The changes within one coarse cell.
#[derive(Default)]
struct Tally {
    added: i32,
    removed: i32,
    /// Around the added blocks.
    bounds: Option<Region>,
    /// Of the highest added block.
    material: Material,
    /// One of the lights in it.
    lamp: Option<(CellPos, Material)>,
}

pub(super) struct Builds<'a> {
    level: u8,
    materials: &'a Materials,
    tallies: BTreeMap<CellPos, Tally>,
}

impl<'a> Builds<'a> {
    pub(super) fn new(level: u8, materials: &'a Materials) -> Self {
        Self { level, materials, tallies: BTreeMap::new() }
    }

    /// Notes a block that has been built, or air where one has been dug away.
    pub(super) fn add(&mut self, cell: CellPos, block: Block) {
        let tally = self.tallies.entry((cell.to_ivec3() >> self.level).into()).or_default();
        if let Some(prop) = block.prop() {
            // Props are too small to show, but for their light.
            let shines = self.materials.prop_light(prop) != [0; 3];
            tally.lamp =
                tally.lamp.or(self.materials.find("lamp").filter(|_| shines).map(|lamp| (cell, lamp)));
        } else if block.is_air() {
            tally.removed += 1;
        } else {
            tally.added += 1;
            if tally.bounds.is_none_or(|bounds| cell.y >= bounds.max().y) && !block.glows()
                || tally.material.is_air()
            {
                tally.material = block.material();
            }
            tally.bounds = Some(tally.bounds.map_or(cell.into(), |bounds| bounds.union(cell.into())));
            tally.lamp = Some((cell, block.material())).filter(|(_, own)| own.glows()).or(tally.lamp);
        }
    }

    /// Notes what a player has changed in a chunk.
    pub(super) fn add_edits(&mut self, position: ChunkPos, generated: &Chunk, now: &Chunk) {
        for local in LocalPos::all().filter(|&local| generated.get(local) != now.get(local)) {
            let (old, new) = (generated.get(local), now.get(local));
            if old.prop().is_none() || new != Block::cube(old.fill()) {
                self.add(position.cell(local), new);
            }
        }
    }

    /// Builds are hollow, so a wall or a roof through a coarse cell is enough to show.
    pub(super) fn apply(self, column: &mut CoarseColumn) {
        let side = 1 << self.level;
        for (&cell, &Tally { added, removed, bounds, material, .. }) in &self.tallies {
            if let Some(bounds) = bounds.filter(|_| added >= side * side / 8) {
                let (old, built) =
                    (column.get(cell), box_around(bounds.moved(-cell.to_ivec3() * side), side));
                let solid = if old.solid().volume() > built.volume() { old.solid() } else { built.into() };
                column.set(cell, Block::from_solid(solid, material.to_opaque(), Material::AIR));
            } else if 2 * removed > side.pow(3) {
                column.set(cell, Block::AIR);
            }
        }
        for (&cell, tally) in &self.tallies {
            tally.lamp.into_iter().for_each(|(lamp, material)| self.hang_lamp(cell, lamp, material, column));
        }
    }

    /// Puts the smallest box in the free cell that is nearest to a lamp, so one indoors shows as a window does.
    fn hang_lamp(&self, cell: CellPos, lamp: CellPos, material: Material, column: &mut CoarseColumn) {
        let side = 1 << self.level;
        let from_middle = |cell: CellPos| 2 * (lamp.to_ivec3() - cell.to_ivec3() * side) + 1 - side;
        let around = Face::ALL.map(Face::normal).into_iter().chain([IVec3::ZERO]).map(|step| cell + step);
        let free =
            around.filter(|&near| near.chunk().column() == cell.chunk().column() && column.is_open(near));
        let Some(place) = free.min_by_key(|&near| from_middle(near).length_squared()) else { return };
        let extent = |along: i32| Extent::new(1, 0, along > 0).unwrap_or(Extent::FULL);
        column.set(
            place,
            Block::new(Shape::new(from_middle(place).to_array().map(extent)), material.to_opaque()),
        );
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
