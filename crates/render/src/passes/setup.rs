//! What tells one pipeline from another.

use tetravox_scene::Shading;

use crate::device::DEPTH_FORMAT;
use crate::draws::Geometry;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    OpaqueShadow,
    /// Back faces too, so that a light inside a wall shines out of neither side.
    TwoSidedShadow,
    CutoutShadow,
    Opaque,
    Cutout,
    Distant,
    Sky,
    DistantLiquid,
    Translucent,
    /// Models that are tinted see-through. Only their fronts are drawn.
    Ghost,
    Lines,
    MeshShadow,
    Mesh,
    TranslucentMesh,
    Particles,
    Labels,
    /// Rain and snow.
    Drops,
}

/// All that a pipeline depends on but its stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    pub color: Option<wgpu::TextureFormat>,
    pub depth: wgpu::TextureFormat,
    pub samples: u32,
    pub shading: Shading,
    pub detailed: bool,
    pub clear_day: bool,
    pub moving_lights: bool,
    pub far_shadows: bool,
    /// Whether the target takes light, for a later pass to tone map.
    pub hdr: bool,
    /// What a stage that draws faces expands them from.
    pub geometry: Geometry,
}

impl Setup {
    pub(crate) const SHADOWS: Self = Self {
        color: None,
        depth: DEPTH_FORMAT,
        samples: 1,
        shading: Shading::Lit,
        detailed: false,
        clear_day: false,
        moving_lights: false,
        far_shadows: false,
        hdr: false,
        geometry: Geometry::Faces,
    };

    /// The values of the shaders' overrides.
    pub(crate) fn constants(self, stage: Option<Stage>) -> [(&'static str, f64); 9] {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let is_linear = |format: wgpu::TextureFormat| {
            format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
        };
        let shading = match self.shading {
            Shading::Albedo => 1.0,
            Shading::Normals => 2.0,
            _ => 0.0,
        };
        [
            ("SHADING", shading),
            ("DETAILED", self.detailed.into()),
            ("CLEAR_DAY", self.clear_day.into()),
            ("MOVING_LIGHTS", self.moving_lights.into()),
            ("FAR_SHADOWS", self.far_shadows.into()),
            ("HDR", self.hdr.into()),
            ("DISTANT", matches!(stage, Some(Stage::Distant | Stage::DistantLiquid)).into()),
            (
                "GROUND",
                (self.geometry == Geometry::SmoothFaces
                    && matches!(stage, Some(Stage::Opaque | Stage::Distant)))
                .into(),
            ),
            ("ENCODE_SRGB", (!self.color.is_some_and(is_linear)).into()),
        ]
    }
}
