//! The materials and props of the wilds.

use std::ops::Index;

use tetravox_chunk::{Block, Material, MaterialError, Materials};

use super::buildings::Kit;
use crate::names::named;

named! {
    /// A material, before it is bound to a world's handle.
    Matter {
        Grass "grass", LushGrass "lush_grass", DryGrass "dry_grass", Heath "heath", Moss "moss",
        ForestFloor "forest_floor", Dirt "dirt", Mud "mud", Clay "clay", Path "path",
        Sand "sand", RedSand "red_sand", Gravel "gravel", Scree "scree", Snow "snow", Water "water",
        Stone "stone", Granite "granite", Limestone "limestone",
        Sandstone "sandstone", RedRock "red_rock",
        Log "log", Bark "bark", BirchBark "birch_bark", Cactus "cactus", MushroomStem "mushroom_stem", Glowcap "glowcap",
        Leaves "leaves", BirchLeaves "birch_leaves", AutumnLeaves "autumn_leaves", GoldenLeaves "golden_leaves",
        Blossom "blossom", PineLeaves "pine_leaves", SnowyLeaves "snowy_leaves", JungleLeaves "jungle_leaves",
        AcaciaLeaves "acacia_leaves", WillowLeaves "willow_leaves",
        Coral "coral", YellowCoral "yellow_coral", Amethyst "amethyst", Crystal "crystal",
        StoneBrick "stone_brick", Paving "paving", Lamp "lamp",
    }
}

named! {
    /// A prop that grows or lies about.
    Plant {
        MeadowGrass "meadow_grass", TallGrass "tall_grass", LushTuft "lush_tuft", DryTuft "dry_tuft",
        Heather "heather", Fern "fern", BroadLeaf "broad_leaf", Reeds "reeds", LilyPad "lily_pad",
        BerryBush "berry_bush", DeadBush "dead_bush", SmallCactus "small_cactus", Twigs "twigs", Vine "vine",
        Daisy "daisy", Poppy "poppy", Bluebell "bluebell", Buttercup "buttercup", Cornflower "cornflower",
        Lavender "lavender", RedMushroom "red_mushroom", BrownMushroom "brown_mushroom", Pebbles "pebbles",
        Seagrass "seagrass", Kelp "kelp", CoralFan "coral_fan", CoralBranch "coral_branch",
        Anemone "anemone", Starfish "starfish",
        CrystalCluster "crystal_cluster", Glowshroom "glowshroom", GlowVine "glow_vine", Stalagmite "stalagmite",
    }
}

#[derive(Clone, Debug)]
pub(super) struct Palette {
    materials: [Material; Matter::NAMES.len()],
    plants: [Block; Plant::NAMES.len()],
    pub kit: Kit,
}

impl Palette {
    pub(super) fn bind(materials: &mut Materials) -> Result<Self, MaterialError> {
        let (mut palette, builtin) = (Self::default(), tetravox_materials::builtin_props());
        for (material, name) in palette.materials.iter_mut().zip(Matter::NAMES) {
            *material = materials.get(name)?;
        }
        for (plant, name) in palette.plants.iter_mut().zip(Plant::NAMES) {
            let prop = materials.copy_prop(name, &builtin)?;
            *plant = materials.prop_block(prop);
        }
        Ok(Self { kit: Kit::bind(materials)?, ..palette })
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self { materials: [Material::AIR; _], plants: [Block::AIR; _], kit: Kit::default() }
    }
}

impl Index<Matter> for Palette {
    type Output = Material;

    fn index(&self, matter: Matter) -> &Material {
        &self.materials[matter as usize]
    }
}

impl Index<Plant> for Palette {
    type Output = Block;

    fn index(&self, plant: Plant) -> &Block {
        &self.plants[plant as usize]
    }
}
