//! Doors: the props that can be used, and have a state `shut` and a state `open`.

use tetravox_chunk::{Block, Materials};

/// A shut door's block when it is open.
pub(crate) fn opened(materials: &Materials, block: Block) -> Option<Block> {
    let placed = block.prop()?;
    let definition = materials.prop_definition(placed.prop());
    let is_shut = definition.usable && definition.state(placed.state()).name == "shut";
    let open = is_shut.then(|| definition.find_state("open")).flatten()?;
    let open = Block::from_prop(placed.in_state(open), block.material(), block.fill());
    Some(block.liquid().map_or(open, |liquid| open.flooded(liquid, block.liquid_height())))
}
