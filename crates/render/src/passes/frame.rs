//! What the shaders know about one picture.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat4, Vec3, Vec3Swizzles};
use tetravox_scene::View;

use crate::culling::{CASCADES, Cascade, Lens};

/// Every wave in the shaders repeats in this many seconds.
const WAVE_PERIOD: f64 = 16.0;
/// How much of the view a liquid takes for each block.
const MURKINESS: f32 = 0.05;
/// What is held takes the shadows at this share of its distance from the eye.
const HELD_SHADOW_SCALE: f32 = 0.05;

/// `Frame` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniforms {
    to_clip: Mat4,
    to_direction: Mat4,
    to_shadow: [Mat4; CASCADES],
    shadow_texels: [f32; CASCADES],
    pixel_angle: f32,
    sun: Vec3,
    stars: f32,
    source: Vec3,
    distance: f32,
    direct: Vec3,
    seconds: f32,
    ambient: Vec3,
    cloud_shift_x: f32,
    zenith: Vec3,
    cloud_shift_z: f32,
    horizon: Vec3,
    clouds: f32,
    glow: Vec3,
    work_light: f32,
    murk: Vec3,
    murkiness: f32,
    shadow_scale: f32,
    padding: Vec3,
}

impl FrameUniforms {
    /// `liquid` is the colour of the one that the eye is in.
    pub(crate) fn new(view: &View, lens: Lens, cascades: &[Cascade; CASCADES], liquid: Option<Vec3>) -> Self {
        let day = &view.daylight;
        let cloud_shift = (view.camera.position.xz() / 6000.0 + DVec2::new(0.0006, 0.0002) * view.seconds)
            .fract_gl()
            .as_vec2();
        Self {
            to_clip: lens.to_clip,
            to_direction: lens.to_clip.inverse(),
            to_shadow: cascades.map(|cascade| cascade.to_clip),
            shadow_texels: cascades.map(|cascade| cascade.texel),
            pixel_angle: lens.pixel_angle,
            sun: day.sun,
            stars: day.stars,
            source: day.source(),
            distance: view.distance as f32,
            direct: day.direct,
            seconds: view.seconds.rem_euclid(WAVE_PERIOD) as f32,
            ambient: day.ambient,
            cloud_shift_x: cloud_shift.x,
            zenith: day.zenith,
            cloud_shift_z: cloud_shift.y,
            horizon: day.horizon,
            clouds: day.clouds,
            glow: day.glow,
            work_light: view.work_light,
            murk: liquid.map_or(Vec3::ZERO, |color| color * (day.ambient + day.direct * 0.25)),
            murkiness: if liquid.is_some() { MURKINESS } else { 0.0 },
            shadow_scale: 1.0,
            padding: Vec3::ZERO,
        }
    }

    /// Whether there are no stars, and the eye is in no liquid.
    pub(crate) fn is_clear_day(&self) -> bool {
        self.stars == 0.0 && self.murkiness == 0.0
    }

    /// The same frame as the sun sees it.
    pub(crate) fn for_shadows(&self, cascade: usize) -> Self {
        self.seen_through(self.to_shadow[cascade])
    }

    pub(crate) fn seen_through(&self, to_clip: Mat4) -> Self {
        Self { to_clip, ..*self }
    }

    pub(crate) fn for_held(&self) -> Self {
        Self { shadow_scale: HELD_SHADOW_SCALE, ..*self }
    }
}
