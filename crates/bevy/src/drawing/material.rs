//! Bevy's standard material, extended with the world's textures and light.

use bevy::material::OpaqueRendererMethod;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use tetravox::chunk::Opacity;

/// The material of the world's meshes. The `base`'s colour multiplies the textures, and its roughness is that of a
/// block without gloss.
pub type VoxelMaterial = ExtendedMaterial<StandardMaterial, VoxelShading>;

/// What a [`VoxelMaterial`] adds to Bevy's shading.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug)]
pub struct VoxelShading {
    /// What a white surface beside a lamp shows, whatever the camera's exposure. It is 2 at first.
    #[uniform(100)]
    pub lamp_brightness: f32,
    #[texture(101, dimension = "2d_array")]
    #[sampler(102)]
    pub(super) textures: Option<Handle<Image>>,
    #[texture(103, filterable = false)]
    pub(super) looks: Option<Handle<Image>>,
}

impl MaterialExtension for VoxelShading {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_tetravox/drawing/lit.wgsl".into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        "embedded://bevy_tetravox/drawing/prepass.wgsl".into()
    }
}

/// The three materials that all of the world's meshes share. Change their assets to change its look.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct VoxelMaterials {
    /// For most blocks, and for all of a level of detail.
    pub opaque: Handle<VoxelMaterial>,
    /// For leaves and plants.
    pub cutout: Handle<VoxelMaterial>,
    /// For water and glass.
    pub translucent: Handle<VoxelMaterial>,
}

impl VoxelMaterials {
    /// All three.
    pub fn iter(&self) -> impl Iterator<Item = &Handle<VoxelMaterial>> {
        [&self.opaque, &self.cutout, &self.translucent].into_iter()
    }

    pub(super) fn of(&self, opacity: Opacity) -> &Handle<VoxelMaterial> {
        match opacity {
            Opacity::Cutout => &self.cutout,
            Opacity::Translucent => &self.translucent,
            _ => &self.opaque,
        }
    }
}

impl FromWorld for VoxelMaterials {
    fn from_world(world: &mut World) -> Self {
        let matte = StandardMaterial {
            perceptual_roughness: 1.0,
            reflectance: 0.2,
            // A G-buffer has no room for lamp light.
            opaque_render_method: OpaqueRendererMethod::Forward,
            ..default()
        };
        let extension = VoxelShading { lamp_brightness: 2.0, textures: None, looks: None };
        let mut add = |base| world.add_asset(VoxelMaterial { base, extension: extension.clone() });
        Self {
            opaque: add(matte.clone()),
            cutout: add(StandardMaterial { alpha_mode: AlphaMode::Mask(0.5), ..matte.clone() }),
            // A swimmer sees the water's surface from below.
            translucent: add(StandardMaterial {
                alpha_mode: AlphaMode::Blend,
                double_sided: true,
                cull_mode: None,
                ..matte
            }),
        }
    }
}
