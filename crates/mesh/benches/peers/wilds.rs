//! Scenes of the default world: the surface of 4 × 4 columns at each of a few places, with its trees, water and props.

use std::collections::HashMap;

use glam::{DVec2, Vec3Swizzles};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, ColumnPos, Materials, Neighbourhood};
use tetravox_light::internal::{SkyScan, Surroundings};
use tetravox_shape::Solid;
use tetravox_terrain::{Biome, LandmarkKind, Wilds};
use tetravox_world::{BoxError, Generator};

use crate::scenes::Scene;

/// The scenes whose names pass a test, and their materials.
pub(crate) fn all(is_wanted: impl Fn(&str) -> bool) -> Result<(Vec<Scene>, Materials), BoxError> {
    let (mut wilds, mut materials) = (Wilds::new(0), tetravox_materials::builtin());
    wilds.bind(&mut materials)?;
    let landmarks = wilds.landmarks(0.0, 0.0, 5000.0);
    let landmark = |kind| landmarks.iter().find(|found| found.kind == kind).map(|found| found.position.xz());
    let within = |biome| {
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let is_inside = |place: &DVec2| {
            steps.map(|step| place + step * 120.0).iter().all(|at| wilds.biome_at(at.x, at.y) == biome)
        };
        landmarks.iter().map(|found| found.position.xz()).find(is_inside)
    };
    let is_sea = |place: &DVec2| wilds.biome_at(place.x, place.y) == Biome::Sea;
    let places = [
        ("wilds_spawn", Some(DVec2::ZERO)),
        ("wilds_wood", within(Biome::AutumnWood)),
        ("wilds_rainforest", within(Biome::Rainforest)),
        ("wilds_village", landmark(LandmarkKind::Village)),
        ("wilds_waterfall", landmark(LandmarkKind::Waterfall)),
        ("wilds_coast", (0..500).map(|step| DVec2::Y * f64::from(32 * step)).find(is_sea)),
        ("wilds_summit", landmark(LandmarkKind::Summit)),
    ];
    let mut scenes = Vec::new();
    for (name, place) in places.into_iter().filter(|(name, _)| is_wanted(name)) {
        let place = place.ok_or_else(|| format!("no place for {name}"))?;
        let middle = CellPos::containing(place.extend(0.0).xzy()).chunk().column();
        let ours = surface_around(middle, &wilds, &materials)?;
        let cubes = ours.iter().map(|ours| in_cubes(ours.chunks())).collect();
        scenes.push(Scene { name, is_lit: true, ours, cubes });
    }
    Ok((scenes, materials))
}

/// The chunks in which daylight ends, but for those that are all one block.
fn surface_around(
    middle: ColumnPos,
    wilds: &Wilds,
    materials: &Materials,
) -> Result<Vec<Surroundings>, BoxError> {
    let mut chunks = HashMap::<ChunkPos, Chunk>::new();
    let mut chunk_at = |position| -> Result<Chunk, BoxError> {
        let chunk = chunks.get(&position).cloned().map_or_else(|| wilds.generate(position), Ok)?;
        Ok(chunks.entry(position).or_insert(chunk).clone())
    };
    let heights = |column| (wilds.skyline(column).start() >> 5)..=(wilds.skyline(column).end() >> 5);
    let mut surface = Vec::new();
    for column in (0..16).map(|at| ColumnPos::new(middle.x - 2 + at % 4, middle.z - 2 + at / 4)) {
        for position in heights(column).map(|y| column.chunk(y)) {
            if chunk_at(position)?.as_uniform().is_some() {
                continue;
            }
            let around = Neighbourhood::try_from_fn(|step| chunk_at(position + step))?;
            surface.push(Surroundings::new::<BoxError>(position, around, |column| {
                let mut scan = SkyScan::new();
                for y in heights(column).rev() {
                    scan.descend(y, &chunk_at(column.chunk(y))?, materials);
                }
                Ok(scan.finish())
            })?);
        }
    }
    Ok(surface)
}

/// Each cell becomes a cube of the material that fills most of it. Props are left out.
fn in_cubes(chunks: &Neighbourhood) -> Neighbourhood {
    let cube = |block: Block| {
        let is_mostly_solid = 2 * block.solid().volume() >= Solid::CUBE.volume();
        Block::cube(if is_mostly_solid { block.material() } else { block.fill() })
    };
    Neighbourhood::from_fn(|step| Chunk::from_fn(|cell| cube(chunks.chunk(step).get(cell))))
}
