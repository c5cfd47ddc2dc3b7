//! Showing what a click would place.

use tetravox::glam::Vec4;
use tetravox::light::Light;
use tetravox::prelude::*;
use tetravox::shape::Solid;

pub(super) const GHOST_OUTLINE: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.8);
const GHOST_TINT: Vec4 = Vec4::new(1.15, 1.15, 1.15, 0.6);
/// A prop has no outline, and is often thin.
const PROP_TINT: Vec4 = Vec4::new(1.4, 1.4, 1.4, 0.75);

/// The models of the last frame's ghosts, which the next is likely to need.
#[derive(Default)]
pub(crate) struct Ghosts(Vec<(Block, Model)>);

impl Ghosts {
    pub(crate) fn show(&mut self, context: &mut Context, blocks: impl Iterator<Item = (CellPos, Block)>) {
        let mut old = std::mem::take(&mut self.0);
        for (cell, block) in blocks {
            let kept = old.iter().position(|(shown, _)| *shown == block);
            let model = kept.map_or_else(|| Model::new(&grid_of(block)), |place| old.swap_remove(place).1);
            let mut instance = Instance::at(cell.corner());
            instance.tint = if block.prop().is_some() { PROP_TINT } else { GHOST_TINT };
            instance.light = Some(Light::OPEN_SKY);
            context.extras.model(&model, instance);
            if block.prop().is_none() {
                let solid =
                    if block.is_shaped() { block.solid_where(Material::is_solid) } else { Solid::CUBE };
                context.extras.outline_solid(cell, solid, GHOST_OUTLINE);
            }
            self.0.push((block, model));
        }
    }
}

/// A block, with the other cells of its prop.
pub(crate) fn whole_prop(block: Block, materials: &Materials) -> Grid {
    let cells = materials.prop_cells(CellPos::default(), block);
    let region =
        cells.iter().fold(Region::from(CellPos::default()), |region, &(cell, _)| region.union(cell.into()));
    let mut grid = Grid::new(region.size().as_uvec3());
    cells.into_iter().for_each(|(cell, part)| _ = grid.set(cell - region.min(), part));
    grid
}

pub(crate) fn grid_of(block: Block) -> Grid {
    Grid::from_fn([1, 1, 1], |_| block)
}
