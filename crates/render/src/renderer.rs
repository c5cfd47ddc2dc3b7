use std::fmt;

use glam::{DVec3, Vec3};
use tetravox_chunk::{CellPos, Material};
use tetravox_scene::{Looks, Shading, View};
use tetravox_world::{Area, World};

use crate::bindings::{Common, Layouts};
use crate::cascades::{self, CASCADES, Cascade, ShadowMaps};
use crate::distant::Distant;
use crate::draws::{Drawer, Placement, SentList};
use crate::frame::{Frame, Lens};
use crate::passes::{ChunkMeshes, Outlook, Passes};
use crate::pipelines::{Pipelines, Setup, Stage};
use crate::pool::Pool;
use crate::props::{Onlooker, Props};
use crate::remeshing::{Delivery, Remeshing};
use crate::stream::Stream;
use crate::target::Spares;
use crate::visibility::{Frustum, Search};
use crate::{Extras, Quality, Target};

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

/// Draws one world. What it draws is what the world's viewers keep loaded.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    quality: Quality,
    culls: bool,
    looks: Looks,
    layouts: Layouts,
    common: Common,
    shadow_maps: ShadowMaps,
    pipelines: Pipelines,
    spares: Spares,
    pool: Pool,
    drawer: Drawer,
    /// Kept between pictures, since fresh memory for thousands of models is slow to touch.
    placements: Vec<Placement>,
    lines: Stream,
    remeshing: Remeshing,
    meshes: ChunkMeshes,
    distant: Distant,
    pub(crate) props: Props,
    search: Search,
    figures: Figures,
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
            common: Common::new(device, queue),
            shadow_maps: ShadowMaps::new(device, &layouts, quality),
            pipelines: Pipelines::new(device, &layouts),
            spares: Spares::default(),
            pool: Pool::new(device, queue, &layouts.faces),
            placements: Vec::new(),
            drawer: Drawer::new(device, queue),
            lines: Stream::new(device, wgpu::BufferUsages::VERTEX),
            remeshing: Remeshing::new(world),
            meshes: ChunkMeshes::default(),
            distant: Distant::new(world),
            props: Props::new(device, queue, &layouts, world),
            search: Search::default(),
            figures: Figures::default(),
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
            self.shadow_maps = ShadowMaps::new(&self.device, &self.layouts, quality);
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
        Figures {
            meshing: self.remeshing.running() + self.distant.running(),
            face_bytes: self.pool.bytes(),
            ..self.figures
        }
    }

    /// Follows the world's changes. A small edit is meshed at once; the rest is left to the workers, those
    /// nearest the camera first. Call it every frame, after [`World::update`]. With several cameras, give it
    /// the one that the levels of detail are to centre on.
    pub fn update(&mut self, world: &World, view: &View) {
        if self.looks.extend(world.materials()) {
            self.rebind();
        }
        self.props.update(&mut self.pool);
        let deliver = |delivery| deliver(&mut self.meshes, &mut self.pool, delivery);
        self.remeshing.update(world, view.camera.position, deliver);
        self.distant.update(world, &within_limits(world, view), &mut self.pool);
    }

    /// Waits until the world's viewers have all their chunks, and every mesh is current.
    pub fn finish(&mut self, world: &mut World, view: &View) {
        world.finish_loading();
        self.update(world, view);
        while self.figures().meshing > 0 {
            self.remeshing.wait(|delivery| deliver(&mut self.meshes, &mut self.pool, delivery));
            self.distant.wait(&mut self.pool);
            self.update(world, view);
        }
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
        let view = within_limits(world, view);
        let medium = medium(world, view.camera.position);
        let shadow_side = self.quality.shadow_side().filter(|_| view.shading == Shading::Lit);
        let cascades = shadow_side.map(|side| cascades::fit(&view, side));
        self.props.styles.link(extras, &mut self.pipelines);
        let styles = self.props.styles.table(extras, view.seconds, lens.share);
        self.queue.write_buffer(&self.common.styles, 0, bytemuck::cast_slice(&styles));
        let passes = self.plan(lens, world, &view, extras, cascades.as_ref());
        let liquid: Option<Vec3> = medium.is_liquid().then(|| self.looks.mean_color(medium).truncate());
        let frame = Frame::new(&view, lens, &cascades.unwrap_or_default(), liquid);

        let [near, middle, far] = passes.shadows.each_ref().map(|solids| [&solids.opaque, &solids.cutout]);
        let lists = [
            &passes.solids.opaque,
            &passes.solids.cutout,
            &passes.distant,
            &passes.translucent,
            &passes.ghosts,
            near[0],
            near[1],
            middle[0],
            middle[1],
            far[0],
            far[1],
        ];
        self.figures = Figures {
            chunks: passes.chunks,
            faces: lists[..5].iter().map(|list| list.faces()).sum(),
            ..self.figures
        };
        let [opaque, cutout, distant, translucent, ghosts, shadows @ ..] =
            self.drawer.send(&self.device, &self.queue, &passes.placements, lists);
        let lines = extras.gpu_lines(view.camera.position, target.size()[1]);
        self.lines.write(&self.device, &self.queue, &lines);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        for (cascade, lists) in shadows.as_chunks().0.iter().enumerate().filter(|_| cascades.is_some()) {
            self.shadow_pass(&mut encoder, cascade, &frame.for_shadows(cascade), lists);
        }
        let canvas = self.props.postprocess.canvas(extras, target, self.quality.samples());
        let first_target = canvas.as_ref().map_or(*target, |canvas| canvas.target());
        let (mut pass, setup) = self.begin_main_pass(&mut encoder, &first_target, view.shading, &frame);
        self.common.set(&mut pass, &self.queue, CASCADES, &frame);
        self.draw_list(&mut pass, Stage::Opaque, setup, &opaque);
        self.draw_list(&mut pass, Stage::Cutout, setup, &cutout);
        self.draw_list(&mut pass, Stage::Distant, setup, &distant);
        self.props.meshes.draw(&mut pass, &mut self.pipelines, Stage::Mesh, setup, None);
        pass.set_pipeline(self.pipelines.get(Stage::Sky, setup));
        pass.draw(0..3, 0..1);
        self.draw_list(&mut pass, Stage::Translucent, setup, &translucent);
        self.draw_list(&mut pass, Stage::Ghost, setup, &ghosts);
        self.props.meshes.draw(&mut pass, &mut self.pipelines, Stage::TranslucentMesh, setup, None);
        if !lines.is_empty() {
            pass.set_pipeline(self.pipelines.get(Stage::Lines, setup));
            pass.set_vertex_buffer(0, self.lines.buffer().slice(..));
            pass.draw(0..4, 0..lines.len() as u32);
        }
        drop(pass);
        if let Some(canvas) = &canvas {
            let Props { postprocess, styles, .. } = &mut self.props;
            postprocess.run(&mut encoder, (extras, styles), (canvas, setup), target, |pass| {
                self.common.set(pass, &self.queue, CASCADES, &frame);
            });
        }
        self.queue.submit([encoder.finish()]);
        self.placements = passes.placements;
    }

    fn plan(
        &mut self,
        lens: Lens,
        world: &World,
        view: &View,
        extras: &Extras,
        cascades: Option<&[Cascade; CASCADES]>,
    ) -> Passes {
        let outlook = Outlook {
            eye: view.camera.position,
            frustum: Frustum::new(lens.to_clip),
            detail_distance: world.detail_distance(view.distance),
            distant: self.distant.select(world, view, |position| self.remeshing.is_meshed(position)),
            // From inside rock, one sees through it.
            culls: self.culls && !medium(world, view.camera.position).is_opaque(),
        };
        let mut passes = Passes { placements: std::mem::take(&mut self.placements), ..Passes::default() };
        passes.placements.clear();
        passes.add_chunks(&mut self.meshes, &self.pool, &mut self.search, &outlook);
        passes.add_distant(&outlook);
        if let Some(cascades) = cascades {
            passes.add_shadow_casters(&self.meshes, view, cascades);
        }
        let Props { lights, models, meshes, styles, .. } = &mut self.props;
        let mut onlooker = Onlooker::new(world, lights, view, lens.to_clip, cascades);
        models.plan(extras, styles, &mut onlooker, &mut self.pool, &mut passes);
        meshes.plan(extras, styles, &mut onlooker);
        passes.finish();
        passes
    }

    fn shadow_pass(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        cascade: usize,
        frame: &Frame,
        [opaque, cutout]: &[SentList<'_>; 2],
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(depth_attachment(&self.shadow_maps.layers[cascade], false)),
            ..Default::default()
        });
        self.common.set(&mut pass, &self.queue, cascade, frame);
        self.draw_list(&mut pass, Stage::OpaqueShadow, Setup::SHADOWS, opaque);
        self.draw_list(&mut pass, Stage::CutoutShadow, Setup::SHADOWS, cutout);
        self.props.meshes.draw(
            &mut pass,
            &mut self.pipelines,
            Stage::MeshShadow,
            Setup::SHADOWS,
            Some(cascade),
        );
    }

    fn begin_main_pass<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &Target<'_>,
        shading: Shading,
        frame: &Frame,
    ) -> (wgpu::RenderPass<'a>, Setup) {
        let attachments = self.spares.complete(&self.device, target, self.quality.samples());
        let color = wgpu::RenderPassColorAttachment {
            view: &attachments.color,
            depth_slice: None,
            resolve_target: attachments.resolve.as_ref(),
            ops: wgpu::Operations {
                load: if target.keeps_contents {
                    wgpu::LoadOp::Load
                } else {
                    wgpu::LoadOp::Clear(wgpu::Color::BLACK)
                },
                store: if attachments.resolve.is_some() {
                    wgpu::StoreOp::Discard
                } else {
                    wgpu::StoreOp::Store
                },
            },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth_attachment(
                &attachments.depth,
                target.keeps_contents && target.depth.is_some(),
            )),
            ..Default::default()
        });
        pass.set_bind_group(2, &self.shadow_maps.bind_group, &[]);
        let depth = attachments.depth.texture();
        let setup = Setup {
            color: Some(target.format),
            depth: depth.format(),
            samples: depth.sample_count(),
            shading,
            detailed: self.quality != Quality::Low,
            clear_day: self.quality == Quality::Low && frame.is_clear_day(),
        };
        (pass, setup)
    }

    fn draw_list(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        setup: Setup,
        list: &SentList<'_>,
    ) {
        if !list.is_empty() {
            self.drawer.draw(pass, self.pipelines.get(stage, setup), &self.pool, list);
        }
    }

    fn rebind(&mut self) {
        self.common.rebind(&self.device, &self.queue, &self.layouts, &self.looks, self.quality);
    }
}

fn deliver(meshes: &mut ChunkMeshes, pool: &mut Pool, (position, mesh): Delivery) {
    if let Some(old) = meshes.remove(&position) {
        old.free(pool);
    }
    meshes.extend(mesh.map(|mesh| (position, mesh.store(pool))));
}

fn within_limits(world: &World, view: &View) -> View {
    let mut view = *view;
    let farthest = if world.has_overview() { World::FARTHEST } else { Area::MAX_RADIUS };
    view.distance = if view.distance > 1.0 { view.distance.min(farthest) } else { 1.0 };
    let limit = DVec3::splat(CellPos::LIMIT.into());
    view.camera.position = view.camera.position.max(-limit).min(limit);
    view
}

/// The material at a point.
fn medium(world: &World, point: DVec3) -> Material {
    let cell = CellPos::containing(point);
    let block = world.block(cell).unwrap_or_default();
    if block.shape().contains(point - cell.corner()) { block.material() } else { block.fill() }
}

fn depth_attachment(
    view: &wgpu::TextureView,
    keeps_contents: bool,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let load = if keeps_contents { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
    let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("quality", &self.quality).field("figures", &self.figures()).finish()
    }
}
