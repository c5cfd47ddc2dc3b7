//! The program's own pass: a yellow sheet that shares the world's depth.

use tetravox::prelude::*;
use tetravox::wgpu::{self, util::DeviceExt};

use crate::canvas::{COLOR, Canvas, DEPTH, SAMPLES, SIZE};

const CORNERS: [[f64; 3]; 4] = [[-3.0, 1.0, 0.0], [3.0, 1.0, 0.0], [-3.0, 3.0, 0.0], [3.0, 3.0, 0.0]];
const SHADER: &str = "
    @vertex fn place(@location(0) clip: vec4f) -> @builtin(position) vec4f { return clip; }
    @fragment fn paint() -> @location(0) vec4f { return vec4f(1.0, 1.0, 0.0, 1.0); }";

pub(crate) struct Sheet(wgpu::RenderPipeline);

impl Sheet {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let corners = wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4],
        };
        Self(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(corners)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                // The world's depth is reversed: nearer is greater.
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        }))
    }

    pub(crate) fn draw(&self, device: &wgpu::Device, queue: &wgpu::Queue, canvas: &Canvas, camera: &Camera) {
        let to_clip = tetravox::render::projection(camera, f64::from(SIZE.width) / f64::from(SIZE.height));
        let clip =
            CORNERS.map(|corner| to_clip * (DVec3::from(corner) - camera.position).as_vec3().extend(1.0));
        let corners = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: clip
                .map(|corner| corner.to_array().map(f32::to_ne_bytes))
                .as_flattened()
                .as_flattened(),
            usage: wgpu::BufferUsages::VERTEX,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.color,
                depth_slice: None,
                resolve_target: Some(&canvas.resolved),
                ops: keep(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &canvas.depth,
                depth_ops: Some(keep()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.0);
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..4, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

fn keep<T>() -> wgpu::Operations<T> {
    wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store }
}
