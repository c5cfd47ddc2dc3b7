//! The render pipelines, made when they are first needed.

use rustc_hash::FxHashMap;

use super::setup::{Setup, Stage};
use crate::device::Layouts;
use crate::draws::Placement;
use crate::extras::{GpuLine, MeshVertex, linking};
use crate::upload::Geometry;

pub(crate) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    layouts: Layouts,
    has_several_texture_arrays: bool,
    made: FxHashMap<(Stage, Setup), wgpu::RenderPipeline>,
}

pub(super) fn compile(device: &wgpu::Device, source: String) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("tetravox"), source })
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let module = compile(device, linking::surfaces(&[]));
        Self {
            device: device.clone(),
            module,
            layouts: layouts.clone(),
            has_several_texture_arrays: false,
            made: FxHashMap::default(),
        }
    }

    /// Makes every pipeline anew from another module.
    pub(crate) fn set_source(&mut self, source: String) {
        self.module = compile(&self.device, source);
        self.made.clear();
    }

    /// Says how many arrays the materials' textures lie in.
    pub(crate) fn set_texture_arrays(&mut self, count: usize) {
        if std::mem::replace(&mut self.has_several_texture_arrays, count > 1) != (count > 1) {
            self.made.clear();
        }
    }

    pub(crate) fn get(&mut self, stage: Stage, setup: Setup) -> &wgpu::RenderPipeline {
        let (stage, setup) = setup.drawing(stage, setup.geometry);
        if !self.made.contains_key(&(stage, setup)) {
            self.made.insert((stage, setup), self.make(stage, setup));
        }
        &self.made[&(stage, setup)]
    }

    /// Makes those of some stages that are missing, and returns them.
    pub(crate) fn prepare(&mut self, stages: &[Stage], setup: Setup) -> Vec<wgpu::RenderPipeline> {
        let mut new = Vec::new();
        for &stage in stages {
            for (stage, setup) in stage.geometries().iter().map(|&geometry| setup.drawing(stage, geometry)) {
                if !self.made.contains_key(&(stage, setup)) {
                    new.push(self.get(stage, setup).clone());
                }
            }
        }
        new
    }

    /// How many have been made since the module was.
    pub(crate) fn count(&self) -> usize {
        self.made.len()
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
        let (faces, image) = (Some(&self.layouts.faces), Some(&self.layouts.image));
        let face_vertex = &*face_vertex(stage, setup);
        // With the second bind group, and how many there are.
        let (vertex, instances, second, groups) = match stage {
            Stage::Sky => ("sky_vertex", None, None, 1),
            Stage::StretchedSky => ("stretched_sky_vertex", None, image, 2),
            Stage::Drops => ("drop_vertex", None, faces, 2),
            Stage::Lines => {
                ("line_vertex", instanced(size_of::<GpuLine>(), &GpuLine::ATTRIBUTES[..]), None, 1)
            }
            Stage::OpaqueShadow | Stage::TwoSidedShadow | Stage::CutoutShadow => {
                (face_vertex, placements, faces, 2)
            }
            Stage::MeshShadow => ("mesh_vertex", placements, image, 2),
            Stage::Mesh | Stage::TranslucentMesh => ("mesh_vertex", placements, image, 4),
            // They read nothing from it, but wgpu does not bind the later groups again after a gap.
            Stage::Particles => ("particle_vertex", placements, faces, 4),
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
            Stage::Opaque if setup.gouraud && setup.geometry == Geometry::Faces => Some("wide_fragment"),
            Stage::Opaque | Stage::Distant if setup.gouraud => Some("gouraud_opaque_fragment"),
            Stage::Foliage => Some("gouraud_opaque_fragment"),
            Stage::Cutout if setup.gouraud => Some("gouraud_cutout_fragment"),
            Stage::Opaque | Stage::Hazy | Stage::Distant => Some("opaque_fragment"),
            Stage::Cutout => Some("cutout_fragment"),
            Stage::DistantLiquid => Some("distant_liquid_fragment"),
            Stage::Drops => Some("drop_fragment"),
            Stage::Sky => Some("sky_fragment"),
            Stage::StretchedSky => Some("stretched_sky_fragment"),
            Stage::Translucent | Stage::Ghost => Some("translucent_fragment"),
            Stage::Lines => Some("line_fragment"),
            Stage::MeshShadow => Some("mesh_shadow_fragment"),
            Stage::Mesh => Some("mesh_fragment"),
            Stage::TranslucentMesh => Some("translucent_mesh_fragment"),
            Stage::Particles => Some("particle_fragment"),
            Stage::Labels => Some("label_fragment"),
        };
        let is_strip = matches!(stage, Stage::Lines | Stage::Particles | Stage::Labels | Stage::Drops);
        let blends = is_strip || matches!(stage, Stage::Translucent | Stage::Ghost | Stage::TranslucentMesh);
        let targets = Vec::from_iter(setup.color.map(|format| {
            Some(wgpu::ColorTargetState {
                blend: blends.then_some(wgpu::BlendState::ALPHA_BLENDING),
                // With high dynamic range, alpha holds the nearness of the solids.
                write_mask: if blends && setup.hdr {
                    wgpu::ColorWrites::COLOR
                } else {
                    wgpu::ColorWrites::ALL
                },
                format,
            })
        }));
        let mut constants = setup.constants(Some(stage)).to_vec();
        constants.push(("SEVERAL_TEXTURE_ARRAYS", self.has_several_texture_arrays.into()));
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
                    Stage::Opaque
                        | Stage::Foliage
                        | Stage::Distant
                        | Stage::DistantLiquid
                        | Stage::OpaqueShadow
                        | Stage::Ghost
                )
                .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: setup.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(!blends && !matches!(stage, Stage::Sky | Stage::StretchedSky)),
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

/// The name of a vertex shader in `entries.wgsl`.
fn face_vertex(stage: Stage, setup: Setup) -> String {
    let form = match setup.geometry {
        Geometry::Faces => "face",
        Geometry::Quads => "quad",
        Geometry::SmoothFaces | Geometry::SimpleFaces => "smooth",
    };
    match stage {
        Stage::OpaqueShadow | Stage::TwoSidedShadow => format!("{form}_shadow_vertex"),
        Stage::CutoutShadow => format!("{form}_cutout_shadow_vertex"),
        _ if setup.gouraud => format!("{form}_gouraud_vertex"),
        _ => format!("{form}_vertex"),
    }
}
