//! The materials' textures on the GPU. They are layers of arrays, which do not bleed as an atlas's tiles do.

use tetravox_scene::{Looks, Mipmap};

use super::texture_layout::{ArrayLayout, MOST_ARRAYS, TextureLayout};
use crate::device::plain_texture;

/// A view for each of the shaders' bindings. With fewer arrays than those, the last is repeated.
pub(crate) type TextureArrays = [wgpu::TextureView; MOST_ARRAYS];

pub(crate) fn colors(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    looks: &Looks,
    layout: &TextureLayout,
) -> TextureArrays {
    upload(device, queue, layout, wgpu::TextureFormat::Rgba8UnormSrgb, [u8::MAX; 4], |index, side| {
        looks.textures()[index].pixels(side)
    })
}

/// The slopes of each texture for bump mapping, with its brightness as the height.
pub(crate) fn slopes(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    looks: &Looks,
    layout: &TextureLayout,
) -> TextureArrays {
    upload(device, queue, layout, wgpu::TextureFormat::Rg8Snorm, [0; 2], |index, side| {
        slopes_at(&looks.textures()[index], side)
    })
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

/// `pixels` gives those of the texture with an index, at a side.
fn upload<const N: usize>(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &TextureLayout,
    format: wgpu::TextureFormat,
    blank: [u8; N],
    pixels: impl Fn(usize, u32) -> Vec<[u8; N]>,
) -> TextureArrays {
    let upload_array = |ArrayLayout { side, layers }: &ArrayLayout| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            mip_level_count: side.ilog2() + 1,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            ..plain_texture([*side, *side, layers.len() as u32], format)
        });
        for mip_level in 0..texture.mip_level_count() {
            let side = side >> mip_level;
            let mut level = vec![blank; side.pow(2) as usize * layers.len()];
            for (layer, index) in level.chunks_mut(side.pow(2) as usize).zip(layers) {
                index.iter().for_each(|&index| layer.copy_from_slice(&pixels(index, side)));
            }
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                level.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(side * N as u32),
                    rows_per_image: Some(side),
                },
                wgpu::Extent3d { width: side, height: side, ..texture.size() },
            );
        }
        texture.create_view(&Default::default())
    };
    let views = Vec::from_iter(layout.arrays.iter().map(upload_array));
    std::array::from_fn(|place| views[place.min(views.len() - 1)].clone())
}
