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

/// A cube around a point with one side towards the light, drawn out on that side to take in more casters.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ShadowBox {
    pub middle: DVec3,
    pub radius: f64,
    pub towards_light: Vec3,
    pub caster_reach: f64,
}

impl ShadowBox {
    /// Its map of `side` texels, for positions that are given from an eye.
    pub(crate) fn cascade(self, eye: DVec3, side: u32) -> Cascade {
        let (towards_light, radius) = (self.towards_light.as_dvec3().normalize(), self.radius);
        // The sun never passes through the north, so this axis does not jump during a day.
        let right = DVec3::Z.cross(towards_light).normalize_or(DVec3::X);
        let to_light = DMat3::from_cols(right, towards_light.cross(right), towards_light).transpose();
        // Moving by whole texels keeps the edges of shadows from crawling.
        let texel = 2.0 * radius / f64::from(side);
        let middle = (to_light * self.middle / texel).round() * texel - to_light * eye;
        let scale = DVec3::new(radius, radius, 2.0 * radius + self.caster_reach).recip().as_vec3();
        let to_clip = Mat4::from_scale(scale)
            * Mat4::from_translation(Vec3::Z * radius as f32 - middle.as_vec3())
            * Mat4::from_mat3(Mat3::from_cols_array(&to_light.to_cols_array().map(|entry| entry as f32)));
        Cascade { to_clip, texel: texel as f32 }
    }
}

pub(crate) fn fit_cascades(view: &View, side: u32) -> [Cascade; CASCADES] {
    let (eye, towards_light) = (view.camera.position, view.daylight.source());
    let largest = (view.distance * 0.75).clamp(64.0, LARGEST);
    [16.0, (16.0 * largest).sqrt(), largest].map(|radius| {
        let middle = eye + view.camera.forward() * radius * 0.6;
        ShadowBox { middle, radius, towards_light, caster_reach: CASTER_REACH }.cascade(eye, side)
    })
}
