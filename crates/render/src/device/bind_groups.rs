//! What the shaders' four groups hold: the frame and its tables, a page of faces, the sun's shadow maps with
//! the picture that liquids look through, and the moving lights.

use wgpu::{BindingResource, BindingType, ShaderStages};

#[derive(Clone)]
pub(crate) struct Layouts {
    pub common: wgpu::BindGroupLayout,
    pub faces: wgpu::BindGroupLayout,
    pub shadows: wgpu::BindGroupLayout,
    pub lights: wgpu::BindGroupLayout,
    /// A mesh's texture, in place of the faces.
    pub image: wgpu::BindGroupLayout,
    /// What the passes from light to pixels read, in place of the faces.
    pub glare: wgpu::BindGroupLayout,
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
        let table = (ShaderStages::VERTEX, texture(TextureSampleType::Uint, D2).1);
        let common = [
            (ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform, true)),
            table,
            table,
            (ShaderStages::VERTEX, buffer(BufferBindingType::Uniform, false)),
            texture(color, D2Array),
            sampler(SamplerBindingType::Filtering),
            texture(color, D2),
            sampler(SamplerBindingType::Filtering),
            (ShaderStages::VERTEX_FRAGMENT, storage.1),
            texture(color, D2Array),
            // The second and third arrays of textures, and of their slopes.
            texture(color, D2Array),
            texture(color, D2Array),
            texture(color, D2Array),
            texture(color, D2Array),
        ];
        Self {
            common: layout(device, common),
            faces: layout(device, [storage]),
            image: layout(device, [texture(color, D2), sampler(SamplerBindingType::Filtering)]),
            lights: layout(
                device,
                [
                    texture(TextureSampleType::Depth, D2Array),
                    (ShaderStages::FRAGMENT, buffer(BufferBindingType::Uniform, false)),
                ],
            ),
            shadows: layout(
                device,
                [
                    texture(TextureSampleType::Depth, D2Array),
                    sampler(SamplerBindingType::Comparison),
                    texture(color, D2),
                    texture(color, D2),
                ],
            ),
            glare: layout(
                device,
                [texture(color, D2), texture(color, D2), sampler(SamplerBindingType::Filtering)],
            ),
        }
    }
}
