//! What the shaders' three groups hold: the frame and its tables, a page of faces, and the shadow maps.

use tetravox_scene::Looks;
use tetravox_scene::internal::LooksExt;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferUsages, FilterMode, MipmapFilterMode, ShaderStages};

use crate::cascades::CASCADES;
use crate::frame::Frame;
use crate::props::STYLE_BYTES;
use crate::{Quality, clouds, palette, stream, tables, target};

/// The distance between the frames of two passes in their buffer: a multiple of every device's alignment.
const FRAME_STRIDE: u32 = (size_of::<Frame>() as u32).next_multiple_of(256);

pub(crate) struct Layouts {
    pub common: wgpu::BindGroupLayout,
    pub faces: wgpu::BindGroupLayout,
    pub shadows: wgpu::BindGroupLayout,
    /// A mesh's texture, in place of the faces.
    pub image: wgpu::BindGroupLayout,
}

pub(crate) fn layout<const N: usize>(
    device: &wgpu::Device,
    bindings: [(ShaderStages, BindingType); N],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = Vec::from_iter((0..).zip(bindings).map(entry));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(crate) fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries = Vec::from_iter(
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
    );
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

impl Layouts {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        use wgpu::TextureViewDimension::{D2, D2Array};
        use wgpu::{BufferBindingType, SamplerBindingType, TextureSampleType};

        let buffer =
            |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let storage = (ShaderStages::VERTEX, buffer(BufferBindingType::Storage { read_only: true }, false));
        let texture = |sample_type, view_dimension| {
            (
                ShaderStages::FRAGMENT,
                BindingType::Texture { sample_type, view_dimension, multisampled: false },
            )
        };
        let sampler = |kind| (ShaderStages::FRAGMENT, BindingType::Sampler(kind));
        let color = TextureSampleType::Float { filterable: true };
        let common = [
            (ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform, true)),
            storage,
            storage,
            (ShaderStages::VERTEX, buffer(BufferBindingType::Uniform, false)),
            texture(color, D2Array),
            sampler(SamplerBindingType::Filtering),
            texture(color, D2),
            sampler(SamplerBindingType::Filtering),
            (ShaderStages::VERTEX_FRAGMENT, storage.1),
        ];
        Self {
            common: layout(device, common),
            faces: layout(device, [storage]),
            image: layout(device, [texture(color, D2), sampler(SamplerBindingType::Filtering)]),
            shadows: layout(
                device,
                [texture(TextureSampleType::Depth, D2Array), sampler(SamplerBindingType::Comparison)],
            ),
        }
    }
}

/// The first group, with what is needed to make it again when the materials or the quality change.
pub(crate) struct Common {
    frames: wgpu::Buffer,
    pub styles: wgpu::Buffer,
    polygons: wgpu::Buffer,
    sections: wgpu::Buffer,
    clouds: wgpu::TextureView,
    /// With the number of textures in it.
    textures: Option<(wgpu::TextureView, usize)>,
    bind_group: Option<wgpu::BindGroup>,
}

impl Common {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let clouds = wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            ..target::plain_texture([clouds::SIDE, clouds::SIDE, 1], wgpu::TextureFormat::R8Unorm)
        };
        let clouds = device.create_texture_with_data(queue, &clouds, Default::default(), &clouds::noise());
        let frames_size = u64::from(FRAME_STRIDE) * (1 + CASCADES as u64);
        Self {
            frames: stream::create(device, BufferUsages::UNIFORM | BufferUsages::COPY_DST, frames_size),
            styles: stream::create(device, BufferUsages::STORAGE | BufferUsages::COPY_DST, STYLE_BYTES),
            polygons: stream::create_holding(device, queue, BufferUsages::STORAGE, &tables::polygons()),
            sections: stream::create_holding(device, queue, BufferUsages::UNIFORM, &tables::sections()),
            clouds: clouds.create_view(&Default::default()),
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
        let count = looks.textures().len();
        self.textures.take_if(|(_, known)| *known != count);
        let (textures, _) =
            self.textures.get_or_insert_with(|| (palette::textures(device, queue, looks), count));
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
            size: wgpu::BufferSize::new(size_of::<Frame>() as u64),
        };
        let materials = palette::materials(device, queue, looks);
        let samplers = [for_blocks, smooth].map(|sampler| device.create_sampler(&sampler));
        let resources = [
            BindingResource::Buffer(frame),
            self.polygons.as_entire_binding(),
            materials.as_entire_binding(),
            self.sections.as_entire_binding(),
            BindingResource::TextureView(textures),
            BindingResource::Sampler(&samplers[0]),
            BindingResource::TextureView(&self.clouds),
            BindingResource::Sampler(&samplers[1]),
            self.styles.as_entire_binding(),
        ];
        self.bind_group = Some(bind(device, &layouts.common, resources));
    }

    /// Gives a pass its frame. Each pass of a picture needs a slot of its own.
    pub(crate) fn set(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        queue: &wgpu::Queue,
        slot: usize,
        frame: &Frame,
    ) {
        let offset = slot as u32 * FRAME_STRIDE;
        queue.write_buffer(&self.frames, offset.into(), bytemuck::bytes_of(frame));
        pass.set_bind_group(0, self.bind_group.as_ref(), &[offset]);
    }
}
