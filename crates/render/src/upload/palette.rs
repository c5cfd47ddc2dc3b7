//! The materials on the GPU.

use tetravox_chunk::Side;
use tetravox_scene::{Looks, MaterialLook};

use super::tables::table;
use super::texture_layout::TextureLayout;

/// The table that `material_at` reads in the shaders.
pub(crate) fn materials(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    looks: &Looks,
    layout: &TextureLayout,
) -> wgpu::TextureView {
    let pack = |look: &MaterialLook| {
        let [red, green, blue, alpha] = (look.color * 65535.0 + 0.5).as_uvec4().to_array();
        let [top, wall, bottom] =
            Side::ALL.map(|side| look.texture(side).map_or(0, |index| layout.number(index)));
        let [variation, gloss] = [look.variation, look.gloss].map(|share| (share * 255.0 + 0.5) as u32);
        let flags = u32::from(look.material.is_cutout())
            | u32::from(look.material.is_liquid()) << 1
            | u32::from(look.material.is_translucent()) << 2
            | u32::from(look.natural) << 3;
        [
            red | green << 16,
            blue | alpha << 16,
            top | wall << 16,
            bottom | ((look.repeats * 8.0) as u32) << 12 | variation << 16 | gloss << 24,
            flags,
            look.emission.to_bits(),
            look.relief.to_bits(),
            look.sway.to_bits(),
        ]
    };
    table(device, queue, looks.all().iter().map(pack).collect())
}
