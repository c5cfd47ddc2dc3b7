//! Crops: the props that are tagged `crop`. The first state is the ripe one, and the others lead to it in order.

use tetravox_chunk::{Block, Materials, PlacedProp};

pub(super) fn is_growing(materials: &Materials, placed: PlacedProp) -> bool {
    placed.state() != 0 && materials.prop_definition(placed.prop()).tags.iter().any(|tag| tag == "crop")
}

/// A growing crop at its next stage. One of several cells grows when its first does.
pub(super) fn grown(materials: &Materials, block: Block) -> Option<Block> {
    let placed =
        block.prop().filter(|&placed| is_growing(materials, placed) && placed.part().max_element() == 0)?;
    let next = (placed.state() + 1) % materials.prop_definition(placed.prop()).states.len();
    let grown = Block::from_prop(placed.in_state(next), block.material(), block.fill());
    Some(block.liquid().map_or(grown, |liquid| grown.flooded(liquid, block.liquid_height())))
}
