//! The materials of the land.

use tetravox_chunk::{Material, MaterialError, Materials};

use crate::names::named;

named! {
    /// A terrain material, before it is bound to a world's handle. Where two covers meet, the one listed first wins.
    TerrainMaterial {
        Snow "snow",
        Stone "stone",
        RedRock "red_rock",
        Sandstone "sandstone",
        Gravel "gravel",
        Sand "sand",
        Grass "grass",
        DryGrass "dry_grass",
        Moss "moss",
        ForestFloor "forest_floor",
        Dirt "dirt",
        Water "water",
        Log "log",
        BirchLog "birch_log",
        Leaves "leaves",
        PineLeaves "pine_leaves",
        BirchLeaves "birch_leaves",
        AutumnLeaves "autumn_leaves",
        Blossom "blossom",
    }
}

/// The material of each [`TerrainMaterial`].
#[derive(Clone, Debug, Default)]
pub(super) struct Palette([Material; TerrainMaterial::NAMES.len()]);

impl Palette {
    pub(super) fn bind(materials: &Materials) -> Result<Self, MaterialError> {
        let mut palette = Self::default();
        for (material, name) in palette.0.iter_mut().zip(TerrainMaterial::NAMES) {
            *material = materials.get(name)?;
        }
        Ok(palette)
    }
}

impl std::ops::Index<TerrainMaterial> for Palette {
    type Output = Material;

    fn index(&self, kind: TerrainMaterial) -> &Material {
        &self.0[kind as usize]
    }
}
