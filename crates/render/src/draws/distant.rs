//! Turning the levels of detail into draws.

use std::ops::Range;

use glam::{Affine3A, DVec3, Vec3, Vec4};
use tetravox_chunk::ChunkPos;
use tetravox_light::Light;
use tetravox_mesh::internal::Group;
use tetravox_remesh::{Node, VisibleNodes};
use tetravox_scene::View;

use super::chunks::ChunkCulling;
use super::list::{DrawList, DrawLists};
use super::placement::Placement;
use crate::culling::{Cascade, Frustum, HALF_CHUNK};
use crate::upload::StoredWorld;

/// Where a node's middle lies from the eye, and half its size.
fn bounds(node: Node, eye: DVec3) -> (Vec3, Vec3) {
    ((node.corner() - eye + node.side() / 2.0).as_vec3(), HALF_CHUNK * f32::from(1u8 << node.level()))
}

impl DrawLists {
    fn place_node(&mut self, node: Node, eye: DVec3, fade: Option<f32>) -> Range<u32> {
        let to_eye = Affine3A::from_translation((node.corner() - eye).as_vec3())
            * Affine3A::from_scale(Vec3::splat(f32::from(1u8 << node.level())));
        let placement = Placement::new(to_eye, node.corner().as_ivec3(), Vec4::ONE, Light::OPEN_SKY);
        self.placements.push(placement.at_level(node.level()).dissolving(fade));
        self.placements.len() as u32 - 1..self.placements.len() as u32
    }

    /// Adds the levels of detail in view.
    pub(crate) fn add_distant(&mut self, world: &StoredWorld, culling: &ChunkCulling<'_>) {
        for node in culling.visible.distant().iter().copied().chain(culling.dissolves.going()) {
            let (middle, half) = bounds(node, culling.eye);
            if culling.frustum.touches(middle, half)
                && let Some(mesh) = world.distant.get(&node)
            {
                let fade = culling.dissolves.of_node(node);
                let placement = self.place_node(node, culling.eye, fade);
                let list = if fade.is_some() { &mut self.world.solids.cutout } else { &mut self.distant };
                list.add_opaque(mesh, placement.clone(), |normal| {
                    !culling.culls || normal.dot(middle) < half.x
                });
                // Liquids look alike at every level, so they change at once.
                if fade.is_none_or(|fade| fade < 0.0) {
                    self.distant_liquids.add(mesh, Group::Translucent, placement.clone());
                }
                self.nodes.push((placement.start, node));
            }
        }
    }

    /// Lists what casts shadows in a far cascade. The finest level stands in for the loaded chunks.
    pub(crate) fn add_far_casters(
        &mut self,
        world: &StoredWorld,
        view: &View,
        visible: &VisibleNodes,
        (number, cascade): (usize, Cascade),
    ) {
        let (eye, frustum, mut list) =
            (view.camera.position, Frustum::new(cascade.to_clip), DrawList::default());
        for (&node, mesh) in &world.distant {
            let has_split = || visible.contains(ChunkPos::from(node.position().to_ivec3() * 2));
            let (middle, half) = bounds(node, eye);
            if (visible.contains(node) || node.level() == 1 && has_split()) && frustum.touches(middle, half) {
                let placement = self.place_node(node, eye, None);
                list.add_opaque(mesh, placement, |normal| normal.dot(view.daylight.source()) > 0.0);
            }
        }
        self.far_shadows[number] = Some(list);
    }
}
