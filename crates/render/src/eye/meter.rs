//! Metering a view by the world's own light, and not by its picture. So it needs no read-back, it works at any quality
//! and into any target, and all tiles of a picture agree.

use glam::{DVec3, Vec2};
use tetravox_chunk::{CellPos, Ray};
use tetravox_light::Light;
use tetravox_remesh::{Node, VisibleNodes};
use tetravox_scene::View;
use tetravox_world::World;

use crate::culling::InstanceLights;
use crate::upload::StoredWorld;

/// How far ahead the light is measured, in blocks.
const REACH: f64 = 16.0;
/// In a place that is this bright or brighter, the exposure is 1. Open sky is 1.
const BRIGHT: f32 = 0.6;
const MOST_EXPOSURE: f32 = 3.5;

/// What an eye would settle to.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// What all daylight and lamp light is multiplied by.
    pub exposure: f32,
    /// How much of the sky's light there is around the eye, from 0 to 1.
    pub openness: f32,
    /// The height of the low ground of the region, where mist gathers.
    pub valley_floor: f64,
}

impl Reading {
    pub(crate) const OUTDOORS: Self = Self { exposure: 1.0, openness: 1.0, valley_floor: 0.0 };

    pub(crate) fn of(
        world: &World,
        view: &View,
        lights: &mut InstanceLights,
        stored: &StoredWorld,
        visible: &VisibleNodes,
    ) -> Self {
        let (eye, rotation) = (view.camera.position, view.camera.rotation());
        let ahead = (0..9).filter_map(|number| {
            let (across, up) = (f64::from(number % 3 - 1), f64::from(number / 3 - 1));
            let ray = Ray::new(eye, rotation * DVec3::new(0.55 * across, 0.35 * up, -1.0))?;
            let hit = world.cast(ray, REACH).ok().flatten();
            Some(hit.map_or(ray.at(REACH), |hit| ray.at(hit.distance) + hit.normal * 0.05))
        });
        let points = Vec::from_iter(ahead.chain([eye; 3]));
        let sum: Vec2 =
            points.iter().map(|&point| brightness(lights.get(world, CellPos::containing(point)))).sum();
        let [sky, all] = (sum / points.len() as f32).to_array();
        let exposure = (BRIGHT / (all + view.work_light)).powf(0.6).max(1.0).min(MOST_EXPOSURE);
        Self { exposure, openness: sky, valley_floor: valley_floor(stored, visible) }
    }
}

/// That of the sky, and that of all light. Keep its curve equal to `brightness` in the shaders.
fn brightness(light: Light) -> Vec2 {
    let curve = |level: u8| {
        let share = f32::from(level) / f32::from(Light::MAX);
        share * share * (0.25 + 0.75 * share)
    };
    let (sky, lamps) = (curve(light.sky()), light.rgb().map(curve));
    Vec2::new(sky, sky + 1.7 * lamps.into_iter().fold(0.0, f32::max))
}

/// The lowest sixth of the levels' nodes lies under it. Near nodes are smaller, and so count for more.
fn valley_floor(stored: &StoredWorld, visible: &VisibleNodes) -> f64 {
    let lowest = |node: &Node| {
        Some(node.corner().y + f64::from(stored.distant.get(node)?.lowest_ground? << node.level()))
    };
    let mut heights = Vec::from_iter(visible.distant().iter().filter_map(lowest));
    match heights.len() {
        0 => Reading::OUTDOORS.valley_floor,
        count => *heights.select_nth_unstable_by(count / 6, f64::total_cmp).1,
    }
}
