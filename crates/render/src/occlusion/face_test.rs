//! Whether a face may show: it is in the picture, looks at the eye, and is not behind what has been drawn.

use glam::{Mat4, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};
use tetravox_shape::QUARTERS;

use super::bounds::{FaceBounds, Form, MARGIN, NORMAL_ERROR};
use super::depth_tiles::{DepthTiles, TILE};
use crate::culling::{Lens, NEAR};

/// Faces overlap their neighbours by less than this many pixels.
const OVERLAP: f32 = 0.25;

/// The test for the faces of one mesh.
#[derive(Clone, Copy)]
pub(crate) struct FaceTest<'a> {
    tiles: &'a DepthTiles,
    /// The picture's size, in tiles.
    size: Vec2,
    /// To the picture in tiles, before the division by w, which is the distance ahead in blocks.
    to_tiles: Mat4,
    eye: Vec3A,
    /// How much nearer than its box a face may come, as a factor of depth.
    slack: f32,
    plant_distance: f32,
    is_one_sided: bool,
}

impl<'a> FaceTest<'a> {
    /// For boxes that are given in blocks from the eye.
    pub(crate) fn new(tiles: &'a DepthTiles, lens: Lens, pixels: [u32; 2], plant_distance: f32) -> Self {
        let size = Vec2::from(pixels.map(|side| side as f32)) / TILE as f32;
        let to_tiles = Mat4::from_scale((size / 2.0).extend(0.0))
            * Mat4::from_translation(Vec3::ONE)
            * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0))
            * lens.to_clip;
        let slack = 1.0001 + 3.0 * OVERLAP * lens.pixel_angle;
        Self { tiles, size, to_tiles, eye: Vec3A::ZERO, slack, plant_distance, is_one_sided: false }
    }

    /// For the bounds of a mesh whose corner lies at an offset from the eye, and whose cells have a side.
    pub(crate) fn placed(self, corner: Vec3, side: f32, is_one_sided: bool) -> Self {
        let quarter = side / QUARTERS as f32;
        let origin = corner - MARGIN as f32 * quarter;
        Self {
            to_tiles: self.to_tiles * Mat4::from_translation(origin) * Mat4::from_scale(Vec3::splat(quarter)),
            eye: (-origin / quarter).into(),
            plant_distance: self.plant_distance / quarter,
            is_one_sided,
            ..self
        }
    }

    #[inline]
    pub(super) fn passes(&self, bounds: &FaceBounds) -> bool {
        let point = |[x, y, z]: [u8; 3]| Vec3A::new(x.into(), y.into(), z.into());
        let (low, high) = (point(bounds.low), point(bounds.high));
        let (middle, half) = ((low + high) * 0.5, (high - low) * 0.5);
        let (sight, normal) = (middle - self.eye, Vec3A::from(bounds.normal.map(f32::from)));
        let margin = normal.abs() * half + (sight.abs() + half) * NORMAL_ERROR;
        let looks_away = self.is_one_sided && (normal * sight - margin).element_sum() > 0.0;
        let has_faded = bounds.form == Form::Plant
            && (sight.abs() - half).max(Vec3A::ZERO).length_squared() > self.plant_distance.powi(2);
        !looks_away && !has_faded && self.may_show(middle, half)
    }

    #[inline]
    fn may_show(&self, middle: Vec3A, half: Vec3A) -> bool {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = self.to_tiles;
        let projected = x_axis * middle.x + y_axis * middle.y + z_axis * middle.z + w_axis;
        let steps = [x_axis * half.x, y_axis * half.y, z_axis * half.z];
        let thickness: f32 = steps.iter().map(|step| step.w.abs()).sum();
        let nearest = projected.w - thickness;
        if nearest < NEAR {
            return projected.w + thickness > 0.0;
        }
        // Each step moves the point on screen by at most its share across the line of sight, seen from nearest.
        let point = projected / projected.w;
        let across: Vec4 = steps.iter().map(|&step| (step - point * step.w).abs()).sum();
        let reach = across / nearest + OVERLAP / TILE as f32;
        let (first, last) =
            ((point - reach).xy().max(Vec2::ZERO), (point + reach).xy().min(self.size - 0.01));
        let tile = |point: Vec2| [point.x as u32 as usize, point.y as u32 as usize];
        first.cmple(last).all() && !self.tiles.hide(NEAR * self.slack / nearest, tile(first), tile(last))
    }
}
