//! How a camera projects the world onto a picture.

use glam::{DVec2, Mat4, Vec4};
use tetravox_scene::Camera;

/// The nearest that can be seen, in blocks.
pub(crate) const NEAR: f32 = 0.05;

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
    pub pixel_angle: f32,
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

    pub(crate) fn is_tile(self) -> bool {
        self.share.z < 1.0 || self.share.w < 1.0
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
