//! Which materials are ground.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, ChunkPos, Material};
use tetravox_shape::Solid;
use tetravox_world::World;
use tetravox_world::internal::WorldExt;

const GROUND: [&str; 22] = [
    "grass",
    "dry_grass",
    "forest_floor",
    "moss",
    "dirt",
    "path",
    "gravel",
    "clay",
    "sand",
    "snow",
    "ice",
    "stone",
    "dark_stone",
    "sandstone",
    "red_rock",
    "lush_grass",
    "heath",
    "mud",
    "red_sand",
    "scree",
    "granite",
    "limestone",
];
const WOOD: [&str; 5] = ["log", "birch_log", "bark", "birch_bark", "cactus"];

/// Ground is the built-in soils and rocks, and any other opaque material but wood that the generator lays nearby.
pub(crate) struct Soil<'a> {
    world: &'a World,
    ground: Vec<Material>,
    wood: Vec<Material>,
    /// The materials of each chunk as it was generated.
    generated: RefCell<FxHashMap<ChunkPos, FxHashSet<Material>>>,
}

impl<'a> Soil<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let named = |names: &[&str]| names.iter().filter_map(|name| world.materials().find(name)).collect();
        Self { world, ground: named(&GROUND), wood: named(&WOOD), generated: RefCell::default() }
    }

    /// Counts another material as ground.
    pub(crate) fn with(mut self, material: Material) -> Self {
        self.ground.extend(material.is_solid().then_some(material));
        self
    }

    pub(crate) fn is_ground(&self, material: Material, cell: CellPos) -> bool {
        let is_generated = |position: ChunkPos| {
            let materials = || self.world.generated(position).map(|chunk| chunk.materials_where(|_| true));
            let mut generated = self.generated.borrow_mut();
            generated
                .entry(position)
                .or_insert_with(|| materials().into_iter().flatten().collect())
                .contains(&material)
        };
        // Ground that has been raised or lowered may have left its own chunk.
        let near = [0, -1, 1].map(|step| cell.chunk().column().chunk(cell.chunk().y + step));
        material.is_solid()
            && (self.ground.contains(&material)
                || material.is_opaque()
                    && !self.wood.contains(&material)
                    && near.into_iter().any(is_generated))
    }

    /// The part of a block that is ground.
    pub(crate) fn ground_in(&self, block: Block, cell: CellPos) -> Solid {
        if block.prop().is_some() { Solid::AIR } else { block.solid_where(|part| self.is_ground(part, cell)) }
    }

    pub(crate) fn is_wood(&self, block: Block) -> bool {
        block.solids().any(|(_, material)| self.wood.contains(&material))
    }

    pub(crate) fn is_leaves(block: Block) -> bool {
        block.solid_material().is_some_and(Material::is_cutout) && block.prop().is_none()
    }
}
