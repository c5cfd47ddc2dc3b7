//! One picture: culling, and listing the draws.

use glam::DVec3;
use tetravox_chunk::{CellPos, Material};
use tetravox_remesh::VisibleNodes;
use tetravox_remesh::internal::{DETAILED_WITHIN, within_limits};
use tetravox_scene::internal::ViewExt;
use tetravox_scene::{Shading, View};
use tetravox_world::World;

use super::Renderer;
use super::passes::Subject;
use crate::culling::{Frustum, InstanceCuller, Lens, fit_cascades, visible_lights};
use crate::device::{Quality, Target};
use crate::draws::{ChunkCulling, DrawLists, GouraudZones};
use crate::extras::Extras;
use crate::eye::{Eye, Reading};
use crate::passes::Conditions;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shot {
    /// It follows on from the frames before it.
    Frame,
    /// It depends on nothing that was drawn before.
    Still,
}

impl Renderer {
    pub(crate) fn draw_through(
        &mut self,
        shot: Shot,
        lens: Lens,
        world: &World,
        view: &View,
        extras: &Extras,
        target: &Target<'_>,
    ) {
        let _span = tracing::debug_span!("Renderer::draw").entered();
        let view = within_limits(world, view).weathered();
        let visible = self.world_meshes.visible(world, &view);
        let eye = self.eye(shot, world, &view, &visible);
        if let Some(source) = self.styles.link(extras) {
            self.pipelines.set_source(source);
        }
        let styles = self.styles.table(extras, view.seconds, lens.share);
        self.queue.write_buffer(&self.common.styles, 0, bytemuck::cast_slice(&styles));

        let mut lists =
            DrawLists { placements: std::mem::take(&mut self.placements), ..DrawLists::default() };
        lists.placements.clear();
        let has_lights = self.list_lights(lens, &view, extras, &mut lists);
        let mut conditions = self.conditions(lens, world, &view, eye.adapted, has_lights);
        self.list_far_casters(shot, &view, &visible, &mut conditions, &mut lists);
        let culling = ChunkCulling {
            eye: view.camera.position,
            frustum: Frustum::new(lens.to_clip),
            detail_distance: world.detail_distance(view.distance),
            plant_distance: conditions.plant_distance(),
            zones: conditions.gouraud.then(|| GouraudZones::new(lens, view.distance)),
            visible: &visible,
            dissolves: &eye.dissolves,
            // From inside rock, one sees through it.
            culls: self.culls && !medium(world, view.camera.position).is_opaque(),
        };
        self.list_draws(world, &view, extras, (&culling, &conditions), &mut lists);
        let subject = Subject { view: &view, conditions: &conditions, extras, shot, has_lights };
        self.run_passes(&subject, &mut lists, target);
        (self.figures.chunks, self.figures.faces) = (lists.nodes.len(), lists.faces());
        self.placements = lists.placements;
        if shot == Shot::Frame {
            self.eyes.put_back(eye);
        }
    }

    fn eye(&mut self, shot: Shot, world: &World, view: &View, visible: &VisibleNodes) -> Eye {
        let is_metered = view.shading == Shading::Lit && !medium(world, view.camera.position).is_opaque();
        let reading = is_metered.then(|| Reading::of(world, view, &mut self.lights, &self.stored, visible));
        let reading = reading.unwrap_or(Reading::OUTDOORS);
        match shot {
            Shot::Frame => self.eyes.take(view, reading, visible),
            Shot::Still => Eye::settled(view, reading, visible),
        }
    }

    fn conditions(
        &mut self,
        lens: Lens,
        world: &World,
        view: &View,
        eye: Reading,
        has_lights: bool,
    ) -> Conditions {
        let (is_lit, medium) = (view.shading == Shading::Lit, medium(world, view.camera.position));
        let falls = is_lit && view.weather.rain + view.weather.snow > 0.0 && !medium.is_liquid();
        let shelter = falls
            .then(|| self.shelter.follow(&self.queue, world, view.camera.position, self.stored.revision));
        Conditions {
            lens,
            quality: self.quality,
            gouraud: self.is_software
                && self.quality == Quality::Low
                && is_lit
                && !(has_lights || medium.is_liquid() || self.styles.has_programs()),
            cascades: self.quality.shadow_side().filter(|_| is_lit).map(|side| fit_cascades(view, side)),
            far_cascades: None,
            eye,
            liquid: medium.is_liquid().then(|| self.looks.mean_color(medium).truncate()),
            shelter: shelter.flatten(),
            detail_distance: (world.detail_distance(view.distance) < view.distance)
                .then_some(DETAILED_WITHIN),
        }
    }

    /// Fits the far cascades if there are any, and lists what casts shadows in those that are out of date.
    fn list_far_casters(
        &mut self,
        shot: Shot,
        view: &View,
        visible: &VisibleNodes,
        conditions: &mut Conditions,
        lists: &mut DrawLists,
    ) {
        let is_needed = conditions.cascades.is_some() && conditions.detail_distance.is_some();
        let Some(side) = self.quality.shadow_side().filter(|_| is_needed) else { return };
        let fitted = self.far_cascades.fit(view, side, self.stored.distant_revision, shot == Shot::Still);
        for (number, (cascade, _)) in fitted.into_iter().enumerate().filter(|(_, (_, is_due))| *is_due) {
            lists.add_far_casters(&self.stored, view, visible, (number, cascade));
        }
        conditions.far_cascades = Some(fitted.map(|(cascade, _)| cascade));
    }

    /// Culls the world and the extras, and lists what is left.
    fn list_draws(
        &mut self,
        world: &World,
        view: &View,
        extras: &Extras,
        (culling, conditions): (&ChunkCulling<'_>, &Conditions),
        lists: &mut DrawLists,
    ) {
        let cascades = conditions.cascades.as_ref();
        lists.add_chunks(&mut self.stored, &self.pool, &mut self.search, culling);
        lists.add_distant(&self.stored, culling);
        if let Some(cascades) = cascades {
            lists.add_shadow_casters(&self.stored, view, cascades, culling.plant_distance);
        }
        let mut culler =
            InstanceCuller::new(world, &mut self.lights, view, conditions.lens.to_clip, cascades);
        self.models.plan(extras, &self.styles, &mut culler, &mut self.pool, lists);
        self.meshes.plan(extras, &self.styles, &mut culler);
        lists.add_particles(&extras.particles, &mut culler);
        lists.add_labels(&extras.labels, &culler);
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
