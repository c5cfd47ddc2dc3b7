//! The world's materials as two images: an array of their textures, and a table of their looks.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use bevy::render::renderer::RenderDevice;
use tetravox::chunk::Materials;
use tetravox::chunk::Side;
use tetravox::scene::{Looks, MaterialLook, Mipmap};

use super::material::{VoxelMaterial, VoxelMaterials};

/// The textures are halved in size until they fit into this many pixels.
const MOST_PIXELS: usize = 32 << 20;
/// Keep these equal to those in `looks.wgsl`.
const LOOKS_IN_A_ROW: usize = 256;
const TEXELS_OF_A_LOOK: usize = 3;

#[derive(SystemParam)]
pub(super) struct PaletteAssets<'w> {
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<VoxelMaterial>>,
    handles: Res<'w, VoxelMaterials>,
    device: Option<Res<'w, RenderDevice>>,
}

#[derive(Default)]
pub(super) struct Palette {
    looks: Looks,
    /// The array, and how many textures it has.
    array: Option<(Handle<Image>, usize)>,
}

impl Palette {
    /// Hands new images to the shared materials if the list has changed.
    pub(super) fn follow(&mut self, list: &Materials, assets: &mut PaletteAssets) {
        if !self.looks.extend(list) {
            return;
        }
        let layers =
            assets.device.as_ref().map_or(u32::MAX, |device| device.limits().max_texture_array_layers);
        let count = self.looks.textures().len().min(layers as usize - 1);
        self.array.take_if(|(_, known)| *known != count);
        let new = || (assets.images.add(texture_array(&self.looks.textures()[..count])), count);
        let (array, _) = self.array.get_or_insert_with(new);
        let table = assets.images.add(look_table(self.looks.all(), count));
        for handle in assets.handles.iter() {
            if let Some(mut material) = assets.materials.get_mut(handle) {
                material.extension.textures = Some(array.clone());
                material.extension.looks = Some(table.clone());
            }
        }
    }
}

/// Layer 0 is white, for what has no texture.
fn texture_array(textures: &[Mipmap]) -> Image {
    let (largest, layers) = (textures.iter().map(Mipmap::side).max().unwrap_or(1), textures.len() + 1);
    let sides = Vec::from_iter(
        (0..=largest.ilog2())
            .map(|level| largest >> level)
            .filter(|side| side.pow(2) as usize * layers <= MOST_PIXELS),
    );
    let mut pixels = vec![[u8::MAX; 4]; sides.iter().map(|side| side.pow(2) as usize).sum()];
    for texture in textures {
        pixels.extend(sides.iter().flat_map(|&side| texture.pixels(side)));
    }

    let size = Extent3d { width: sides[0], height: sides[0], depth_or_array_layers: layers as u32 };
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(pixels.into_flattened());
    image.texture_descriptor.mip_level_count = sides.len() as u32;
    image.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat).set_anisotropic_filter(4);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// Only the first `texture_count` textures have a layer.
fn look_table(looks: &[MaterialLook], texture_count: usize) -> Image {
    let layer =
        |texture: Option<usize>| texture.filter(|&at| at < texture_count).map_or(0.0, |at| at as f32 + 1.0);
    let texels_of = |look: &MaterialLook| -> [[f32; 4]; TEXELS_OF_A_LOOK] {
        let [top, side, bottom] = Side::ALL.map(|side| layer(look.texture(side)));
        let finish = [look.emission, look.gloss, f32::from(look.material.is_liquid()), look.variation];
        [look.color.to_array(), [top, side, bottom, 0.0], finish]
    };
    let (width, height) = (LOOKS_IN_A_ROW * TEXELS_OF_A_LOOK, looks.len().div_ceil(LOOKS_IN_A_ROW));
    let mut texels = Vec::from_iter(looks.iter().flat_map(texels_of));
    texels.resize(width * height, [0.0; 4]);
    let bytes = texels.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba32Float, RenderAssetUsages::RENDER_WORLD)
}
