//! Hashes that depend on nothing but IDs and names: FNV-1a, in 64 bits.

use tetravox::prelude::*;

pub fn of_texts(texts: impl IntoIterator<Item = String>) -> String {
    let bytes = texts.into_iter().flat_map(|text| text.into_bytes().into_iter().chain([b'\n']));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

/// All that a block of release 2 holds.
pub fn spelling(block: Block, materials: &Materials) -> String {
    let prop = block.prop().map(|placed| {
        let definition = materials.prop_definition(placed.prop());
        let (part, turned) = (placed.part().to_array(), placed.symmetry().apply([1, 2, 3].into()).to_array());
        format!("{} {} {part:?} {turned:?}", definition.name, definition.state(placed.state()).name)
    });
    let [material, fill] = [block.material(), block.fill()].map(|material| materials.name(material));
    let (solid, grain, reveal) = (block.solid().id(), block.grain().index(), block.reveal().prism().canonical().id());
    let liquid = (block.liquid_volume() * 6144.0).round();
    format!("{solid} {material} {fill} {grain} {reveal} {liquid} {} {}", block.is_spring(), prop.unwrap_or_default())
}

/// Runs of equal blocks, along x, then z, then y.
pub fn of_grid(grid: &Grid, materials: &Materials) -> String {
    let size = grid.size().as_ivec3();
    let cells = (0..size.y).flat_map(|y| (0..size.z).flat_map(move |z| (0..size.x).map(move |x| [x, y, z])));
    let blocks = Vec::from_iter(cells.map(|cell| grid.get(cell)));
    of_texts(blocks.chunk_by(|one, next| one == next).map(|run| format!("{} {}", run.len(), spelling(run[0], materials))))
}

pub fn of_region(world: &World, region: Region) -> String {
    of_grid(&world.read_grid(region).unwrap(), world.materials())
}
