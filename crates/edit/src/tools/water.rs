//! Flooding and draining, by flood fill through the openings that sections leave.

use std::collections::BinaryHeap;

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{BlockLiquidExt, MaterialsPropExt};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_shape::{Face, Section, Solid};
use tetravox_world::World;

use super::blocks::Blocks;
use super::combine::liquid;
use crate::error::ActionError;
use crate::plan::Plan;

/// How far a flood or a drained liquid may reach from its first cell, and how many cells it may fill.
const REACH: u16 = 256;
const MOST_CELLS: usize = 1 << 21;
/// How far from a change of the ground the liquid that it lets in may run.
const SPILL_REACH: u16 = 32;
/// An opening wider than this counts as no gap.
const WIDEST_GAP: i32 = 24;

/// Cells that are joined, each with the one that it was reached from.
type Reached = FxHashMap<CellPos, CellPos>;

/// A world's blocks, with a plan on top.
struct Basin<'a> {
    blocks: &'a Blocks<'a>,
    planned: &'a Plan,
}

impl Plan {
    /// Pours a liquid into a hollow, up to the top of a cell. Liquid that is there already counts as a shore.
    ///
    /// # Errors
    /// When the cell is full, or the liquid would run more than 256 blocks away or fill over 2²¹ cells.
    pub fn flood(world: &World, cell: impl Into<CellPos>, material: Material) -> Result<Self, ActionError> {
        let (cell, blocks, planned) = (cell.into(), Blocks::new(world), Self::new());
        let basin = Basin { blocks: &blocks, planned: &planned };
        if !material.is_liquid() {
            return Err(ActionError::NotALiquid);
        }
        if world.read_block(cell)?.solid_where(Material::is_solid) == Solid::CUBE {
            return Err(ActionError::NoRoom(cell));
        }
        let filled = basin.fill(cell, Region::from(cell).grown(REACH));
        let filled = filled.map_err(|way_out| ActionError::WouldEscape(basin.leak(&way_out)));
        blocks.check()?;
        Ok(filled?.into_keys().map(|cell| (cell, wetted(blocks.get(cell), material))).collect())
    }

    /// Removes all the liquid that is joined to a cell's, or to the first liquid straight below it.
    ///
    /// # Errors
    /// When there is none, or it reaches farther than a [flood](Self::flood) may.
    pub fn drain(world: &World, cell: impl Into<CellPos>) -> Result<Self, ActionError> {
        let (cell, blocks, planned) = (cell.into(), Blocks::new(world), Self::new());
        let basin = Basin { blocks: &blocks, planned: &planned };
        world.read_block(cell)?;
        let is_wet = |cell: CellPos| !liquid(blocks.get(cell)).is_air();
        let start =
            basin.down_from(cell).find(|&cell| is_wet(cell)).ok_or(ActionError::NothingToDrain(cell))?;
        let wet = basin.search(start, Region::from(start).grown(REACH), is_wet);
        blocks.check()?;
        let wet = wet.map_err(|_| ActionError::TooMuchToDrain)?;
        Ok(wet.into_keys().map(|cell| (cell, wetted(blocks.get(cell), Material::AIR))).collect())
    }
}

/// The highest cell straight above one from which a [flood](Plan::flood) would stay in its hollow.
pub fn highest_flood_level(world: &World, cell: impl Into<CellPos>) -> Option<CellPos> {
    let (cell, blocks) = (cell.into(), Blocks::new(world));
    let basin = Basin { blocks: &blocks, planned: &Plan::new() };
    let up = std::iter::successors(Some(cell), |&cell| basin.step(cell, Face::PosY));
    let dry = Vec::from_iter(up.take(REACH.into()).filter(|&cell| basin.is_dry(cell)));
    basin.highest_held(&dry).map(|(brim, _)| brim)
}

/// Lets the liquids beside a plan run into the room that it makes. It fails with the cell where one would come in
/// and not stay near.
pub(crate) fn spill(blocks: &Blocks<'_>, plan: &mut Plan) -> Result<(), CellPos> {
    let Some(bounds) = plan.region().map(|region| region.grown(SPILL_REACH)) else { return Ok(()) };
    let basin = Basin { blocks, planned: plan };
    let inflow = |cell: CellPos| {
        let sources = Face::ALL
            .into_iter()
            .filter(|&face| face != Face::NegY)
            .filter_map(|face| basin.step(cell, face));
        sources
            .map(|source| liquid(basin.block(source)))
            .find(|liquid| !liquid.is_air())
            .map(|liquid| (cell, liquid))
    };
    let opened = plan.blocks().filter(|&(cell, new)| new != blocks.get(cell) && basin.is_dry(cell));
    let mut inflows = Vec::from_iter(opened.filter_map(|(cell, _)| inflow(cell)));
    inflows.sort_by_key(|(cell, _)| -cell.y);
    for (start, material) in inflows {
        let filled = Basin { blocks, planned: plan }.fill(start, bounds).map_err(|_| start)?;
        for cell in filled.into_keys() {
            plan.set(cell, wetted(blocks.after(plan, cell), material));
        }
    }
    Ok(())
}

/// A block with a liquid, or air, around its solid or its prop.
pub(crate) fn wetted(block: Block, around: Material) -> Block {
    let replaced = |part: Material| if part.is_solid() { part } else { around };
    let own = if block.prop().is_some() { block.material() } else { replaced(block.material()) };
    let wet = block.with_materials(own, replaced(block.fill()));
    if wet.has_partial_level() { wet.flooded(around, 1.0) } else { wet }
}

impl Basin<'_> {
    fn block(&self, cell: CellPos) -> Block {
        self.blocks.after(self.planned, cell)
    }

    fn is_dry(&self, cell: CellPos) -> bool {
        let block = self.block(cell);
        (liquid(block).is_air() || block.has_partial_level())
            && block.solid_where(Material::is_solid) != Solid::CUBE
    }

    fn section(&self, cell: CellPos, face: Face) -> Section {
        match self.block(cell) {
            block if block.prop().is_some() => self.blocks.materials().light_section(block, face),
            block => block.solid_where(Material::is_solid).section(face),
        }
    }

    /// The neighbour behind a face, unless the face is sealed.
    fn step(&self, cell: CellPos, face: Face) -> Option<CellPos> {
        let next = cell + face.normal();
        (!self.section(cell, face).seals_with(self.section(next, face.opposite()))).then_some(next)
    }

    fn down_from(&self, cell: CellPos) -> impl Iterator<Item = CellPos> {
        std::iter::successors(Some(cell), |&cell| self.step(cell, Face::NegY)).take(REACH.into())
    }

    fn fill(&self, start: CellPos, bounds: Region) -> Result<Reached, Vec<CellPos>> {
        self.search(start, bounds, |cell| cell.y <= start.y && self.is_dry(cell))
    }

    /// A greedy best-first search for the cells that can be reached from one. It fails with a path out of `bounds`,
    /// if there is one. The farthest cell is always taken next, so an open way out is found at once.
    fn search(
        &self,
        start: CellPos,
        bounds: Region,
        may_enter: impl Fn(CellPos) -> bool,
    ) -> Result<Reached, Vec<CellPos>> {
        let mut reached = Reached::from_iter(may_enter(start).then_some((start, start)));
        let mut frontier = BinaryHeap::from_iter(reached.keys().map(|&start| (0, start)));
        while let Some((_, cell)) = frontier.pop() {
            if !bounds.contains(cell) || !cell.is_in_world() || reached.len() > MOST_CELLS {
                let mut way = Vec::from_iter(std::iter::successors(Some(cell), |cell| {
                    Some(reached[cell]).filter(|_| *cell != start)
                }));
                way.reverse();
                return Err(way);
            }
            for face in Face::ALL {
                let next = cell + face.normal();
                if !reached.contains_key(&next) && may_enter(next) && self.step(cell, face).is_some() {
                    reached.insert(next, cell);
                    frontier.push(((next - start).length_squared(), next));
                }
            }
        }
        Ok(reached)
    }

    /// Of some cells that stand one on another, the highest from which a flood stays, and what that fills.
    fn highest_held(&self, upwards: &[CellPos]) -> Option<(CellPos, Reached)> {
        let fill = |cell: CellPos| self.fill(cell, Region::from(cell).grown(REACH)).ok();
        let highest = *upwards[..upwards.partition_point(|&cell| fill(cell).is_some())].last()?;
        Some((highest, fill(highest)?))
    }

    /// The narrowest place on a way out, just past the part of the hollow that would hold.
    fn leak(&self, way_out: &[CellPos]) -> CellPos {
        let mut below = Vec::from_iter(self.down_from(way_out[0]).skip(1));
        below.reverse();
        let (brim, held) = self.highest_held(&below).unwrap_or_default();
        let is_over_hollow = |cell: &CellPos| {
            let under = CellPos { y: brim.y, ..*cell };
            held.contains_key(&under) || !liquid(self.block(*cell + IVec3::NEG_Y)).is_air()
        };
        let past = way_out.iter().take(REACH as usize / 2).rposition(is_over_hollow);
        let candidates = past
            .map_or(way_out, |last| &way_out[(last + 1).min(way_out.len() - 1)..way_out.len().min(last + 9)]);
        let run = |cell: CellPos, face: Face| {
            std::iter::successors(Some(cell), |&cell| self.step(cell, face)).take(WIDEST_GAP as usize).count()
        };
        let width = |&&cell: &&CellPos| {
            (run(cell, Face::NegX) + run(cell, Face::PosX)).min(run(cell, Face::NegZ) + run(cell, Face::PosZ))
        };
        *candidates.iter().min_by_key(width).unwrap_or(&way_out[0])
    }
}
