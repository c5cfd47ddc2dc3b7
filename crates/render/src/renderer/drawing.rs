//! One picture: culling, listing the draws, and running the passes in order.

use glam::DVec3;
use tetravox_chunk::{CellPos, Material};
use tetravox_remesh::internal::within_limits;
use tetravox_scene::{Shading, View};
use tetravox_world::World;

use super::Renderer;
use crate::culling::{CASCADES, Cascade, Frustum, InstanceCuller, Lens, fit_cascades, visible_lights};
use crate::device::Target;
use crate::draws::{ChunkCulling, DrawLists};
use crate::extras::Extras;
use crate::passes::{FrameUniforms, PassContext};

impl Renderer {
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
        let has_lights = self.list_lights(lens, &view, extras, &mut lists);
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
            has_lights,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        if cascades.is_some() {
            self.shadow_pass.encode(&mut encoder, &mut context);
        }
        self.light_shadow_pass.encode(&mut encoder, &mut context);
        let canvas = self.postprocess_pass.canvas(extras, target, self.quality.samples());
        let first_target = canvas.as_ref().map_or(*target, |canvas| canvas.target());
        let setup = self.main_pass.encode(
            &mut encoder,
            &mut context,
            &first_target,
            (&self.shadow_pass, &self.light_shadow_pass),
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
        lists.add_particles(&extras.particles, &mut culler);
        lists.add_labels(&extras.labels, &culler);
        lists
    }

    /// Lists what casts the shadows of the moving lights, and returns whether any light is in view.
    fn list_lights(&mut self, lens: Lens, view: &View, extras: &Extras, lists: &mut DrawLists) -> bool {
        let all = if view.shading == Shading::Lit { &extras.lights[..] } else { &[] };
        let (lights, eye) = (visible_lights(all, view, lens.to_clip), view.camera.position);
        // A game's shader may move a material's vertices in any frame.
        let revision = extras.shaded.is_empty().then_some(self.stored.revision);
        let gpu = (&self.device, &self.queue, &self.layouts);
        for (layer, light) in self.light_shadow_pass.assign(gpu, &lights, eye, revision) {
            lists.add_light_casters(&self.stored, eye, layer, light);
        }
        !lights.is_empty()
    }
}

/// The material at a point.
fn medium(world: &World, point: DVec3) -> Material {
    let cell = CellPos::containing(point);
    world.block(cell).unwrap_or_default().material_at(point - cell.corner())
}
