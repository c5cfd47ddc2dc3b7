//! What tells one pipeline from another.

use tetravox_scene::Shading;

use crate::device::DEPTH_FORMAT;
use crate::upload::Geometry;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    OpaqueShadow,
    /// Back faces too, so that a light inside a wall shines out of neither side.
    TwoSidedShadow,
    CutoutShadow,
    Opaque,
    /// The same near the edge of the view, where haze thickens within a face.
    Hazy,
    Cutout,
    /// Leaves too far away for their holes to show.
    Foliage,
    Distant,
    Sky,
    StretchedSky,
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

impl Stage {
    pub(crate) const SHADOWS: [Self; 4] =
        [Self::OpaqueShadow, Self::TwoSidedShadow, Self::CutoutShadow, Self::MeshShadow];
    pub(crate) const SCENE: [Self; 11] = [
        Self::Opaque,
        Self::Cutout,
        Self::Distant,
        Self::Sky,
        Self::DistantLiquid,
        Self::Translucent,
        Self::Ghost,
        Self::Mesh,
        Self::TranslucentMesh,
        Self::Particles,
        Self::Drops,
    ];
    pub(crate) const OVERLAY: [Self; 2] = [Self::Lines, Self::Labels];

    /// The kinds of faces that it draws.
    pub(crate) fn geometries(self) -> &'static [Geometry] {
        use Geometry::{Faces, Quads, SimpleFaces, SmoothFaces};
        match self {
            Self::OpaqueShadow | Self::TwoSidedShadow | Self::CutoutShadow => &Geometry::ALL,
            Self::Opaque | Self::Cutout => &Geometry::ALL,
            Self::Foliage => &[SimpleFaces],
            Self::Distant => &[Faces, SmoothFaces, SimpleFaces],
            Self::Translucent | Self::Ghost => &[Faces, Quads],
            _ => &[Faces],
        }
    }
}

/// All that a pipeline depends on but its stage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    pub color: Option<wgpu::TextureFormat>,
    pub depth: Option<wgpu::TextureFormat>,
    pub samples: u32,
    pub shading: Shading,
    pub detailed: bool,
    pub clear_day: bool,
    pub moving_lights: bool,
    pub far_shadows: bool,
    /// Whether faces are shaded at their corners, where that looks the same.
    pub gouraud: bool,
    /// Whether the target takes light, for a later pass to tone map.
    pub hdr: bool,
    /// What a stage that draws faces expands them from.
    pub geometry: Geometry,
}

impl Setup {
    pub(crate) const SHADOWS: Self = Self {
        color: None,
        depth: Some(DEPTH_FORMAT),
        samples: 1,
        shading: Shading::Lit,
        detailed: false,
        clear_day: false,
        moving_lights: false,
        far_shadows: false,
        gouraud: false,
        hdr: false,
        geometry: Geometry::Faces,
    };

    /// For one kind of faces in a stage. Those that would draw alike come out equal.
    pub(crate) fn drawing(self, stage: Stage, geometry: Geometry) -> (Stage, Self) {
        let is_small = matches!(geometry, Geometry::Quads | Geometry::SimpleFaces);
        let gouraud = self.gouraud
            && match stage {
                Stage::Opaque => geometry != Geometry::SmoothFaces,
                Stage::Hazy | Stage::Cutout | Stage::Foliage | Stage::Distant => is_small,
                _ => false,
            };
        let stage = if stage == Stage::Hazy { Stage::Opaque } else { stage };
        let blends_materials = matches!(stage, Stage::Opaque | Stage::Distant);
        let geometry =
            if blends_materials || gouraud { geometry } else { geometry.min(Geometry::SmoothFaces) };
        (stage, Self { gouraud, geometry, ..self })
    }

    /// Whether the shaders must encode sRGB, because the target's format does not.
    pub(crate) fn encodes_srgb(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        !self.color.is_some_and(|format| {
            format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
        })
    }

    /// The values of the shaders' overrides.
    pub(crate) fn constants(self, stage: Option<Stage>) -> [(&'static str, f64); 10] {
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
            ("BLENDS", (self.geometry == Geometry::SmoothFaces).into()),
            ("HDR", self.hdr.into()),
            ("DISTANT", matches!(stage, Some(Stage::Distant | Stage::DistantLiquid)).into()),
            (
                "GROUND",
                (self.geometry >= Geometry::SmoothFaces
                    && matches!(stage, Some(Stage::Opaque | Stage::Distant)))
                .into(),
            ),
            ("ENCODE_SRGB", self.encodes_srgb().into()),
        ]
    }
}
