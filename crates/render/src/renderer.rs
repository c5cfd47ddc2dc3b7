//! Running the stages for one world.

mod drawing;
mod passes;
mod scaling;

use std::fmt;

use tetravox_remesh::WorldMeshes;
use tetravox_remesh::internal::WorldMeshesExt;
use tetravox_scene::{Looks, Picture, Size, View};
use tetravox_world::World;

pub(crate) use self::drawing::Shot;
use crate::culling::{ChunkSearch, FarCascades, InstanceLights};
use crate::device::{Layouts, Quality, RenderError, Target, is_lost, mute_errors_if_lost};
use crate::draws::{MeshDraws, ModelDraws, Placement, Styles};
use crate::extras::Extras;
use crate::eye::Eyes;
use crate::passes::{
    CommonBindings, DepthReader, Drawer, LightShadowPass, MainPass, Pipelines, PostprocessPass, ShadowMaps,
    UpscalePass,
};
use crate::resolution::{Resolution, Scaler};
use crate::upload::{Pool, Shelter, StoredWorld};

/// wgpu keeps a second copy of each upload until it is submitted, so `finish` submits after this many chunks.
const UPLOADS_PER_SUBMISSION: u64 = 8;

/// Rendering statistics: what the latest picture drew, and the meshing and memory behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The chunks that had faces drawn.
    pub chunks: usize,
    /// The faces drawn, not counting shadows.
    pub faces: usize,
    /// How many meshes the workers are still making.
    pub meshing: usize,
    /// The size of the GPU's buffers of faces, in bytes.
    pub face_bytes: u64,
    /// About how many blocks from the camera the [mesh budget](Renderer::set_mesh_budget) runs out. `None` while
    /// all meshes fit.
    pub budget_cutoff: Option<u32>,
    /// The width and height that the latest frame's world was drawn at, before it was
    /// [stretched](Renderer::set_resolution).
    pub resolution: [u32; 2],
}

/// The plain name of [`Figures`].
pub type RenderStats = Figures;

/// Draws one world. What it draws is what the world's viewers keep loaded.
///
/// On a lost device it draws nothing, and does not panic. Make another renderer on a new device to go on.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    layouts: Layouts,
    quality: Quality,
    /// Whether to draw in the ways that suit a driver that runs on the CPU.
    is_software: bool,
    culls: bool,
    scaler: Scaler,
    looks: Looks,
    world_meshes: WorldMeshes,
    figures: RenderStats,

    pool: Pool,
    stored: StoredWorld,
    shelter: Shelter,

    search: ChunkSearch,
    far_cascades: FarCascades,
    pub(crate) lights: InstanceLights,
    eyes: Eyes,

    models: ModelDraws,
    meshes: MeshDraws,
    styles: Styles,
    /// Kept between pictures, since fresh memory for thousands of models is slow to touch.
    placements: Vec<Placement>,

    common: CommonBindings,
    pipelines: Pipelines,
    drawer: Drawer,
    depth_reader: DepthReader,
    shadow_maps: ShadowMaps,
    light_shadow_pass: LightShadowPass,
    main_pass: MainPass,
    postprocess_pass: PostprocessPass,
    upscale_pass: UpscalePass,
}

impl Renderer {
    /// A renderer for a world. The device needs no optional feature, and `INDIRECT_FIRST_INSTANCE` makes
    /// it faster.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, world: &mut World, quality: Quality) -> Self {
        let _muted = mute_errors_if_lost(device);
        let layouts = Layouts::new(device);
        let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let mut renderer = Self {
            device: device.clone(),
            queue: queue.clone(),
            quality,
            is_software,
            culls: true,
            scaler: Scaler::default(),
            looks: Looks::new(world.materials()),
            world_meshes: WorldMeshes::new(world),
            figures: RenderStats::default(),
            pool: Pool::new(device, queue, &layouts.faces),
            stored: StoredWorld::new(is_software),
            shelter: Shelter::new(device, &layouts),
            far_cascades: FarCascades::default(),
            eyes: Eyes::default(),
            search: ChunkSearch::default(),
            lights: InstanceLights::new(world),
            models: ModelDraws::default(),
            meshes: MeshDraws::new(device, queue, &layouts),
            styles: Styles::default(),
            placements: Vec::new(),
            common: CommonBindings::new(device, queue),
            pipelines: Pipelines::new(device, &layouts),
            drawer: Drawer::new(device, queue, is_software),
            depth_reader: DepthReader::default(),
            shadow_maps: ShadowMaps::new(device, &layouts, quality),
            light_shadow_pass: LightShadowPass::new(device, &layouts),
            main_pass: MainPass::new(device, &layouts),
            postprocess_pass: PostprocessPass::new(device, &layouts),
            upscale_pass: UpscalePass::default(),
            layouts,
        };
        renderer.rebind();
        renderer
    }

    /// The quality that it draws at.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Changes the quality. No mesh has to be made again.
    pub fn set_quality(&mut self, quality: Quality) {
        if std::mem::replace(&mut self.quality, quality) != quality {
            let _muted = mute_errors_if_lost(&self.device);
            self.shadow_maps = ShadowMaps::new(&self.device, &self.layouts, quality);
            self.far_cascades = FarCascades::default();
            self.rebind();
        }
    }

    /// Sets the render scale: [`draw`](Self::draw) draws the world in fewer pixels and stretches it over the target.
    /// It applies only to a [colour texture alone](Target::new) with one sample, and never to a
    /// [`picture`](Self::picture).
    pub fn set_resolution(&mut self, resolution: Resolution) {
        self.scaler.set(resolution);
    }

    /// Limits the bytes of the chunks' meshes, as [`WorldMeshes::set_budget`] does.
    pub fn set_mesh_budget(&mut self, bytes: usize) {
        self.world_meshes.set_budget(bytes);
    }

    /// Whether to leave out hidden caves, faces that look away and, on a software adapter, other hidden faces. It
    /// changes no pixel, and is on at first.
    pub fn set_culling(&mut self, culls: bool) {
        self.culls = culls;
    }

    /// The world's materials as they are drawn, which a [`Tracer`](tetravox_scene::Tracer) can share.
    pub fn looks(&self) -> &Looks {
        &self.looks
    }

    /// The rendering statistics of the latest picture.
    pub fn figures(&self) -> Figures {
        Figures {
            meshing: self.world_meshes.pending(),
            face_bytes: self.pool.bytes(),
            budget_cutoff: self.world_meshes.budget_cutoff(),
            ..self.figures
        }
    }

    /// Follows the world's changes. A small edit is meshed at once; the rest is left to the workers, those
    /// nearest the camera first. Call it every frame, after [`World::update`]. With several cameras, give it
    /// the one that the levels of detail are to centre on.
    pub fn update(&mut self, world: &World, view: &View) {
        let _span = tracing::debug_span!("Renderer::update").entered();
        let _muted = mute_errors_if_lost(&self.device);
        self.scaler.begin_frame();
        if self.looks.extend(world.materials()) {
            self.rebind();
        }
        self.lights.update();
        self.models.free_dropped(&mut self.pool);
        self.meshes.free_dropped();
        self.postprocess_pass.free_dropped();
        self.world_meshes.update(world, view);
        self.stored.follow(&mut self.world_meshes, world.materials(), &mut self.pool);
    }

    /// Waits until the world's viewers have all their chunks, and every mesh is current.
    pub fn finish(&mut self, world: &mut World, view: &View) {
        let materials = world.materials().clone();
        let mut submitted = self.stored.revision;
        self.world_meshes.finish_with(world, view, |meshes| {
            let _muted = mute_errors_if_lost(&self.device);
            self.stored.follow(meshes, &materials, &mut self.pool);
            if self.stored.revision >= submitted + UPLOADS_PER_SUBMISSION {
                submitted = self.stored.revision;
                self.queue.submit([]);
            }
        });
        self.update(world, view);
    }

    /// Draws a frame, and submits it to the queue. Auto-exposure and the cross-fades between levels of detail advance
    /// with [`View::seconds`].
    pub fn draw(&mut self, world: &World, view: &View, extras: &Extras, target: &Target<'_>) {
        if !is_lost(&self.device) {
            self.draw_scaled(world, view, extras, target);
        }
    }

    fn rebind(&mut self) {
        self.common.rebind(&self.device, &self.queue, &self.layouts, &self.looks, self.quality);
        self.pipelines.set_texture_arrays(self.common.texture_arrays());
    }
}

/// The engine's own methods of a [`Renderer`].
#[easy_ext::ext(RendererExt)]
#[doc(hidden)]
pub impl Renderer {
    /// Draws as on a real GPU, whatever the adapter.
    fn treat_as_gpu(&mut self) {
        (self.is_software, self.stored.culls_occlusion) = (false, false);
        self.drawer = Drawer::new(&self.device, &self.queue, false);
    }

    /// What a frame has left in a texture of a size.
    fn read_picture(&self, texture: &wgpu::Texture, size: Size) -> Result<Picture, RenderError> {
        let mut picture = Picture::new(size);
        self.paste(texture, glam::UVec2::ZERO, &mut picture).map(|()| picture)
    }

    /// How many pipelines it has compiled for the scene.
    fn pipeline_count(&self) -> usize {
        self.pipelines.count()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("quality", &self.quality).field("figures", &self.figures()).finish()
    }
}
