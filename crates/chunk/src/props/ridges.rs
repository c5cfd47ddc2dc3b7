//! The props that close a roof over an odd span. Every list has them, so that any tool can place them.

use std::sync::{LazyLock, OnceLock};

use glam::IVec3;
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Solid, Symmetry};

use super::entry::{PropEntry, PropSource};
use super::handle::Prop;
use crate::internal::MaterialExt;
use crate::{Block, CellPos, Grid, Material, Mount, PlacedProp, PropDef, PropState, Region};

/// The heights at the corners and middles of a column, by z and then x, in steps of what a roof rises over half a cell.
pub type RidgeHeights = [[u8; 3]; 3];

/// Every way for a ridge to cross a column, in the order of their handles.
pub(super) const PIECES: [(&str, RidgeHeights); 10] = [
    ("ridge", [[0, 1, 0], [0, 1, 0], [0, 1, 0]]),
    ("ridge_end", [[0, 1, 0], [0, 1, 0], [0, 0, 0]]),
    ("peak", [[0, 0, 0], [0, 1, 0], [0, 0, 0]]),
    ("ridge_bend", [[0, 1, 0], [0, 1, 1], [0, 0, 0]]),
    ("ridge_tee", [[0, 1, 0], [1, 1, 1], [0, 0, 0]]),
    ("ridge_cross", [[0, 1, 0], [1, 1, 1], [0, 1, 0]]),
    ("ridge_into_slope", [[2, 2, 2], [1, 1, 1], [0, 1, 0]]),
    ("ridge_into_hip", [[2, 1, 0], [1, 1, 0], [0, 1, 0]]),
    ("ridges_into_hip", [[2, 1, 0], [1, 1, 1], [0, 1, 0]]),
    ("ridge_saddle", [[2, 1, 0], [1, 1, 1], [0, 1, 2]]),
];

/// Each state's name, the height of its eaves in quarters, and its rise from there in eighths of a block.
/// Saves hold a state's index, so the order never changes.
const STATES: [(&str, i64, i64); 10] = [
    ("1/1", 0, 4),
    ("1/2", 0, 2),
    ("1/2+2", 2, 2),
    ("1/4", 0, 1),
    ("1/4+1", 1, 1),
    ("1/4+2", 2, 1),
    ("1/4+3", 3, 1),
    ("2/1", 0, 8),
    ("3/1", 0, 12),
    ("4/1", 0, 16),
];

/// The state of a ridge whose eaves are so many quarters high, and which rises so many eighths of a block.
pub fn ridge_state(eaves: i64, rise: i64) -> Option<usize> {
    STATES.iter().position(|state| (state.1, state.2) == (eaves, rise))
}

/// The piece that has some heights, turned to suit. `None` where a plain solid has them.
pub fn ridge_piece(heights: RidgeHeights) -> Option<PlacedProp> {
    let has = |own: &RidgeHeights, symmetry: Symmetry| {
        Region::new([-1, 0, -1], [1, 0, 1]).cells().all(|point| {
            let at = |heights: &RidgeHeights, point: IVec3| {
                heights[(point.z + 1) as usize][(point.x + 1) as usize]
            };
            at(own, point.to_ivec3()) == at(&heights, symmetry.apply(point.to_ivec3()))
        })
    };
    static UPRIGHT: LazyLock<Vec<Symmetry>> =
        LazyLock::new(|| Symmetry::all().filter(|symmetry| symmetry.apply(IVec3::Y) == IVec3::Y).collect());
    (0..).zip(&PIECES).find_map(|(index, (_, own))| {
        Some(PlacedProp::new(Prop(index)).transformed(*UPRIGHT.iter().find(|&&symmetry| has(own, symmetry))?))
    })
}

pub(super) fn entry(prop: Prop) -> &'static PropEntry {
    static ENTRIES: [OnceLock<PropEntry>; PIECES.len()] = [const { OnceLock::new() }; PIECES.len()];
    ENTRIES[prop.index()].get_or_init(|| define(PIECES[prop.index()]))
}

fn define((name, heights): (&str, RidgeHeights)) -> PropEntry {
    let state = |(name, eaves, rise): (&str, i64, i64)| {
        let block = |cell: CellPos| {
            let corners = [[0, 0], [1, 0], [1, 1], [0, 1]]
                .map(|[x, z]| heights[cell.z as usize + z][cell.x as usize + x]);
            let least = corners.into_iter().min().unwrap_or(0);
            let low = 2 * eaves + rise * i64::from(least) - 4 * i64::from(cell.y);
            let solid = Solid::roof_cell(low, low + rise, corners.map(|height| height > least));
            Block::from_solid(solid, Material::STAND_IN, Material::AIR)
        };
        let highest = 2 * eaves + rise * i64::from(heights[0][0].max(1));
        PropState::new(name, Grid::from_fn([2, 2 * (highest as u32).div_ceil(8), 2], block))
    };
    let states = Vec::from_iter(STATES.map(state));
    let plain = PropDef::new(name, 2, states[0].grid.clone());
    let (tags, mount) = (vec!["roof".to_owned()], Mount::Free);
    PropEntry::new(
        PropDef { states, tags, mount, takes_material: true, seamless: true, ..plain },
        PropSource::Builtin,
    )
}
