//! Loose materials fall a cell in each tick. Where one lands it raises corners of the ground, and rolls on from any
//! that would be steeper than 1:1, so heaps are cones of slopes and hips.

use std::sync::LazyLock;

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{BlockLiquidExt, ChunkExt};
use tetravox_chunk::{Block, CellPos, ChunkPos, Material, Materials};
use tetravox_shape::{Crease, Face, Fold, Section, Solid};
use tetravox_world::{CellChange, Change, OnConflict, World, WorldError};

use crate::cell_set::CellSet;
use crate::seed::random_at;

/// How many blocks move in one tick. The others wait.
const MOST_MOVES: usize = 1024;
/// How many cells the rest of a block rolls down a heap.
const LONGEST_ROLL: usize = 128;

/// The x and z of a fold's corners A to D.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
const ALL_RAISED: usize = 15;

/// The solid for each mask of raised corners, with its crease through the odd corner and with the other.
static HEAPS: LazyLock<[[Solid; 2]; 16]> = LazyLock::new(|| {
    std::array::from_fn(|mask| {
        let heights = [0, 1, 2, 3].map(|corner| 4 * (mask >> corner & 1) as u8);
        let creases = if heights[0] != heights[2] || mask == 0b0101 {
            [Crease::Ac, Crease::Bd]
        } else {
            [Crease::Bd, Crease::Ac]
        };
        creases.map(|crease| Fold::new(Face::PosY, heights, crease).map_or(Solid::CUBE, Fold::solid))
    })
});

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

    /// If it `reads`, it loads the chunks that it comes to.
    pub(crate) fn step(&mut self, world: &mut World, reads: bool, tick: u64) -> Result<Change, WorldError> {
        let mut ground = Ground {
            world,
            reads,
            changed: FxHashMap::default(),
            displaced: (Material::AIR, 0),
            last_fallen: None,
            tick,
        };
        let mut moves = 0;
        for (position, mask) in std::mem::take(&mut self.awake).0 {
            if moves >= MOST_MOVES {
                self.awake.add_mask(position, &mask);
                continue;
            }
            for mut cell in mask.cells().map(|cell| position.cell(cell)) {
                // What stands on a block follows it in the same tick.
                while let Some(material) = ground.unsupported(cell, &mut self.awaiting) {
                    if moves >= MOST_MOVES {
                        self.awake.insert(cell);
                        break;
                    }
                    ground.drop_one(cell, material);
                    (moves, cell) = (moves + 1, cell + IVec3::Y);
                }
            }
        }
        let change = Change::from_iter(ground.changed.into_values());
        if change.is_empty() { Ok(change) } else { world.apply_with(&change, OnConflict::Overwrite) }
    }
}

/// A world with this tick's moves on top.
struct Ground<'a> {
    world: &'a mut World,
    reads: bool,
    changed: FxHashMap<CellPos, CellChange>,
    /// The liquid that the block on its way has pushed aside.
    displaced: (Material, i32),
    /// Where the last block that has not landed is now.
    last_fallen: Option<CellPos>,
    tick: u64,
}

impl Ground<'_> {
    fn block(&mut self, cell: CellPos) -> Option<Block> {
        if self.reads && self.world.chunk(cell.chunk()).is_none() {
            self.world.load(cell.into()).ok()?;
        }
        self.changed
            .get(&cell)
            .map(|change| change.after)
            .or_else(|| self.world.block(cell))
            .filter(|_| cell.is_in_world())
    }

    /// Puts a dry block in a cell, with as much of the cell's liquid as it has room for.
    fn put(&mut self, cell: CellPos, dry: Block) {
        let old = self.block(cell).unwrap_or_default();
        let new = old.liquid().map_or(dry, |liquid| dry.with_amount(liquid, old.amount()));
        self.displaced =
            (old.liquid().unwrap_or(self.displaced.0), self.displaced.1 + old.amount() - new.amount());
        self.changed.entry(cell).or_insert(CellChange::new(cell, old, new)).after = new;
    }

    /// The material of a loose block that nothing holds up, and that has not moved in this tick.
    fn unsupported(
        &mut self,
        cell: CellPos,
        awaiting: &mut FxHashMap<ChunkPos, Vec<CellPos>>,
    ) -> Option<Material> {
        let block = self.block(cell).filter(|block| block.prop().is_none())?;
        let material =
            block.solid_material().filter(|&material| is_loose(self.world.materials(), material))?;
        let is_alone = block.solid_where(|part| part == material) == block.walls();
        (is_alone && !self.changed.contains_key(&cell)).then_some(())?;
        let Some(below) = self.block(cell + IVec3::NEG_Y) else {
            awaiting.entry((cell + IVec3::NEG_Y).chunk()).or_default().push(cell);
            return None;
        };
        let rests = !below.walls().section(Face::PosY).complement().covers(block.walls().section(Face::NegY));
        (!rests && below.walls().section(Face::PosY) != Section::FULL && !self.is_fixture(below))
            .then_some(material)
    }

    /// Plants are buried, and any other prop holds a block up.
    fn is_fixture(&self, block: Block) -> bool {
        block.prop().is_some_and(|placed| !self.world.materials().prop_definition(placed.prop()).is_foliage())
    }

    /// The raised corners of a cell that is empty, or holds a part of a heap of a material.
    fn heap(&mut self, cell: CellPos, material: Material) -> Option<usize> {
        let block = self.block(cell).filter(|&block| !self.is_fixture(block))?;
        let walls = Some(block.walls())
            .filter(|&walls| walls == Solid::AIR || walls == block.solid_where(|part| part == material))?;
        HEAPS[..ALL_RAISED].iter().position(|solids| solids.contains(&walls))
    }

    fn drop_one(&mut self, cell: CellPos, material: Material) {
        let grain = self.block(cell).unwrap_or_default().with_amount(Material::AIR, 0);
        self.put(cell, Block::AIR);
        let [below, second] = [1, 2].map(|depth| cell + IVec3::NEG_Y * depth);
        let is_in_the_air = self.last_fallen == Some(second)
            || self.heap(second, material) == Some(0)
            || self.block(second).is_none();
        if self.heap(below, material) == Some(0) && is_in_the_air {
            self.put(below, grain);
            self.last_fallen = Some(below);
        } else {
            self.pour(cell, grain, material);
        }
        let (liquid, mut left) = std::mem::take(&mut self.displaced);
        for cell in [below, cell, cell + IVec3::Y] {
            let Some(old) =
                self.block(cell).filter(|old| left > 0 && old.liquid().is_none_or(|own| own == liquid))
            else {
                continue;
            };
            let new = old.with_amount(liquid, old.amount() + left);
            left -= new.amount() - old.amount();
            self.changed.entry(cell).or_insert(CellChange::new(cell, old, new)).after = new;
        }
    }

    /// Adds a block's volume to the ground under a cell, to the nearest corner.
    fn pour(&mut self, mut cell: CellPos, grain: Block, material: Material) {
        let whole = grain.walls().volume() as i32;
        let (first, mut left) = (cell, whole);
        let mut random = random_at(cell.to_ivec3(), self.tick);
        for _ in 0..LONGEST_ROLL {
            let below = cell + IVec3::NEG_Y;
            let Some(raised) = self.heap(cell, material) else {
                cell.y += 1;
                if cell.y > first.y { break } else { continue }
            };
            if let Some(lower) = self.heap(below, material) {
                // Over an edge, it falls on as it is.
                if left == whole && [raised, lower] == [0, 0] && (cell.x, cell.z) != (first.x, first.z) {
                    return self.put(cell, grain);
                }
                cell = below;
                continue;
            }
            let choices = match self.hollow(below, material) {
                Some(filled) => vec![vec![(below, filled)]],
                None => match self.raise_a_corner(cell, raised, material, random.usize(..4)) {
                    Ok(choices) => choices.into(),
                    Err(edge) => {
                        cell = edge;
                        continue;
                    }
                },
            };
            let mut gain = |&(cell, new): &(CellPos, Block)| {
                new.walls().volume() as i32 - self.block(cell).unwrap_or_default().walls().volume() as i32
            };
            let costed = choices
                .into_iter()
                .map(|additions| (additions.iter().map(&mut gain).sum::<i32>(), additions));
            let Some((cost, additions)) = costed.min_by_key(|(cost, _)| (cost - left).abs()) else { break };
            if cost >= 2 * left && left < whole {
                return;
            }
            additions.into_iter().for_each(|(cell, block)| self.put(cell, block));
            left -= cost;
        }
        if left == whole {
            self.put(first, grain);
        }
    }

    /// A block that is open at the top, such as a slope of stone, with the rest of its cell filled.
    fn hollow(&mut self, cell: CellPos, material: Material) -> Option<Block> {
        let block = self
            .block(cell)
            .filter(|block| block.prop().is_none() && block.walls().section(Face::PosY) != Section::FULL)?;
        Some(Block::from_solid(block.walls(), block.solid_material()?, material).with_grain(block.grain()))
    }

    /// The new blocks around the first of a cell's low corners that has a floor all round, with hips and with
    /// the thinner corners of the table. Or else a cell without a floor.
    fn raise_a_corner(
        &mut self,
        cell: CellPos,
        raised: usize,
        material: Material,
        first: usize,
    ) -> Result<[Vec<(CellPos, Block)>; 2], CellPos> {
        let mut edge = None;
        for corner in (first..first + 4).map(|corner| corner % 4).filter(|corner| raised >> corner & 1 == 0) {
            let [x, z] = CORNERS[corner];
            let around = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[along_x, along_z]| {
                let next = cell + IVec3::new(along_x * (2 * x - 1), 0, along_z * (2 * z - 1));
                let shared = CORNERS.iter().position(|&own| own == [x ^ along_x, z ^ along_z]).unwrap_or(0);
                self.heap(next, material).map(|mask| (next, mask | 1 << shared))
            });
            // Nothing passes between two walls that meet at the corner.
            let reached = &around[..if around[1].is_none() && around[2].is_none() { 1 } else { 4 }];
            let lacks_floor = |ground: &mut Self, cell: CellPos| {
                let below = cell + IVec3::NEG_Y;
                ground.heap(below, material).is_some() || ground.hollow(below, material).is_some()
            };
            match reached.iter().flatten().find(|&&(next, _)| lacks_floor(self, next)) {
                Some(&(next, _)) => edge = edge.or(Some(next)),
                None => {
                    let heap = |is_thin: bool| {
                        let solid = |mask: usize| HEAPS[mask][usize::from(is_thin && mask.count_ones() == 1)];
                        reached
                            .iter()
                            .flatten()
                            .map(|&(next, mask)| {
                                (next, Block::from_solid(solid(mask), material, Material::AIR))
                            })
                            .collect()
                    };
                    return Ok([false, true].map(heap));
                }
            }
        }
        Err(edge.unwrap_or(cell))
    }
}
