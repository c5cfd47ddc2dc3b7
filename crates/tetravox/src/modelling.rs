//! Grids of slopes and corners from a few numbers, for models and scenery.
//!
//! The numbers say which corners of cells are inside, and each cell gets the shape that spans its own. Outlines
//! that are level, upright or at 45° come out exactly.

use glam::IVec3;

use crate::chunk::{Block, CellPos, Grid, Material};
use crate::fit::facet_of;

/// The depth of a corner that is outside the outline: far below any other, so that it is the last that a shape
/// takes in.
const BLANK: i32 = -100;

/// An eight-sided solid about the vertical, from its radius at each height, bottom first: a tower, a tree
/// or a chessman. The grid is twice the greatest radius wide, and has a layer between each two radii.
///
/// ```
/// use tetravox::prelude::*;
///
/// let stone = tetravox::materials::builtin().get("stone")?;
/// let tower = tetravox::modelling::lathe(&[3, 2, 2, 2, 3, 2, 1, 0], |_| stone);
/// assert_eq!(tower.size().to_array(), [6, 7, 6]);
/// assert_eq!(tower.get([3, 1, 3]), stone.into());
/// # Ok::<(), tetravox::Error>(())
/// ```
pub fn lathe(radii: &[u8], paint: impl FnMut(CellPos) -> Material) -> Grid {
    let widest = i32::from(radii.iter().copied().max().unwrap_or(0));
    let radius = |height: i32| radii.get(height as usize).copied().map_or(BLANK, i32::from);
    let depth = |cell: CellPos, corner: IVec3| {
        // One bevel for both ends of a layer keeps its diagonal faces flat.
        let bevel = (radius(cell.y).min(radius(cell.y + 1)) + 1) * 2 / 5;
        let IVec3 { x, z, .. } = (corner - widest).abs();
        radius(corner.y) - x.max(z).max(x + z - bevel)
    };
    faceted(IVec3::new(2 * widest, radii.len() as i32 - 1, 2 * widest), depth, paint)
}

/// A solid whose left mirrors its right, from its side view: an animal, a hull or a knight's head.
///
/// Each character is a corner of cells. A digit says how far the solid reaches to either side there, along x,
/// and any other character is outside. Rows run downwards, and columns from the front (−z) to the back.
///
/// ```
/// use tetravox::prelude::*;
///
/// let planks = tetravox::materials::builtin().get("planks")?;
/// let boat = tetravox::modelling::profile(&["0122222", ".011111"], |_| planks);
/// assert_eq!(boat.size().to_array(), [4, 1, 6]);
/// assert_eq!(boat.get([2, 0, 4]), planks.into());
/// # Ok::<(), tetravox::Error>(())
/// ```
pub fn profile(rows: &[&str], paint: impl FnMut(CellPos) -> Material) -> Grid {
    let reach = |character: char| character.to_digit(10).map_or(BLANK, |digit| digit as i32);
    let rows = Vec::from_iter(rows.iter().rev().map(|row| Vec::from_iter(row.chars().map(reach))));
    let widest = rows.iter().flatten().copied().fold(0, i32::max);
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let depth = |_, corner: IVec3| {
        let reach = rows.get(corner.y as usize).and_then(|row| row.get(corner.z as usize));
        reach.unwrap_or(&BLANK) - (corner.x - widest).abs()
    };
    faceted(IVec3::new(2 * widest, rows.len() as i32 - 1, columns as i32 - 1), depth, paint)
}

/// `depth` is asked for a cell and each of its corners, and is negative outside.
fn faceted(
    size: IVec3,
    depth: impl Fn(CellPos, IVec3) -> i32,
    mut paint: impl FnMut(CellPos) -> Material,
) -> Grid {
    Grid::from_fn(size.max(IVec3::ONE).as_uvec3(), |cell| {
        Block::new(facet_of(cell, |corner| depth(cell, corner).into()), paint(cell))
    })
}
