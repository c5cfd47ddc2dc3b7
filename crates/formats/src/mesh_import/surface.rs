//! A material of a mesh, as far as blocks can show it. Colours are linear.

use glam::{Vec2, Vec3, Vec4};

use super::texture::Map;

/// A blended texture that is clearer than this is a hole, not glass.
const CLEAREST: f32 = 0.1;

/// What a surface's alpha means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alpha {
    Ignored,
    /// There is a hole where it is under this.
    Cutoff(f32),
    Blended,
}

#[derive(Clone)]
pub(super) struct Surface {
    /// It multiplies the texture.
    pub color: Vec4,
    pub texture: Option<Map>,
    pub alpha: Alpha,
    /// Its alpha takes the place of the texture's.
    pub mask: Option<Map>,
    pub glow: Vec3,
    pub glow_map: Option<Map>,
    /// In glTF the colours of vertices multiply the material's. In OBJ they stand in for a missing texture.
    pub is_tinted_by_vertices: bool,
}

impl Surface {
    pub(super) const WHITE: Self = Self {
        color: Vec4::ONE,
        texture: None,
        alpha: Alpha::Ignored,
        mask: None,
        glow: Vec3::ZERO,
        glow_map: None,
        is_tinted_by_vertices: false,
    };

    pub(super) fn has_maps(&self) -> bool {
        self.texture.is_some() || self.mask.is_some() || self.glow_map.is_some()
    }

    pub(super) fn may_have_holes(&self) -> bool {
        self.alpha != Alpha::Ignored && self.texture.iter().chain(&self.mask).any(Map::has_alpha)
    }

    /// `None` in a hole.
    pub(super) fn color_at(&self, uv: Option<Vec2>, of_vertices: Option<Vec4>) -> Option<Vec4> {
        let sample = |map: &Option<Map>| map.as_ref().map_or(Vec4::ONE, |map| map.sample(uv));
        let mut mapped = sample(&self.texture);
        mapped.w = self.mask.as_ref().map_or(mapped.w, |mask| mask.sample(uv).w);
        let color = match of_vertices {
            Some(tint) if self.is_tinted_by_vertices => self.color * mapped * tint,
            Some(own) if self.texture.is_none() => own.with_w(self.color.w) * mapped,
            _ => self.color * mapped,
        };
        match self.alpha {
            Alpha::Cutoff(least) if color.w < least && self.may_have_holes() => None,
            Alpha::Blended => (mapped.w >= CLEAREST).then_some(color),
            _ => Some(color.with_w(1.0)),
        }
    }

    pub(super) fn glow_at(&self, uv: Option<Vec2>) -> Vec3 {
        self.glow * self.glow_map.as_ref().map_or(Vec3::ONE, |map| map.sample(uv).truncate())
    }
}
