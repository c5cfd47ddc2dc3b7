//! Pointing at liquids, which an aim passes through.

use tetravox::chunk::Crossing;
use tetravox::prelude::*;

/// The cell in which a ray enters a liquid, unless it meets something solid first.
pub(crate) fn first_liquid(world: &World, ray: Ray, reach: f64) -> Option<CellPos> {
    let stops = |crossing: &Crossing| {
        crossing.into.is_solid() || crossing.into.is_liquid() && crossing.distance > 0.0
    };
    let crossing = ray.trace(reach, |position| world.chunk(position).ok_or(()), stops).ok()??;
    crossing.into.is_liquid().then_some(crossing.cell)
}

/// Whether the liquid in a cell stands against open air, as only one that was put there does.
pub(super) fn is_standing(world: &World, cell: CellPos) -> bool {
    let is_open = |face: Face| world.block(cell + face.normal()).is_some_and(Block::is_air);
    Face::ALL.into_iter().filter(|&face| face != Face::PosY).any(is_open)
}

/// A block without its liquid.
pub(super) fn dried(block: Block) -> Block {
    let [material, fill] =
        [block.material(), block.fill()].map(|part| if part.is_liquid() { Material::AIR } else { part });
    block.with_materials(material, fill)
}
