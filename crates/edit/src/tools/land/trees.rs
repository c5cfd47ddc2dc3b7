//! The trees on ground that changes.

use std::collections::VecDeque;

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, Material, Region, neighbours};
use tetravox_shape::{Axis, Extent, Face, Solid};

use super::soil::Soil;
use super::survey::{Column, Land, Standing};
use crate::plan::Plan;
use crate::tools::combine::liquid;
use crate::tools::extents::extruded;

/// How far a tree reaches from its foot sideways, and upwards, in cells.
const SPREAD: i32 = 7;
const HEIGHT: i32 = 32;

impl Land<'_> {
    /// The part of a cell that a column's trunk takes, or would take if it went straight on down, and its wood.
    pub(super) fn trunk(&self, column: &Column, cell: CellPos) -> Option<(Solid, Material)> {
        let wood_in = |cell: CellPos| {
            let mut parts = self.blocks.get(cell).solids();
            parts
                .find(|&(_, part)| self.soil.is_wood(part.into()))
                .filter(|_| column.standing == Standing::Tree)
        };
        wood_in(cell).or_else(|| {
            let (foot, wood) =
                wood_in(column.top).or(wood_in(column.top + IVec3::Y)).filter(|_| cell.y <= column.top.y)?;
            Some((extruded(foot.section(Face::NegY), Axis::Y, Extent::FULL).into(), wood))
        })
    }

    /// Clears the trees of some columns. Each block belongs to the trunk from which a breadth-first search through
    /// wood and leaves comes to it first, so the crowns of the trees that stay are kept.
    pub(crate) fn fell(&self, is_felled: impl Fn(IVec2) -> bool) -> Plan {
        let trunks = self.columns.iter().filter(|(_, column)| column.standing == Standing::Tree);
        let mut feet =
            Vec::from_iter(trunks.map(|(&place, column)| (column.top + IVec3::Y, is_felled(place))));
        feet.sort_unstable();
        let felled = Vec::from_iter(feet.iter().filter(|foot| foot.1).map(|foot| foot.0));
        feet.retain(|&(foot, _)| {
            felled.iter().any(|&other| (other - foot).with_y(0).abs().max_element() <= 2 * SPREAD)
        });

        let mut owners = FxHashMap::from_iter(feet.iter().map(|&foot| (foot.0, foot)));
        let mut queue = VecDeque::from_iter(feet.iter().map(|foot| foot.0));
        while let Some(cell) = queue.pop_front() {
            let owner @ (foot, _) = owners[&cell];
            let room = Region::new(
                foot + IVec3::new(-SPREAD, -1, -SPREAD),
                foot + IVec3::new(SPREAD, HEIGHT, SPREAD),
            );
            for next in neighbours().map(|step| cell + step).filter(|&next| room.contains(next)) {
                let block = self.blocks.get(next);
                let is_wood = self.soil.is_wood(block);
                if (is_wood || Soil::is_leaves(block)) && !owners.contains_key(&next) {
                    owners.insert(next, owner);
                    // Wood costs nothing to cross, so a whole trunk is reached before any leaf.
                    if is_wood { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        let cleared = |cell: CellPos| {
            let old = self.blocks.get(cell);
            let ground = old.solids().find(|&(_, part)| self.soil.is_ground(part, cell));
            let (solid, material) = ground.unwrap_or((Solid::AIR, old.material()));
            (cell, Block::from_solid(solid, material, liquid(old)))
        };
        owners.into_iter().filter(|(_, (_, is_felled))| *is_felled).map(|(cell, _)| cleared(cell)).collect()
    }
}
