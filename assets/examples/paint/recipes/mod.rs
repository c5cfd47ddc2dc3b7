//! One function a texture.

mod craft;
mod flesh;
mod foliage;
mod glazing;
mod ground;
mod masonry;
mod palette;
mod rock;
mod roof;
mod wood;

use crate::kit::{Canvas, Seed};

type Recipe = fn(Seed) -> Canvas;

/// The name of each texture's file and its recipe, in the order of the contact sheet.
pub(crate) const ALL: &[(&str, Recipe)] = &[
    ("grass", ground::grass),
    ("dry_grass", ground::dry_grass),
    ("forest_floor", ground::forest_floor),
    ("moss", ground::moss),
    ("dirt", ground::dirt),
    ("path", ground::path),
    ("gravel", ground::gravel),
    ("clay", ground::clay),
    ("sand", ground::sand),
    ("snow", ground::snow),
    ("lush_grass", ground::lush_grass),
    ("heath", ground::heath),
    ("mud", ground::mud),
    ("red_sand", ground::red_sand),
    ("scree", ground::scree),
    ("ice", rock::ice),
    ("stone", rock::stone),
    ("dark_stone", rock::dark_stone),
    ("sandstone", rock::sandstone),
    ("sandstone_top", rock::sandstone_top),
    ("red_rock", rock::red_rock),
    ("red_rock_top", rock::red_rock_top),
    ("granite", rock::granite),
    ("limestone", rock::limestone),
    ("amethyst", rock::amethyst),
    ("crystal", rock::crystal),
    ("water", glazing::water),
    ("log", wood::log),
    ("log_top", wood::log_top),
    ("birch_log", wood::birch_log),
    ("birch_log_top", wood::birch_log_top),
    ("leaves", foliage::leaves),
    ("pine_leaves", foliage::pine_leaves),
    ("birch_leaves", foliage::birch_leaves),
    ("autumn_leaves", foliage::autumn_leaves),
    ("blossom", foliage::blossom),
    ("jungle_leaves", foliage::jungle_leaves),
    ("acacia_leaves", foliage::acacia_leaves),
    ("willow_leaves", foliage::willow_leaves),
    ("golden_leaves", foliage::golden_leaves),
    ("snowy_leaves", foliage::snowy_leaves),
    ("snowy_leaves_top", foliage::snowy_leaves_top),
    ("cactus", flesh::cactus),
    ("mushroom_stem", flesh::mushroom_stem),
    ("glowcap", flesh::glowcap),
    ("coral", flesh::coral),
    ("yellow_coral", flesh::yellow_coral),
    ("cobblestone", masonry::cobblestone),
    ("mossy_cobblestone", masonry::mossy_cobblestone),
    ("brick", masonry::brick),
    ("stone_brick", masonry::stone_brick),
    ("sandstone_brick", masonry::sandstone_brick),
    ("paving", masonry::paving),
    ("marble", masonry::marble),
    ("plaster", masonry::plaster),
    ("timber_frame", wood::timber_frame),
    ("planks", wood::planks),
    ("dark_planks", wood::dark_planks),
    ("pale_planks", wood::pale_planks),
    ("slate", roof::slate),
    ("roof_tiles", roof::roof_tiles),
    ("shingles", roof::shingles),
    ("thatch", roof::thatch),
    ("iron", craft::iron),
    ("copper", craft::copper),
    ("gold", craft::gold),
    ("cloth", craft::cloth),
    ("glass", glazing::glass),
    ("stained_glass", glazing::stained_glass),
    ("lamp", glazing::lamp),
    ("red_lamp", glazing::red_lamp),
    ("green_lamp", glazing::green_lamp),
    ("blue_lamp", glazing::blue_lamp),
];
