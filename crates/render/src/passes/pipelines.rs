//! The render pipelines, made when they are first needed.

use rustc_hash::FxHashMap;
use tetravox_scene::Shading;

use crate::device::DEPTH_FORMAT;
use crate::device::Layouts;
use crate::draws::Placement;
use crate::extras::{GpuLine, MeshVertex, linking};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    OpaqueShadow,
    /// Back faces too, so that a light inside a wall shines out of neither side.
    TwoSidedShadow,
    CutoutShadow,
    Opaque,
    Cutout,
    Distant,
    Sky,
    Translucent,
    /// Models that are tinted see-through. Only their fronts are drawn.
    Ghost,
    Lines,
    MeshShadow,
    Mesh,
    TranslucentMesh,
    Particles,
    Labels,
}

/// All that a pipeline depends on but its stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    pub color: Option<wgpu::TextureFormat>,
    pub depth: wgpu::TextureFormat,
    pub samples: u32,
    pub shading: Shading,
    pub detailed: bool,
    pub clear_day: bool,
    pub moving_lights: bool,
    /// Whether a stage that draws faces draws the quads of props instead.
    pub is_quads: bool,
}

impl Setup {
    pub(crate) const SHADOWS: Self = Self {
        color: None,
        depth: DEPTH_FORMAT,
        samples: 1,
        shading: Shading::Lit,
        detailed: false,
        clear_day: false,
        moving_lights: false,
        is_quads: false,
    };

    pub(crate) fn constants(self) -> [(&'static str, f64); 5] {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let is_linear = |format: wgpu::TextureFormat| {
            format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
        };
        let shading = match self.shading {
            Shading::Albedo => 1.0,
            Shading::Normals => 2.0,
            _ => 0.0,
        };
        [
            ("SHADING", shading),
            ("DETAILED", self.detailed.into()),
            ("CLEAR_DAY", self.clear_day.into()),
            ("MOVING_LIGHTS", self.moving_lights.into()),
            ("ENCODE_SRGB", (!self.color.is_some_and(is_linear)).into()),
        ]
    }
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layouts: Layouts,
    made: FxHashMap<(Stage, Setup), wgpu::RenderPipeline>,
}

fn compile(device: &wgpu::Device, source: String) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("tetravox"), source })
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let module = compile(device, linking::surfaces(&[]));
        Self { device: device.clone(), module, layouts: layouts.clone(), made: FxHashMap::default() }
    }

    /// Makes every pipeline anew from another module.
    pub(crate) fn set_source(&mut self, source: String) {
        self.module = compile(&self.device, source);
        self.made.clear();
    }

    pub(crate) fn get(&mut self, stage: Stage, setup: Setup) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&(stage, setup)) {
            self.made.insert((stage, setup), self.make(stage, setup));
        }
        &self.made[&(stage, setup)]
    }

    fn make(&self, stage: Stage, setup: Setup) -> wgpu::RenderPipeline {
        let instanced = |stride: usize, attributes| {
            Some(wgpu::VertexBufferLayout {
                array_stride: stride as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes,
            })
        };
        let placements = instanced(size_of::<Placement>(), &Placement::ATTRIBUTES[..]);
        let face_vertex = if setup.is_quads { "quad_vertex" } else { "face_vertex" };
        let (faces, image) = (Some(&self.layouts.faces), Some(&self.layouts.image));
        // With the second bind group, and how many there are.
        let (vertex, instances, second, groups) = match stage {
            Stage::Sky => ("sky_vertex", None, None, 1),
            Stage::Lines => {
                ("line_vertex", instanced(size_of::<GpuLine>(), &GpuLine::ATTRIBUTES[..]), None, 1)
            }
            Stage::OpaqueShadow | Stage::TwoSidedShadow | Stage::CutoutShadow => {
                (face_vertex, placements, faces, 2)
            }
            Stage::MeshShadow => ("mesh_vertex", placements, image, 2),
            Stage::Mesh | Stage::TranslucentMesh => ("mesh_vertex", placements, image, 4),
            Stage::Particles => ("particle_vertex", placements, None, 4),
            Stage::Labels => ("label_vertex", placements, image, 2),
            _ => (face_vertex, placements, faces, 4),
        };
        let all_groups =
            [Some(&self.layouts.common), second, Some(&self.layouts.shadows), Some(&self.layouts.lights)];
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &all_groups[..groups],
            ..Default::default()
        };
        let is_mesh = vertex == "mesh_vertex";
        let fragment = match stage {
            Stage::OpaqueShadow | Stage::TwoSidedShadow => None,
            Stage::CutoutShadow => Some("cutout_shadow_fragment"),
            Stage::Opaque => Some("opaque_fragment"),
            Stage::Cutout => Some("cutout_fragment"),
            Stage::Distant => Some("distant_fragment"),
            Stage::Sky => Some("sky_fragment"),
            Stage::Translucent | Stage::Ghost => Some("translucent_fragment"),
            Stage::Lines => Some("line_fragment"),
            Stage::MeshShadow => Some("mesh_shadow_fragment"),
            Stage::Mesh => Some("mesh_fragment"),
            Stage::TranslucentMesh => Some("translucent_mesh_fragment"),
            Stage::Particles => Some("particle_fragment"),
            Stage::Labels => Some("label_fragment"),
        };
        let is_strip = matches!(stage, Stage::Lines | Stage::Particles | Stage::Labels);
        let blends = is_strip || matches!(stage, Stage::Translucent | Stage::Ghost | Stage::TranslucentMesh);
        let targets = Vec::from_iter(setup.color.map(|format| {
            Some(wgpu::ColorTargetState {
                blend: blends.then_some(wgpu::BlendState::ALPHA_BLENDING),
                ..format.into()
            })
        }));
        let constants = setup.constants();
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.unwrap_or(vertex)),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers: &Vec::from_iter(
                    instances.into_iter().chain(is_mesh.then_some(MeshVertex::LAYOUT)).map(Some),
                ),
            },
            fragment: fragment.map(|fragment| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: if is_strip { wgpu::PrimitiveTopology::TriangleStrip } else { Default::default() },
                cull_mode: matches!(
                    stage,
                    Stage::Opaque | Stage::Distant | Stage::OpaqueShadow | Stage::Ghost
                )
                .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: setup.depth,
                depth_write_enabled: Some(!blends && stage != Stage::Sky),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                // A ghost often lies in the plane of the block that it would replace.
                bias: if stage == Stage::Ghost {
                    wgpu::DepthBiasState { constant: 64, slope_scale: 1.0, clamp: 0.0 }
                } else {
                    Default::default()
                },
            }),
            multisample: wgpu::MultisampleState { count: setup.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
