//! Emptying the inside of a mesh, by a flood fill from its openings.

use std::collections::VecDeque;

use glam::IVec3;

use super::volume::{Volume, flag, is_inside, neighbours};
use crate::Progress;
use crate::error::Result;

/// Whether a cell is inside, clear of the surface and not yet emptied.
#[inline]
fn is_core(flags: u8) -> bool {
    is_inside(flags) && flags & (flag::CROSSED | flag::CUBE | flag::HOLLOW) == 0
}

/// Empties what an opening of a block leads into, or else all the inside. Says whether there was any.
pub(super) fn empty(volume: &mut Volume, is_all: bool, progress: &Progress) -> Result<bool> {
    let (size, mut has_emptied) = (volume.cells.size, false);
    for y in 0..size.y {
        progress.report("hollowing", y as usize, size.y as usize)?;
        for (z, x) in (0..size.z).flat_map(|z| (0..size.x).map(move |x| (z, x))) {
            let cell = IVec3::new(x, y, z);
            let is_open_air = |near: IVec3| {
                let flags = volume.cells.get(near);
                !is_inside(flags) && flags & (flag::CROSSED | flag::CUBE) == 0
            };
            if is_core(volume.cells.get(cell)) && (is_all || neighbours(cell).into_iter().any(is_open_air)) {
                flood(volume, cell);
                has_emptied = true;
            }
        }
    }
    Ok(has_emptied)
}

fn flood(volume: &mut Volume, start: IVec3) {
    let cells = &mut volume.cells;
    cells.mark(start, flag::HOLLOW);
    let mut waiting = VecDeque::from([start]);
    while let Some(cell) = waiting.pop_front() {
        for near in neighbours(cell) {
            if is_core(cells.get(near)) {
                cells.mark(near, flag::HOLLOW);
                waiting.push_back(near);
            } else if cells.has(near, flag::CROSSED) {
                // A fold may be too thin to close the shell, so a cube backs it. A room is seen from within, and
                // there the cube takes its place.
                cells.mark(if cells.has(cell, flag::INWARD) { near } else { cell }, flag::CUBE);
            }
        }
    }
}
