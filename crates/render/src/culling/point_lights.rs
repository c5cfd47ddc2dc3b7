//! Which moving lights a picture has, and what the six faces of their cube shadow maps cover.

use glam::{Mat4, Vec3, Vec4};
use tetravox_scene::View;

use super::chunks::Frustum;
use crate::extras::PointLight;

pub(crate) const CUBE_FACES: usize = 6;
/// The side of a face in texels. This and the next two are the same in `lights.wgsl`.
pub(crate) const LIGHT_MAP_SIDE: u32 = 512;
/// A face shows a little more than a right angle, so that filtering never reads its neighbour in the texture.
const LIGHT_MAP_ZOOM: f32 = 0.99;
const LIGHT_NEAR: f32 = 0.01;

/// Those of the nearest lights that may shine on something in view. They are counted before they are culled, so
/// that none goes out when the camera turns, and all tiles of a picture agree.
pub(crate) fn visible_lights(all: &[PointLight], view: &View, to_clip: Mat4) -> Vec<PointLight> {
    let (mut lights, frustum) = (all.to_vec(), Frustum::new(to_clip));
    let from_eye = |light: &PointLight| light.position - view.camera.position;
    lights.sort_by(|a, b| from_eye(a).length_squared().total_cmp(&from_eye(b).length_squared()));
    lights.truncate(PointLight::LIMIT);
    lights.retain(|light| {
        from_eye(light).length() < view.distance + f64::from(light.reach)
            && frustum.touches(from_eye(light).as_vec3(), Vec3::splat(light.reach))
    });
    lights
}

/// From blocks from the eye to a face's clip space. The faces look along +x, +y, +z, −x, −y and −z.
pub(crate) fn cube_face(light_from_eye: Vec3, face: usize) -> Mat4 {
    let axis = |next: usize| Vec4::AXES[(face + next) % 3];
    let forward = if face < 3 { axis(0) } else { -axis(0) };
    Mat4::from_cols(axis(1) * LIGHT_MAP_ZOOM, axis(2) * LIGHT_MAP_ZOOM, Vec4::W * LIGHT_NEAR, forward)
        .transpose()
        * Mat4::from_translation(-light_from_eye)
}
