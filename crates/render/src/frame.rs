//! What the shaders know about one picture.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat4, Vec3, Vec3Swizzles, Vec4};
use tetravox_scene::{Camera, View};

use crate::cascades::{CASCADES, Cascade};

/// The nearest that can be seen, in blocks.
const NEAR: f32 = 0.05;
/// Every wave in the shaders repeats in this many seconds.
const WAVE_PERIOD: f64 = 16.0;
/// How much of the view a liquid takes for each block.
const MURKINESS: f32 = 0.05;

/// The matrix that the renderer draws with: from blocks *from the eye* to clip space, with depth running
/// from 1 at the near plane to 0 at infinity. A pass that shares its depth buffer should use it too.
pub fn projection(camera: &Camera, aspect: f64) -> Mat4 {
    let field_of_view = camera.field_of_view.clamp(1e-3, 3.1) as f32;
    glam::camera::rh::proj::directx::perspective_infinite_reverse(field_of_view, aspect as f32, NEAR)
        * Mat4::from_quat(camera.rotation().inverse().as_quat())
}

/// How a camera's picture, or a tile of it, lies on a target.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub to_clip: Mat4,
    pixel_angle: f32,
    /// The top left and the size of what it shows, as shares of the whole picture.
    pub share: Vec4,
}

impl Lens {
    pub(crate) fn new(camera: &Camera, [width, height]: [u32; 2]) -> Self {
        Self {
            to_clip: projection(camera, f64::from(width) / f64::from(height)),
            pixel_angle: (2.0 * (camera.field_of_view / 2.0).tan() / f64::from(height)) as f32,
            share: Vec4::new(0.0, 0.0, 1.0, 1.0),
        }
    }

    /// The lens for a rectangle of the picture, given by its top left and its size as shares of the whole.
    pub(crate) fn tile(self, corner: DVec2, size: DVec2) -> Self {
        let middle = (corner * 2.0 + size - 1.0) * DVec2::new(1.0, -1.0);
        let crop = Mat4::from_scale(size.recip().as_vec2().extend(1.0))
            * Mat4::from_translation(-middle.as_vec2().extend(0.0));
        let share = corner.extend(size.x).extend(size.y).as_vec4();
        Self { to_clip: crop * self.to_clip, share, ..self }
    }
}

/// `Frame` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    to_clip: Mat4,
    to_direction: Mat4,
    to_shadow: [Mat4; CASCADES],
    vectors: [Vec4; 9],
}

impl Frame {
    /// `liquid` is the colour of the one that the eye is in.
    pub(crate) fn new(view: &View, lens: Lens, cascades: &[Cascade; CASCADES], liquid: Option<Vec3>) -> Self {
        let day = &view.daylight;
        let cloud_shift = (view.camera.position.xz() / 6000.0 + DVec2::new(0.0006, 0.0002) * view.seconds)
            .fract_gl()
            .as_vec2();
        let murk =
            liquid.map_or(Vec4::ZERO, |color| (color * (day.ambient + day.direct * 0.25)).extend(MURKINESS));
        Self {
            to_clip: lens.to_clip,
            to_direction: lens.to_clip.inverse(),
            to_shadow: cascades.map(|cascade| cascade.to_clip),
            vectors: [
                Vec3::from_array(cascades.map(|cascade| cascade.texel)).extend(lens.pixel_angle),
                day.sun.extend(day.stars),
                day.source().extend(view.distance as f32),
                day.direct.extend(view.seconds.rem_euclid(WAVE_PERIOD) as f32),
                day.ambient.extend(cloud_shift.x),
                day.zenith.extend(cloud_shift.y),
                day.horizon.extend(day.clouds),
                day.glow.extend(0.0),
                murk,
            ],
        }
    }

    /// Whether there are no stars, and the eye is in no liquid.
    pub(crate) fn is_clear_day(&self) -> bool {
        let [_, sun_and_stars, .., murk] = self.vectors;
        sun_and_stars.w == 0.0 && murk.w == 0.0
    }

    /// The same frame as the sun sees it.
    pub(crate) fn for_shadows(&self, cascade: usize) -> Self {
        Self { to_clip: self.to_shadow[cascade], ..*self }
    }
}
