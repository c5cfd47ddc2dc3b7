//! Blocks, chunks, coordinates and rays, each against a plain model.

mod blocks;
mod coordinates;
mod materials;
mod rays;
mod storage;

use fastrand::Rng;
use tetravox_chunk::{Block, Material, MaterialDef, Materials, Opacity};
use tetravox_shape::{Shape, Solid};

/// Air, then plain colours of which every third is translucent and every fifth glows.
fn some_materials(count: usize) -> Vec<Material> {
    let mut materials = Materials::new();
    let add = |number: usize| {
        let mut definition = MaterialDef::colored(format!("m{number}"), [0; 3]);
        definition.opacity = if number.is_multiple_of(3) { Opacity::Translucent } else { Opacity::Opaque };
        definition.light = [u8::from(number.is_multiple_of(5)); 3];
        materials.add(definition).unwrap()
    };
    [Material::AIR].into_iter().chain((1..count).map(add)).collect()
}

fn any_shape(rng: &mut Rng) -> Shape {
    std::iter::repeat_with(|| Shape::from_id(rng.u16(..))).flatten().next().unwrap()
}

fn any_solid(rng: &mut Rng) -> Solid {
    std::iter::repeat_with(|| Solid::from_id(rng.u16(..))).flatten().next().unwrap()
}

fn any_block(rng: &mut Rng, materials: &[Material]) -> Block {
    let shape = if rng.bool() { Solid::CUBE } else { any_solid(rng) };
    Block::from_solid(shape, *rng.choice(materials).unwrap(), *rng.choice(materials).unwrap())
}
