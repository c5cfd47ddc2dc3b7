//! Loose materials, which fall a cell in each tick and settle into heaps.

mod ground;
mod heaps;

use std::collections::VecDeque;

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt};
use tetravox_chunk::{Block, CellPos, ChunkPos, Material, Materials};
use tetravox_shape::{Face, Section};
use tetravox_world::{Change, OnConflict, World, WorldError};

use crate::cell_set::CellSet;
use ground::Ground;

/// No further column starts to move in a tick once this many blocks do. The others wait.
const MOST_MOVES: usize = 1024;
/// How often in a tick a block may roll over an edge and land again.
const MOST_LANDINGS: u8 = 8;

pub(crate) fn is_loose(materials: &Materials, material: Material) -> bool {
    materials.definition(material).is_some_and(|definition| definition.loose)
}

#[derive(Default)]
pub(crate) struct Sand {
    awake: CellSet,
    /// The cells that wait for the chunk below them to be loaded.
    awaiting: FxHashMap<ChunkPos, Vec<CellPos>>,
}

impl Sand {
    pub(crate) fn is_at_rest(&self) -> bool {
        self.awake.is_empty()
    }

    pub(crate) fn wake(&mut self, world: &World, cells: &CellSet) {
        let is_loose = |material| is_loose(world.materials(), material);
        for (&position, mask) in &cells.0 {
            if world.chunk(position).is_none_or(|chunk| chunk.may_have_material(is_loose)) {
                self.awake.add_mask(position, mask);
            }
        }
    }

    pub(crate) fn note_loaded(&mut self, position: ChunkPos) {
        self.awaiting.remove(&position).into_iter().flatten().for_each(|cell| self.awake.insert(cell));
    }

    /// With `loads_chunks`, it loads the chunks that it comes to. Every block that moves is lifted out first, so
    /// that none lands on another in the air.
    pub(crate) fn step(
        &mut self,
        world: &mut World,
        loads_chunks: bool,
        tick: u64,
    ) -> Result<Change, WorldError> {
        let mut ground = Ground::new(world, loads_chunks);
        let mut grains = self.lift(&mut ground);
        grains.sort_by_key(|grain| (grain.cell.y, grain.cell));
        for grain in land(&mut ground, grains, tick) {
            let mut cell = grain.cell + IVec3::NEG_Y;
            while ground.block(cell).is_some() && ground.heap(cell, grain.block.material()) != Some(0) {
                cell.y += 1;
            }
            let cell = if ground.block(cell).is_some() { cell } else { grain.cell };
            ground.put(cell, grain.block);
            ground.refill(grain.cell);
            // In a falling column, a cell may get the very block that has left it.
            self.awake.insert(cell);
        }
        let change = Change::from_iter(ground.changed.into_values());
        if change.is_empty() { Ok(change) } else { world.apply_with(&change, OnConflict::Overwrite) }
    }

    /// Takes out the loose blocks that nothing holds up, and those that stand on them.
    fn lift(&mut self, ground: &mut Ground<'_>) -> Vec<Grain> {
        let mut grains = Vec::new();
        for (position, mask) in std::mem::take(&mut self.awake).0 {
            for mut cell in mask.cells().map(|cell| position.cell(cell)) {
                if grains.len() >= MOST_MOVES {
                    self.awake.add_mask(position, &mask);
                    break;
                }
                while let Some(block) = self.unsupported(ground, cell) {
                    grains.push(Grain { cell, block, landings: 0 });
                    ground.put(cell, Block::AIR);
                    cell.y += 1;
                }
            }
        }
        grains
    }

    /// A cell's block without its liquid, if it is all of a loose material and rests on nothing.
    fn unsupported(&mut self, ground: &mut Ground<'_>, cell: CellPos) -> Option<Block> {
        let block = ground.block(cell).filter(|block| block.prop().is_none())?;
        block.solid_material().filter(|&material| is_loose(ground.world.materials(), material))?;
        let dry = Some(block.with_amount(Material::AIR, 0)).filter(|dry| dry.fill().is_air())?;
        let Some(below) = ground.block(cell + IVec3::NEG_Y) else {
            self.awaiting.entry((cell + IVec3::NEG_Y).chunk()).or_default().push(cell);
            return None;
        };
        let floor = below.walls().section(Face::PosY);
        let rests = floor == Section::FULL || !floor.complement().covers(dry.solid().section(Face::NegY));
        (!rests && !ground.is_fixture(below)).then_some(dry)
    }
}

/// A block on its way.
struct Grain {
    cell: CellPos,
    block: Block,
    landings: u8,
}

/// Pours out those that have come to the ground, or that the ground has come up to. It returns the others.
fn land(ground: &mut Ground<'_>, grains: Vec<Grain>, tick: u64) -> VecDeque<Grain> {
    let (mut grains, mut in_the_air) = (VecDeque::from(grains), 0);
    while in_the_air < grains.len()
        && let Some(grain) = grains.pop_front()
    {
        let mut is_free = |depth: i32| {
            let cell = grain.cell + IVec3::NEG_Y * depth;
            depth == 2 && ground.block(cell).is_none() || ground.heap(cell, grain.block.material()) == Some(0)
        };
        if is_free(1) && is_free(2) || grain.landings >= MOST_LANDINGS {
            grains.push_back(grain);
            in_the_air += 1;
            continue;
        }
        let rolled_to = ground.pour(grain.cell, grain.block, tick);
        ground.refill(grain.cell);
        grains.extend(rolled_to.map(|cell| Grain { cell, landings: grain.landings + 1, ..grain }));
        in_the_air = 0;
    }
    grains.make_contiguous().sort_by_key(|grain| (grain.cell.y, grain.cell));
    grains
}
