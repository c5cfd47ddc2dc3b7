//! The props that close a roof over an odd span. Every list has them, so that any tool can place them.

use std::sync::LazyLock;

use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Axis, Solid, Symmetry};

use super::entry::{PropEntry, PropSource};
use crate::internal::MaterialExt;
use crate::{Block, CellPos, Grid, Material, Mount, Prop, PropDef, PropState};

/// In the order of their handles.
pub(super) const NAMES: [&str; 3] = ["ridge", "ridge_end", "peak"];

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

pub(super) fn entry(prop: Prop) -> &'static PropEntry {
    static ENTRIES: LazyLock<[PropEntry; 3]> = LazyLock::new(|| [0, 1, 2].map(define));
    &ENTRIES[prop.index()]
}

/// `hipped_ends` is also its index.
fn define(hipped_ends: usize) -> PropEntry {
    let state = |(name, eaves, rise): (&str, i64, i64)| {
        let block = |cell: CellPos| {
            let (low, is_hip) = (2 * eaves - 4 * i64::from(cell.y), cell.z as usize + hipped_ends >= 2);
            let mut solid = Solid::pitched(low, low + rise, is_hip);
            for (axis, _) in
                [(Axis::X, cell.x), (Axis::Z, cell.z)].into_iter().filter(|&(_, along)| along == 0)
            {
                solid = solid.transformed(Symmetry::mirror(axis));
            }
            Block::from_solid(solid, Material::STAND_IN, Material::AIR)
        };
        PropState::new(name, Grid::from_fn([2, if rise > 8 { 4 } else { 2 }, 2], block))
    };
    let states = Vec::from_iter(STATES.map(state));
    let plain = PropDef::new(NAMES[hipped_ends], 2, states[0].grid.clone());
    let (tags, mount) = (vec!["roof".to_owned()], Mount::Free);
    PropEntry::new(
        PropDef { states, tags, mount, takes_material: true, is_seamless: true, ..plain },
        PropSource::Builtin,
    )
}
