//! A lamp's light in empty space against its taxicab distance.

use std::convert::Infallible;

use glam::IVec3;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, MaterialDef, Materials, Neighbourhood, neighbours};
use tetravox_light::internal::{ChunkLight, SkyScan, Surroundings};

#[test]
fn a_lamp_at_the_end_of_its_reach_still_lights_a_chunk_from_every_side() {
    let (mut materials, mut definition) = (Materials::new(), MaterialDef::colored("lamp", [0; 3]));
    definition.light = [15, 0, 9];
    let lamp = Block::cube(materials.add(definition).unwrap());
    for step in neighbours() {
        let (nearest, axes) = (
            IVec3::select(step.cmpeq(IVec3::ZERO), IVec3::splat(7), step.max(IVec3::ZERO) * 33 - 1),
            step.length_squared(),
        );
        for each_axis in 0..=15 / axes {
            let cell = CellPos::from(nearest + step * each_axis);
            let mut chunk = Chunk::AIR;
            chunk.set(cell.local(), lamp);
            let chunks = Neighbourhood::from_fn(|at| if at == step { chunk.clone() } else { Chunk::AIR });
            let open_sky = |_| Ok::<_, Infallible>(SkyScan::new().finish());
            let Ok(surroundings) = Surroundings::new(ChunkPos::default(), chunks, open_sky);
            let distance = (axes * each_axis) as u8;
            assert_eq!(
                ChunkLight::compute(&surroundings, &materials).get(nearest).rgb(),
                [15, 0, 9].map(|level: u8| level.saturating_sub(distance)),
                "from {cell}"
            );
        }
    }
}
