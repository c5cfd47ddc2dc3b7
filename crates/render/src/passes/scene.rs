//! All that the camera sees, in order: the solids and the sky, then what blends, and last what is held.

use tetravox_scene::View;

use super::context::PassContext;
use super::frame::Conditions;
use super::setup::{Setup, Stage};
use crate::culling::{HELD_PASS, MAIN_PASS, PassMask};
use crate::draws::Layer;

/// What is held has the depths from this to 1. Of the world, only what touches the near plane is as near.
const HELD_DEPTH: f32 = 0.99;
/// The instances from here on are flakes. It is the same in the shaders.
const FIRST_FLAKE: u32 = 1 << 16;

/// What the main pass needs besides the lists.
pub(crate) struct Scene<'a> {
    pub view: &'a View,
    pub conditions: &'a Conditions,
    /// The moving lights, and whether any is in view.
    pub lights: (&'a wgpu::BindGroup, bool),
    pub shelter: &'a wgpu::BindGroup,
}

impl Scene<'_> {
    pub(super) fn bind(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        context: &PassContext<'_>,
        pictures: Option<[&wgpu::TextureView; 2]>,
    ) {
        context.bind_camera(pass);
        context.shadow_maps.bind(pass, pictures);
        pass.set_bind_group(3, self.lights.0, &[]);
    }

    /// Draws the faces that hide what is behind them.
    pub(super) fn draw_solid_faces(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        context: &mut PassContext<'_>,
        setup: Setup,
    ) {
        let lists = context.lists;
        context.warm_up(pass, &[Stage::Opaque, Stage::Cutout], setup);
        draw_solids(pass, context, setup, &lists.world);
        if setup.gouraud {
            context.warm_up(pass, &[Stage::Foliage, Stage::Hazy], setup);
            context.draw_faces(pass, Stage::Foliage, setup, &lists.foliage);
            context.draw_faces(pass, Stage::Hazy, setup, &lists.hazy);
        }
        if self.conditions.detail_distance.is_some() {
            context.warm_up(pass, &[Stage::Distant], setup);
        }
        context.draw_faces(pass, Stage::Distant, setup, &lists.distant);
    }

    pub(super) fn draw_solids_and_sky(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        context: &mut PassContext<'_>,
        setup: Setup,
        small_sky: Option<&wgpu::BindGroup>,
    ) {
        self.draw_solid_faces(pass, context, setup);
        context.draw_meshes(pass, Stage::Mesh, setup, MAIN_PASS);
        pass.set_pipeline(
            context.pipelines.get(small_sky.map_or(Stage::Sky, |_| Stage::StretchedSky), setup),
        );
        pass.set_bind_group(1, small_sky, &[]);
        pass.draw(0..3, 0..1);
    }

    pub(super) fn draw_transparent(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        context: &mut PassContext<'_>,
        setup: Setup,
    ) {
        let lists = context.lists;
        context.warm_up(pass, &[Stage::Translucent], setup);
        if self.conditions.detail_distance.is_some() {
            context.warm_up(pass, &[Stage::DistantLiquid], setup);
        }
        context.draw_faces(pass, Stage::DistantLiquid, setup, &lists.distant_liquids);
        draw_blended(pass, context, setup, &lists.world, MAIN_PASS);
        pass.set_bind_group(1, self.shelter, &[]);
        context.draw_sprites(pass, Stage::Particles, setup, lists.particles.clone());
        if self.conditions.shelter.is_some() {
            let count = |amount: f32| (amount * self.conditions.quality.drops() as f32) as u32;
            pass.set_pipeline(context.pipelines.get(Stage::Drops, setup));
            pass.draw(0..4, 0..count(self.view.weather.rain));
            pass.draw(0..4, FIRST_FLAKE..FIRST_FLAKE + count(self.view.weather.snow));
        }
    }

    pub(super) fn draw_held(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        context: &mut PassContext<'_>,
        setup: Setup,
        size: [u32; 2],
    ) {
        let ([width, height], lists) = (size.map(|side| side as f32), context.lists);
        pass.set_viewport(0.0, 0.0, width, height, HELD_DEPTH, 1.0);
        context.bind_held(pass);
        draw_solids(pass, context, setup, &lists.held);
        context.draw_meshes(pass, Stage::Mesh, setup, HELD_PASS);
        draw_blended(pass, context, setup, &lists.held, HELD_PASS);
    }
}

fn draw_solids(pass: &mut wgpu::RenderPass<'_>, context: &mut PassContext<'_>, setup: Setup, layer: &Layer) {
    context.draw_faces(pass, Stage::Opaque, setup, &layer.solids.opaque);
    context.draw_faces(pass, Stage::Cutout, setup, &layer.solids.cutout);
}

fn draw_blended(
    pass: &mut wgpu::RenderPass<'_>,
    context: &mut PassContext<'_>,
    setup: Setup,
    layer: &Layer,
    meshes: PassMask,
) {
    context.draw_faces(pass, Stage::Translucent, setup, &layer.translucent);
    context.draw_faces(pass, Stage::Ghost, setup, &layer.ghosts);
    context.draw_meshes(pass, Stage::TranslucentMesh, setup, meshes);
}
