//! Worlds to build in, and ways to measure what was built that share no code with the tools.

use std::collections::HashSet;

use glam::DVec3;
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{Block, CellPos, Material, Ray, Region};
use tetravox_edit::Plan;
use tetravox_shape::Face;
use tetravox_world::World;

use crate::void;

/// Grass on dirt, with its top at y = 0.
pub(crate) fn meadow() -> World {
    let (mut world, _) = void();
    world.load(Region::new([-64, -32, -64], [63, 63, 63])).unwrap();
    fill(&mut world, [-64, -32, -64], [63, -2, 63], "dirt");
    fill(&mut world, [-64, -1, -64], [63, -1, 63], "grass");
    world
}

pub(crate) fn named(world: &World, name: &str) -> Material {
    world.materials().get(name).unwrap()
}

pub(crate) fn fill(world: &mut World, from: [i32; 3], to: [i32; 3], name: &str) {
    world.fill(Region::new(from, to), named(world, name)).unwrap();
}

#[track_caller]
pub(crate) fn build<E: std::fmt::Debug>(world: &mut World, tool: impl FnOnce(&World) -> Result<Plan, E>) {
    tool(world).unwrap().apply(world).unwrap();
}

/// The height and the material of the first solid below a point.
pub(crate) fn below(world: &World, point: impl Into<DVec3>) -> Option<(f64, &str)> {
    let down = Ray::new(point.into() + DVec3::new(1e-4, 0.0, 2e-4), DVec3::NEG_Y).unwrap();
    let hit = world.read_cast(down, 100.0).unwrap()?;
    Some((down.at(hit.distance).y, world.materials().name(hit.into)))
}

/// Whether light could get from a cell out of a region.
pub(crate) fn is_open(world: &World, from: impl Into<CellPos>, region: Region) -> bool {
    let section = |cell: CellPos, face| match world.block(cell).unwrap() {
        block if block.prop().is_some() => world.materials().light_section(block, face),
        block => block.solid_where(Material::is_solid).section(face),
    };
    let mut frontier = vec![from.into()];
    let mut seen = HashSet::new();
    while let Some(cell) = frontier.pop() {
        if !region.contains(cell) {
            return true;
        }
        let open = Face::ALL
            .into_iter()
            .filter(|&face| !section(cell, face).seals_with(section(cell + face.normal(), face.opposite())));
        frontier.extend(open.map(|face| cell + face.normal()).filter(|&next| seen.insert(next)));
    }
    false
}

/// The cells whose liquid shows a whole upright wall to dry air.
pub(crate) fn walls_of_water(world: &World, region: Region) -> Vec<CellPos> {
    let is_wet = |block: Block| block.material().is_liquid() || block.fill().is_liquid();
    let stands = |&(cell, block): &(CellPos, Block)| {
        [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ].into_iter().any(|face| {
            let next = world.block(cell + face.normal()).unwrap();
            let beside = next.solid_where(|part| !part.is_air()).section(face.opposite());
            !is_wet(next) && !beside.covers(block.solid_where(Material::is_liquid).section(face))
        })
    };
    world.blocks(region).unwrap().filter(stands).map(|(cell, _)| cell).collect()
}
