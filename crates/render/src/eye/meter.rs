//! Auto-exposure, metered by the world's own light and not by the picture. So it needs no read-back, it works at any
//! quality and into any target, and all tiles of a picture agree.

use glam::{DVec3, Vec3, Vec4};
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
/// The fill light in a place with many lamps, and the lamp light that gives half of that.
const MOST_FILL: f32 = 0.13;
const HALF_FILL: f32 = 0.02;

/// The exposure and the ambient values that a camera eases towards.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// What all daylight and lamp light is multiplied by.
    pub exposure: f32,
    /// How much of the sky's light there is around the eye, from 0 to 1.
    pub openness: f32,
    /// A stand-in for the lamps' light that bounces around a cave or a room.
    pub lamp_fill: Vec3,
    /// The height of the low ground of the region, where mist gathers.
    pub valley_floor: f64,
}

impl Reading {
    pub(crate) const OUTDOORS: Self =
        Self { exposure: 1.0, openness: 1.0, lamp_fill: Vec3::ZERO, valley_floor: 0.0 };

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
        let sum: Vec4 =
            points.iter().map(|&point| brightness(lights.get(world, CellPos::containing(point)))).sum();
        let (lamps, sky) = (sum.truncate() / points.len() as f32, sum.w / points.len() as f32);
        let brightest = lamps.max_element();
        let measured = sky + 1.7 * brightest + view.work_light.max(0.0);
        Self {
            exposure: (BRIGHT / measured).powf(0.6).clamp(1.0, MOST_EXPOSURE),
            openness: sky,
            lamp_fill: lamps.lerp(Vec3::splat(brightest), 0.05) * MOST_FILL / (brightest + HALF_FILL)
                * (1.0 - sky),
            valley_floor: valley_floor(stored, visible),
        }
    }
}

/// That of the red, green and blue lamp light, and of the sky. Keep it equal to `brightness` in the shaders.
fn brightness(light: Light) -> Vec4 {
    let shares = Vec3::from(light.rgb().map(f32::from)).extend(light.sky().into()) / f32::from(Light::MAX);
    shares * shares * (0.25 + 0.75 * shares)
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
