//! What every pass of a picture is given.

use std::ops::Range;

use glam::Mat4;

use super::bindings::{CAMERA_SLOT, CommonBindings, FIRST_CUBE_SLOT, HELD_SLOT};
use super::drawer::Drawer;
use super::frame::FrameUniforms;
use super::pipelines::Pipelines;
use super::setup::{Setup, Stage};
use super::shadow_maps::ShadowMaps;
use crate::culling::PassMask;
use crate::draws::{DrawList, DrawLists, MeshDraws};
use crate::upload::Pool;

pub(crate) struct PassContext<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub common: &'a CommonBindings,
    pub pipelines: &'a mut Pipelines,
    pub drawer: &'a Drawer,
    pub pool: &'a Pool,
    pub lists: &'a DrawLists,
    pub meshes: &'a MeshDraws,
    pub frame: FrameUniforms,
    pub shadow_maps: &'a ShadowMaps,
    pub is_software: bool,
    /// Whether more frames will follow.
    pub is_live: bool,
}

impl PassContext<'_> {
    /// Gives a pass the frame as the camera sees it.
    pub(super) fn bind_camera(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.common.set(pass, self.queue, CAMERA_SLOT, &self.frame);
    }

    /// Gives a pass the frame as the sun sees it.
    pub(super) fn bind_cascade(&self, pass: &mut wgpu::RenderPass<'_>, cascade: usize) {
        self.common.set(pass, self.queue, cascade, &self.frame.for_shadows(cascade));
    }

    /// Gives a pass the frame for what is held.
    pub(super) fn bind_held(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.common.set(pass, self.queue, HELD_SLOT, &self.frame.for_held());
    }

    /// Gives a pass the frame as a light sees it. The faces of all lights are counted together.
    pub(super) fn bind_cube_face(&self, pass: &mut wgpu::RenderPass<'_>, face: usize, to_clip: Mat4) {
        self.common.set(pass, self.queue, FIRST_CUBE_SLOT + face, &self.frame.seen_through(to_clip));
    }

    /// Compiles the pipelines for the world's faces that may come into view in any later frame, so that they do not
    /// hold that frame up. A page's first picture matters more.
    pub(super) fn warm_up(&mut self, pass: &mut wgpu::RenderPass<'_>, stages: &[Stage], setup: Setup) {
        if self.is_live && self.is_software && self.pool.bytes() > 0 && !tetravox_platform::IS_BROWSER {
            for pipeline in self.pipelines.prepare(stages, setup) {
                self.drawer.warm_up(pass, self.pool, &pipeline);
            }
        }
    }

    /// Draws a square for each of some placements.
    pub(super) fn draw_sprites(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        setup: Setup,
        placements: Range<u32>,
    ) {
        if !placements.is_empty() {
            pass.set_pipeline(self.pipelines.get(stage, setup));
            self.drawer.bind_placements(pass);
            pass.draw(0..4, placements);
        }
    }

    pub(super) fn draw_faces(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        setup: Setup,
        list: &DrawList,
    ) {
        if !list.draws.is_empty() {
            self.drawer.draw(pass, self.pool, list, |geometry| {
                self.pipelines.get(stage, Setup { geometry, ..setup }).clone()
            });
        }
    }

    /// Draws those of a game's meshes that belong in a stage of a pass.
    pub(super) fn draw_meshes(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        stage: Stage,
        setup: Setup,
        which: PassMask,
    ) {
        let blends = stage == Stage::TranslucentMesh;
        if self.meshes.has_any(which, blends) {
            pass.set_pipeline(self.pipelines.get(stage, setup));
            self.meshes.draw(pass, which, blends);
        }
    }
}
