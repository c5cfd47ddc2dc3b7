//! Where a loose block lands it raises corners of the ground, and rolls on from any that would be steeper than 1:1. So
//! heaps are cones of slopes and hips.

use std::sync::LazyLock;

use glam::IVec3;
use tetravox_chunk::internal::BlockLiquidExt;
use tetravox_chunk::{Block, CellPos, Material};
use tetravox_shape::{Crease, Face, Fold, Section, Solid};

use super::ground::Ground;
use crate::seed::random_at;

/// How many cells a block rolls in one tick.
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

impl Ground<'_> {
    /// Plants are buried, and any other prop holds a block up.
    pub(super) fn is_fixture(&self, block: Block) -> bool {
        block.prop().is_some_and(|placed| !self.world.materials().prop_definition(placed.prop()).is_foliage())
    }

    /// The raised corners of a cell that is empty, or holds a part of a heap of a material.
    pub(super) fn heap(&mut self, cell: CellPos, material: Material) -> Option<usize> {
        let block = self.block(cell).filter(|&block| !self.is_fixture(block))?;
        let walls = Some(block.walls())
            .filter(|&walls| walls == Solid::AIR || walls == block.solid_where(|part| part == material))?;
        HEAPS[..ALL_RAISED].iter().position(|solids| solids.contains(&walls))
    }

    /// Adds a block's volume to the ground under a cell, to the nearest corner. If it rolls over an edge instead, this
    /// gives the cell that it falls on from.
    pub(super) fn pour(&mut self, mut cell: CellPos, grain: Block, tick: u64) -> Option<CellPos> {
        let material = grain.material();
        let whole = grain.walls().volume() as i32;
        let (first, mut left) = (cell, whole);
        let mut random = random_at(cell.to_ivec3(), tick);
        for _ in 0..LONGEST_ROLL {
            let below = cell + IVec3::NEG_Y;
            let Some(raised) = self.heap(cell, material) else {
                cell.y += 1;
                continue;
            };
            if let Some(lower) = self.heap(below, material) {
                // Over an edge, it falls on as it is.
                if left == whole && [raised, lower] == [0, 0] && (cell.x, cell.z) != (first.x, first.z) {
                    return Some(cell);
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
                return None;
            }
            additions.into_iter().for_each(|(cell, block)| self.put(cell, block));
            left -= cost;
        }
        (left == whole).then_some(cell)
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
