//! What the sun's cascaded shadow maps cover: small near the eye, large far from it.

use glam::{DMat3, DVec3, Mat3, Mat4, Vec3};
use tetravox_scene::View;

pub(crate) const CASCADES: usize = 3;
/// How far towards the sun something can be and still cast a shadow, in blocks.
const CASTER_REACH: f64 = 256.0;
/// The largest half-width of a map. Beyond it, texels would be too coarse to be worth drawing.
const LARGEST: f64 = 160.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cascade {
    /// From blocks from the eye, with 1 as the depth nearest the sun.
    pub to_clip: Mat4,
    /// The side of a texel, in blocks.
    pub texel: f32,
}

pub(crate) fn fit_cascades(view: &View, side: u32) -> [Cascade; CASCADES] {
    let towards_light = view.daylight.source().as_dvec3().normalize();
    // The sun never passes through the north, so this axis does not jump during a day.
    let right = DVec3::Z.cross(towards_light).normalize_or(DVec3::X);
    let to_light = DMat3::from_cols(right, towards_light.cross(right), towards_light).transpose();
    let largest = (view.distance * 0.75).clamp(64.0, LARGEST);
    [16.0, (16.0 * largest).sqrt(), largest].map(|radius| {
        // Moving by whole texels keeps the edges of shadows from crawling.
        let texel = 2.0 * radius / f64::from(side);
        let eye = to_light * view.camera.position;
        let middle = ((eye + to_light * view.camera.forward() * radius * 0.6) / texel).round() * texel - eye;
        let scale = DVec3::new(radius, radius, 2.0 * radius + CASTER_REACH).recip().as_vec3();
        let to_clip = Mat4::from_scale(scale)
            * Mat4::from_translation(Vec3::Z * radius as f32 - middle.as_vec3())
            * Mat4::from_mat3(Mat3::from_cols_array(&to_light.to_cols_array().map(|entry| entry as f32)));
        Cascade { to_clip, texel: texel as f32 }
    })
}
