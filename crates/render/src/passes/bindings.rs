//! The first bind group, which every pass uses: the frame, the tables of shapes, and the materials.

use tetravox_scene::{Looks, Mipmap};
use wgpu::{BindingResource, BufferUsages, FilterMode, MipmapFilterMode};

use super::frame::FrameUniforms;
use crate::culling::{CASCADES, CUBE_FACES, FAR_CASCADES};
use crate::device::{Layouts, Quality, bind, buffer_holding, create_buffer};
use crate::draws::STYLE_BYTES;
use crate::extras::PointLight;
use crate::upload::textures::{self, TextureArrays};
use crate::upload::{TextureLayout, noise, palette, tables};

/// The distance between the frames of two passes in their buffer: a multiple of every device's alignment.
const FRAME_STRIDE: u32 = (size_of::<FrameUniforms>() as u32).next_multiple_of(256);

/// The sun's cascades have the first slots in that buffer, and the lights' cube faces the last.
pub(super) const CAMERA_SLOT: usize = CASCADES + FAR_CASCADES;
pub(super) const HELD_SLOT: usize = CAMERA_SLOT + 1;
pub(super) const FIRST_CUBE_SLOT: usize = HELD_SLOT + 1;
const SLOTS: usize = FIRST_CUBE_SLOT + CUBE_FACES * PointLight::LIMIT;

/// The group, with what is needed to make it again when the materials or the quality change.
pub(crate) struct CommonBindings {
    frames: wgpu::Buffer,
    pub styles: wgpu::Buffer,
    polygons: wgpu::TextureView,
    sections: wgpu::Buffer,
    noise: wgpu::TextureView,
    texture_layout: TextureLayout,
    textures: Option<TextureArrays>,
    /// Their slopes, once a quality has needed them.
    slopes: Option<TextureArrays>,
    bind_group: Option<wgpu::BindGroup>,
}

impl CommonBindings {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let frames_size = u64::from(FRAME_STRIDE) * SLOTS as u64;
        Self {
            frames: create_buffer(device, BufferUsages::UNIFORM | BufferUsages::COPY_DST, frames_size),
            styles: create_buffer(device, BufferUsages::STORAGE | BufferUsages::COPY_DST, STYLE_BYTES),
            polygons: tables::polygons(device, queue),
            sections: buffer_holding(device, queue, BufferUsages::UNIFORM, &tables::sections()),
            noise: noise::texture(device, queue),
            texture_layout: TextureLayout::default(),
            slopes: None,
            textures: None,
            bind_group: None,
        }
    }

    pub(crate) fn rebind(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layouts: &Layouts,
        looks: &Looks,
        quality: Quality,
    ) {
        if self.textures.is_none() || self.texture_layout.texture_count() != looks.textures().len() {
            let sides = Vec::from_iter(looks.textures().iter().map(Mipmap::side));
            self.texture_layout = TextureLayout::new(&sides, device.limits().max_texture_array_layers);
            (self.textures, self.slopes) = (None, None);
        }
        let layout = &self.texture_layout;
        let textures = &*self.textures.get_or_insert_with(|| textures::colors(device, queue, looks, layout));
        let slopes = match quality {
            Quality::Low => textures,
            _ => &*self.slopes.get_or_insert_with(|| textures::slopes(device, queue, looks, layout)),
        };
        let smooth = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        };
        let (filter, mipmap_filter) = match quality {
            Quality::Low => (FilterMode::Nearest, MipmapFilterMode::Nearest),
            _ => (FilterMode::Linear, MipmapFilterMode::Linear),
        };
        let for_blocks = wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter,
            anisotropy_clamp: quality.anisotropy(),
            ..smooth.clone()
        };
        let frame = wgpu::BufferBinding {
            buffer: &self.frames,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<FrameUniforms>() as u64),
        };
        let materials = palette::materials(device, queue, looks, layout);
        let samplers = [for_blocks, smooth].map(|sampler| device.create_sampler(&sampler));
        let resources = [
            BindingResource::Buffer(frame),
            BindingResource::TextureView(&self.polygons),
            BindingResource::TextureView(&materials),
            self.sections.as_entire_binding(),
            BindingResource::TextureView(&textures[0]),
            BindingResource::Sampler(&samplers[0]),
            BindingResource::TextureView(&self.noise),
            BindingResource::Sampler(&samplers[1]),
            self.styles.as_entire_binding(),
            BindingResource::TextureView(&slopes[0]),
            BindingResource::TextureView(&textures[1]),
            BindingResource::TextureView(&textures[2]),
            BindingResource::TextureView(&slopes[1]),
            BindingResource::TextureView(&slopes[2]),
        ];
        self.bind_group = Some(bind(device, &layouts.common, resources));
    }

    /// How many arrays the materials' textures lie in.
    pub(crate) fn texture_arrays(&self) -> usize {
        self.texture_layout.arrays.len()
    }

    /// Gives a pass its frame. Each pass of a picture needs a slot of its own.
    pub(crate) fn set(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        queue: &wgpu::Queue,
        slot: usize,
        frame: &FrameUniforms,
    ) {
        let offset = slot as u32 * FRAME_STRIDE;
        queue.write_buffer(&self.frames, offset.into(), bytemuck::bytes_of(frame));
        pass.set_bind_group(0, self.bind_group.as_ref(), &[offset]);
    }
}
