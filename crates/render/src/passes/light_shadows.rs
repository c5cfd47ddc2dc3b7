//! The depth of the world's blocks as each moving light sees it. A map is kept until its light moves or a chunk
//! changes.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wgpu::{BindingResource, BufferUsages};

use super::context::PassContext;
use super::setup::{Setup, Stage};
use super::shadow_maps::depth_layers;
use crate::culling::{CUBE_FACES, LIGHT_MAP_SIDE};
use crate::device::{Layouts, bind, create_buffer, depth_attachment};
use crate::extras::PointLight;

/// `PointLight` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuLight {
    position: Vec3,
    reach: f32,
    color: Vec3,
    layer: i32,
}

/// `PointLights` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightUniforms {
    count: [u32; 4],
    list: [GpuLight; PointLight::LIMIT],
}

/// What a map shows: a light's position and reach, and the revision of the world's meshes.
type Contents = (DVec3, f32, u64);

pub(crate) struct LightShadowPass {
    uniforms: wgpu::Buffer,
    /// None until there is a light, since each takes 6 MiB.
    layers: Vec<(wgpu::TextureView, Option<Contents>)>,
    /// For the pass that reads the maps.
    pub bind_group: wgpu::BindGroup,
}

impl LightShadowPass {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        Self { layers: Vec::new(), ..Self::with_size(device, layouts, [1, 1, 2]) }
    }

    fn with_size(device: &wgpu::Device, layouts: &Layouts, size: [u32; 3]) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniforms = create_buffer(device, usage, size_of::<LightUniforms>() as u64);
        let (all, layers) = depth_layers(device, size);
        let resources = [BindingResource::TextureView(&all), uniforms.as_entire_binding()];
        let bind_group = bind(device, &layouts.lights, resources);
        Self { uniforms, layers: layers.into_iter().map(|layer| (layer, None)).collect(), bind_group }
    }

    /// Gives each light a layer, and returns those whose maps must be drawn. `revision` is that of the world's
    /// meshes, or `None` if they may move by themselves.
    pub(crate) fn assign(
        &mut self,
        (device, queue, layouts): (&wgpu::Device, &wgpu::Queue, &Layouts),
        lights: &[PointLight],
        eye: DVec3,
        revision: Option<u64>,
    ) -> Vec<(usize, PointLight)> {
        if lights.is_empty() {
            return Vec::new();
        }
        if lights.len() > self.layers.len() {
            // OpenGL takes a texture of one layer for no array.
            let count = lights.len().next_power_of_two().max(2) as u32;
            *self = Self::with_size(device, layouts, [3 * LIGHT_MAP_SIDE, 2 * LIGHT_MAP_SIDE, count]);
        }
        let contents = |light: &PointLight| revision.map(|revision| (light.position, light.reach, revision));
        let kept = Vec::from_iter(lights.iter().map(|light| {
            self.layers.iter().position(|(_, shown)| shown.is_some() && *shown == contents(light))
        }));
        let mut free = (0..self.layers.len()).filter(|&layer| !kept.contains(&Some(layer)));
        let mut uniforms = LightUniforms { count: [lights.len() as u32; 4], ..Zeroable::zeroed() };
        let mut outdated = Vec::new();
        for ((light, kept), listed) in lights.iter().zip(&kept).zip(&mut uniforms.list) {
            let layer = kept.or_else(|| free.next()).expect("there is a layer for each light");
            outdated.extend(kept.is_none().then_some((layer, *light)));
            self.layers[layer].1 = contents(light);
            let position = (light.position - eye).as_vec3();
            *listed = GpuLight { position, reach: light.reach, color: light.color, layer: layer as i32 };
        }
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        outdated
    }

    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder, context: &mut PassContext<'_>) {
        let side = LIGHT_MAP_SIDE as f32;
        for casters in &context.lists.light_casters {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("a light's shadows"),
                depth_stencil_attachment: Some(depth_attachment(&self.layers[casters.layer].0, false)),
                ..Default::default()
            });
            for (face, (to_clip, lists)) in casters.faces.iter().enumerate() {
                pass.set_viewport((face % 3) as f32 * side, (face / 3) as f32 * side, side, side, 0.0, 1.0);
                context.bind_cube_face(&mut pass, casters.layer * CUBE_FACES + face, *to_clip);
                context.draw_faces(&mut pass, Stage::TwoSidedShadow, Setup::SHADOWS, &lists.opaque);
                context.draw_faces(&mut pass, Stage::CutoutShadow, Setup::SHADOWS, &lists.cutout);
            }
        }
    }
}
