//! The materials and their textures on the GPU.

use tetravox_scene::Looks;
use tetravox_scene::internal::{Look, LooksExt, Mipmap};
use wgpu::util::DeviceExt;

use super::tables::table;
use crate::device::plain_texture;

/// A layer's number has 12 bits.
const MOST_LAYERS: u32 = 1 << 12;

/// Layer 0 is white, for plain colours. Textures past the device's limit show as that too.
fn usable_textures<'a>(device: &wgpu::Device, looks: &'a Looks) -> &'a [Mipmap] {
    let room = device.limits().max_texture_array_layers.min(MOST_LAYERS) as usize - 2;
    &looks.textures()[..looks.textures().len().min(room)]
}

/// The table that `material_at` reads in the shaders.
pub(crate) fn materials(device: &wgpu::Device, queue: &wgpu::Queue, looks: &Looks) -> wgpu::TextureView {
    let usable = usable_textures(device, looks).len();
    let pack = |look: &Look| {
        let [red, green, blue, alpha] = (look.color * 65535.0 + 0.5).as_uvec4().to_array();
        let [top, wall, bottom] =
            look.textures.map(|texture| texture.filter(|&at| at < usable).map_or(0, |at| at as u32 + 1));
        let [variation, gloss] = [look.variation, look.gloss].map(|share| (share * 255.0 + 0.5) as u32);
        let flags = u32::from(look.material.is_cutout())
            | u32::from(look.material.is_liquid()) << 1
            | u32::from(look.material.is_translucent()) << 2
            | u32::from(look.is_natural) << 3;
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

/// Every texture at the size of the largest. Layers do not bleed into one another as an atlas's tiles do.
pub(crate) fn textures(device: &wgpu::Device, queue: &wgpu::Queue, looks: &Looks) -> wgpu::TextureView {
    array(device, queue, looks, wgpu::TextureFormat::Rgba8UnormSrgb, [u8::MAX; 4], Mipmap::pixels)
}

/// The slopes of each texture for bump mapping, with its brightness as the height.
pub(crate) fn slopes(device: &wgpu::Device, queue: &wgpu::Queue, looks: &Looks) -> wgpu::TextureView {
    array(device, queue, looks, wgpu::TextureFormat::Rg8Snorm, [0; 2], slopes_at)
}

fn slopes_at(texture: &Mipmap, wanted_side: u32) -> Vec<[u8; 2]> {
    let side = wanted_side.min(texture.side());
    let brightness =
        |[red, green, blue, _]: [u8; 4]| f32::from(red) + 2.0 * f32::from(green) + f32::from(blue);
    let heights = Vec::from_iter(texture.pixels(side).into_iter().map(brightness));
    // Dark textures have as much relief as light ones, and a coarser mip level has gentler slopes.
    let mean = heights.iter().sum::<f32>() / heights.len() as f32;
    let scale = 64.0 / (mean + 64.0) * side as f32 / texture.side() as f32;
    let height = |x: u32, y: u32| heights[((x & (side - 1)) + (y & (side - 1)) * side) as usize];
    let slope = |x: u32, y: u32| {
        let [x, y] = [x, y].map(|along| (along >> (wanted_side / side).ilog2()) + side);
        [height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1)]
            .map(|rise| ((rise * scale) as i8).cast_unsigned())
    };
    (0..wanted_side).flat_map(|y| (0..wanted_side).map(move |x| slope(x, y))).collect()
}

/// A layer for each texture after a blank one. `level` gives a texture's pixels at a side.
fn array<const N: usize>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    looks: &Looks,
    format: wgpu::TextureFormat,
    blank: [u8; N],
    level: impl Fn(&Mipmap, u32) -> Vec<[u8; N]>,
) -> wgpu::TextureView {
    let textures = usable_textures(device, looks);
    let side = textures.iter().map(Mipmap::side).max().unwrap_or(1);
    let mip_level_count = side.ilog2() + 1;
    // OpenGL would take one layer for a plain texture, and a multiple of six for a cube map.
    let needed = textures.len() + 1;
    let layers = needed + usize::from(needed == 1 || needed.is_multiple_of(6));
    let mut pixels = Vec::new();
    for layer in 0..layers {
        let texture = layer.checked_sub(1).and_then(|at| textures.get(at));
        for side in (0..mip_level_count).map(|level| side >> level) {
            pixels.extend(
                texture.map_or_else(|| vec![blank; side.pow(2) as usize], |texture| level(texture, side)),
            );
        }
    }
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        ..plain_texture([side, side, layers as u32], format)
    };
    let texture =
        device.create_texture_with_data(queue, &descriptor, Default::default(), pixels.as_flattened());
    texture.create_view(&Default::default())
}
