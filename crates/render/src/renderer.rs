//! Running the stages for one world.

use std::fmt;

use glam::DVec3;
use tetravox_chunk::{CellPos, Material};
use tetravox_remesh::WorldMeshes;
use tetravox_remesh::internal::{WorldMeshesExt, within_limits};
use tetravox_scene::{Looks, Shading, View};
use tetravox_world::World;

use crate::culling::{
    CASCADES, Cascade, ChunkSearch, Frustum, InstanceCuller, InstanceLights, Lens, fit_cascades,
};
use crate::device::{Layouts, Quality, Target};
use crate::draws::{ChunkCulling, DrawLists, MeshDraws, ModelDraws, Placement, Styles};
use crate::extras::Extras;
use crate::passes::{
    CommonBindings, Drawer, FrameUniforms, MainPass, PassContext, Pipelines, PostprocessPass, ShadowPass,
};
use crate::upload::{Pool, StoredWorld};

/// What the latest picture took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The chunks that had faces drawn.
    pub chunks: usize,
    /// The faces drawn, not counting shadows.
    pub faces: usize,
    /// The meshes that the workers are making.
    pub meshing: usize,
    /// The size of the GPU's buffers of faces.
    pub face_bytes: u64,
}

/// The plain name of [`Figures`].
pub type RenderStats = Figures;

/// Draws one world. What it draws is what the world's viewers keep loaded.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    layouts: Layouts,
    quality: Quality,
    culls: bool,
    looks: Looks,
    world_meshes: WorldMeshes,
    figures: RenderStats,

    pool: Pool,
    stored: StoredWorld,

    search: ChunkSearch,
    pub(crate) lights: InstanceLights,

    models: ModelDraws,
    meshes: MeshDraws,
    styles: Styles,
    /// Kept between pictures, since fresh memory for thousands of models is slow to touch.
    placements: Vec<Placement>,

    common: CommonBindings,
    pipelines: Pipelines,
    drawer: Drawer,
    shadow_pass: ShadowPass,
    main_pass: MainPass,
    postprocess_pass: PostprocessPass,
}

impl Renderer {
    /// A renderer for a world. The device needs no optional feature, and `INDIRECT_FIRST_INSTANCE` makes
    /// it faster.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, world: &mut World, quality: Quality) -> Self {
        let layouts = Layouts::new(device);
        let mut renderer = Self {
            device: device.clone(),
            queue: queue.clone(),
            quality,
            culls: true,
            looks: Looks::new(world.materials()),
            world_meshes: WorldMeshes::new(world),
            figures: RenderStats::default(),
            pool: Pool::new(device, queue, &layouts.faces),
            stored: StoredWorld::default(),
            search: ChunkSearch::default(),
            lights: InstanceLights::new(world),
            models: ModelDraws::default(),
            meshes: MeshDraws::new(device, queue, &layouts),
            styles: Styles::default(),
            placements: Vec::new(),
            common: CommonBindings::new(device, queue),
            pipelines: Pipelines::new(device, &layouts),
            drawer: Drawer::new(device, queue),
            shadow_pass: ShadowPass::new(device, &layouts, quality),
            main_pass: MainPass::new(device),
            postprocess_pass: PostprocessPass::new(device, &layouts),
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
            self.shadow_pass = ShadowPass::new(&self.device, &self.layouts, quality);
            self.rebind();
        }
    }

    /// Whether to leave out hidden caves and faces that look away. It changes no pixel, and is on at first.
    pub fn set_culling(&mut self, culls: bool) {
        self.culls = culls;
    }

    /// The world's materials as they are drawn, which a [`Tracer`](tetravox_scene::Tracer) can share.
    pub fn looks(&self) -> &Looks {
        &self.looks
    }

    /// What the latest picture took.
    pub fn figures(&self) -> Figures {
        Figures { meshing: self.world_meshes.pending(), face_bytes: self.pool.bytes(), ..self.figures }
    }

    /// Follows the world's changes. A small edit is meshed at once; the rest is left to the workers, those
    /// nearest the camera first. Call it every frame, after [`World::update`]. With several cameras, give it
    /// the one that the levels of detail are to centre on.
    pub fn update(&mut self, world: &World, view: &View) {
        let _span = tracing::debug_span!("Renderer::update").entered();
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
        self.world_meshes
            .finish_with(world, view, |meshes| self.stored.follow(meshes, &materials, &mut self.pool));
        self.update(world, view);
    }

    /// Draws a picture, and submits it to the queue.
    pub fn draw(&mut self, world: &World, view: &View, extras: &Extras, target: &Target<'_>) {
        self.draw_through(Lens::new(&view.camera, target.size()), world, view, extras, target);
    }

    pub(crate) fn draw_through(
        &mut self,
        lens: Lens,
        world: &World,
        view: &View,
        extras: &Extras,
        target: &Target<'_>,
    ) {
        let _span = tracing::debug_span!("Renderer::draw").entered();
        let view = within_limits(world, view);
        let shadow_side = self.quality.shadow_side().filter(|_| view.shading == Shading::Lit);
        let cascades = shadow_side.map(|side| fit_cascades(&view, side));
        let medium = medium(world, view.camera.position);
        let liquid = medium.is_liquid().then(|| self.looks.mean_color(medium).truncate());

        if let Some(source) = self.styles.link(extras) {
            self.pipelines.set_source(source);
        }
        let styles = self.styles.table(extras, view.seconds, lens.share);
        self.queue.write_buffer(&self.common.styles, 0, bytemuck::cast_slice(&styles));
        let mut lists = self.list_draws(lens, world, &view, extras, cascades.as_ref());
        (self.figures.chunks, self.figures.faces) = (lists.chunks, lists.faces());
        self.drawer.send(&self.device, &self.queue, &mut lists);
        let lines = extras.gpu_lines(view.camera.position, target.size()[1]);
        self.main_pass.set_lines(&self.device, &self.queue, &lines);

        let mut context = PassContext {
            device: &self.device,
            queue: &self.queue,
            common: &self.common,
            pipelines: &mut self.pipelines,
            drawer: &self.drawer,
            pool: &self.pool,
            lists: &lists,
            meshes: &self.meshes,
            frame: FrameUniforms::new(&view, lens, &cascades.unwrap_or_default(), liquid),
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        if cascades.is_some() {
            self.shadow_pass.encode(&mut encoder, &mut context);
        }
        let canvas = self.postprocess_pass.canvas(extras, target, self.quality.samples());
        let first_target = canvas.as_ref().map_or(*target, |canvas| canvas.target());
        let setup = self.main_pass.encode(
            &mut encoder,
            &mut context,
            &first_target,
            &self.shadow_pass,
            &view,
            self.quality,
        );
        if let Some(canvas) = &canvas {
            self.postprocess_pass.encode(
                &mut encoder,
                &context,
                (extras, &self.styles),
                (canvas, setup),
                target,
            );
        }
        self.queue.submit([encoder.finish()]);
        self.placements = lists.placements;
    }

    /// Culls the world and the extras, and lists what is left.
    fn list_draws(
        &mut self,
        lens: Lens,
        world: &World,
        view: &View,
        extras: &Extras,
        cascades: Option<&[Cascade; CASCADES]>,
    ) -> DrawLists {
        let culling = ChunkCulling {
            eye: view.camera.position,
            frustum: Frustum::new(lens.to_clip),
            detail_distance: world.detail_distance(view.distance),
            visible: self.world_meshes.visible(world, view),
            // From inside rock, one sees through it.
            culls: self.culls && !medium(world, view.camera.position).is_opaque(),
        };
        let mut lists =
            DrawLists { placements: std::mem::take(&mut self.placements), ..DrawLists::default() };
        lists.placements.clear();
        lists.add_chunks(&mut self.stored, &self.pool, &mut self.search, &culling);
        lists.add_distant(&self.stored, &culling);
        if let Some(cascades) = cascades {
            lists.add_shadow_casters(&self.stored, view, cascades);
        }
        let mut culler = InstanceCuller::new(world, &mut self.lights, view, lens.to_clip, cascades);
        self.models.plan(extras, &self.styles, &mut culler, &mut self.pool, &mut lists);
        self.meshes.plan(extras, &self.styles, &mut culler);
        lists
    }

    fn rebind(&mut self) {
        self.common.rebind(&self.device, &self.queue, &self.layouts, &self.looks, self.quality);
    }
}

/// The material at a point.
fn medium(world: &World, point: DVec3) -> Material {
    let cell = CellPos::containing(point);
    world.block(cell).unwrap_or_default().material_at(point - cell.corner())
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("quality", &self.quality).field("figures", &self.figures()).finish()
    }
}
