//! Making one prop of a whole build.

use glam::{IVec3, UVec3};
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{Block, CellPos, Grid, Materials, PropDef};

use crate::error::Result;
use crate::warnings::Warnings;
use crate::{Blueprint, FormatError, grids};

/// The most small blocks along a side of a prop.
const LONGEST: u32 = PropDef::MAX_RESOLUTION as u32 * PropDef::MAX_SIZE;

/// A blueprint that holds the prop once. `size` is the most small blocks along a side.
pub(crate) fn into_prop(
    build: &Blueprint,
    name: &str,
    size: Option<u32>,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    if let Some(size) = size.filter(|&size| size > LONGEST) {
        return Err(FormatError::Invalid(format!("a prop's size may be at most {LONGEST}, and not {size}")));
    }
    let mut materials = Materials::clone(build.materials());
    let inner_props = build.grid().chunks().map(|(position, _)| build.props_in(position).count()).sum();
    let mut blocks =
        grids::map_blocks(build.grid(), |block| if block.prop().is_some() { Block::AIR } else { block });
    warnings.count("props were left out, since a prop can hold none", inner_props);
    let (own, most) = (blocks.size().max_element(), size.unwrap_or(LONGEST));
    if own > most {
        blocks = scaled_down(&blocks, own, most);
        warnings.add(format!("it was scaled down from {own} blocks to {most}"));
    }
    let resolution = blocks.size().max_element().min(PropDef::MAX_RESOLUTION.into());
    let cells = blocks.size().map(|side| side.div_ceil(resolution));
    let mut padded = Grid::new(cells * resolution);
    padded.paste(((padded.size() - blocks.size()) / 2).with_y(0).as_ivec3(), &blocks);

    let lights = padded.blocks().map(|(_, block)| materials.light_of(block));
    let light = lights.fold([0; 3], |most, light| [0, 1, 2].map(|channel| most[channel].max(light[channel])));
    let mut definition = PropDef::new(name, resolution as u8, padded);
    definition.states[0].light = light;
    let prop = materials.add_prop(definition)?;
    let mut grid = Grid::new(cells);
    materials
        .prop_cells([0; 3], materials.prop_block(prop))
        .into_iter()
        .for_each(|(cell, block)| _ = grid.set(cell, block));
    Ok(Blueprint::assemble(grid, materials))
}

/// Each new cell is a cube of the commonest material in it, so that thin parts are kept.
fn scaled_down(grid: &Grid, from: u32, to: u32) -> Grid {
    let scaled = |cell: CellPos| (cell.to_ivec3().as_i64vec3() * i64::from(to) / i64::from(from)).as_ivec3();
    let mut counts = FxHashMap::<(IVec3, _), u32>::default();
    for (cell, block) in grid.blocks() {
        *counts.entry((scaled(cell), block.solid_material().unwrap_or(block.material()))).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&((_, material), count)| (count, material));
    let mut smaller = Grid::new(scaled(grid.region().max()).as_uvec3() + UVec3::ONE);
    counts.into_iter().for_each(|((cell, material), _)| _ = smaller.set(cell, Block::cube(material)));
    smaller
}
