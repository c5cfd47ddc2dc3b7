//! Drawing egui's meshes with the least shader that will do.
//!
//! A software adapter runs every branch of egui's own, its integer divisions included.

use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{TextureFilter, TextureOptions, TextureWrapMode};
use egui_wgpu::ScreenDescriptor;

use crate::render::Gpu;

pub(crate) struct LeanPainter {
    pipeline: wgpu::RenderPipeline,
}

impl LeanPainter {
    /// `None` where egui's own shader is as fast, or has more to do.
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Option<Self> {
        if gpu.adapter().get_info().device_type != wgpu::DeviceType::Cpu || format.is_srgb() {
            return None;
        }
        let source = wgpu::ShaderSource::Wgsl(tetravox_shaders::INTERFACE.into());
        let module = &gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("interface"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(vertices)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Some(Self { pipeline })
    }

    /// Whether they are all plain meshes, with no callback of a game's among them.
    pub(crate) fn can_paint(shapes: &[ClippedPrimitive]) -> bool {
        shapes.iter().all(|shape| matches!(shape.primitive, Primitive::Mesh(_)))
    }

    /// `textures` holds the meshes' textures.
    pub(crate) fn paint(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        textures: &egui_wgpu::Renderer,
        shapes: &[ClippedPrimitive],
        screen: &ScreenDescriptor,
    ) {
        let pixels = egui::Vec2::from(screen.size_in_pixels.map(|side| side as f32));
        let to_clip = egui::vec2(2.0, -2.0) * screen.pixels_per_point / pixels;
        pass.set_pipeline(&self.pipeline);
        for ClippedPrimitive { clip_rect, primitive } in shapes {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(egui_wgpu::Texture { texture: Some(texture), options: Some(options), .. }) =
                textures.texture(&mesh.texture_id)
            else {
                continue;
            };
            let [low, high] = [clip_rect.min, clip_rect.max].map(|corner| {
                (corner.to_vec2() * screen.pixels_per_point).round().clamp(egui::Vec2::ZERO, pixels)
            });
            if mesh.is_empty() || (high - low).min_elem() <= 0.0 {
                continue;
            }
            let place = |vertex: &Vertex| Vertex {
                pos: egui::pos2(-1.0, 1.0) + vertex.pos.to_vec2() * to_clip,
                ..*vertex
            };
            let vertices = Vec::from_iter(mesh.vertices.iter().map(place));
            let vertices = buffer(gpu, wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&vertices));
            let indices = buffer(gpu, wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices));
            pass.set_scissor_rect(
                low.x as u32,
                low.y as u32,
                (high.x - low.x) as u32,
                (high.y - low.y) as u32,
            );
            pass.set_bind_group(0, &self.bind(gpu.device(), texture, *options), &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..mesh.indices.len() as u32, 0, 0..1);
        }
    }

    fn bind(
        &self,
        device: &wgpu::Device,
        texture: &wgpu::Texture,
        options: TextureOptions,
    ) -> wgpu::BindGroup {
        let [mag_filter, min_filter] =
            [options.magnification, options.minification].map(|filter| match filter {
                TextureFilter::Nearest => wgpu::FilterMode::Nearest,
                TextureFilter::Linear => wgpu::FilterMode::Linear,
            });
        let wrap = match options.wrap_mode {
            TextureWrapMode::ClampToEdge => wgpu::AddressMode::ClampToEdge,
            TextureWrapMode::Repeat => wgpu::AddressMode::Repeat,
            TextureWrapMode::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
        };
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            mag_filter,
            min_filter,
            ..Default::default()
        });
        let view = texture.create_view(&Default::default());
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        })
    }
}

fn buffer(gpu: &Gpu, usage: wgpu::BufferUsages, bytes: &[u8]) -> wgpu::Buffer {
    let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes.len() as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    gpu.queue().write_buffer(&buffer, 0, bytes);
    buffer
}
