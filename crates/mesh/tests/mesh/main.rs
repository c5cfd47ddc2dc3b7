//! The mesher against a slow one, and its light against what must hold in simple rooms.

mod faces;
mod liquids;
mod props;
mod shading;
mod sight;
mod slow_light;
mod smoothing;

use std::convert::Infallible;

use glam::IVec3;
use tetravox_chunk::{
    Block, CellPos, Chunk, ChunkPos, Grid, Material, MaterialDef, Materials, Neighbourhood, Opacity,
};
use tetravox_light::internal::{SkyScan, Surroundings};

struct Palette {
    list: Materials,
    stone: Material,
    brick: Material,
    glass: Material,
    water: Material,
    leaves: Material,
    needles: Material,
}

impl Palette {
    fn new() -> Self {
        use Opacity::{Cutout, Opaque, Translucent};
        let mut list = Materials::new();
        let kinds = [
            ("stone", Opaque),
            ("brick", Opaque),
            ("glass", Translucent),
            ("water", Translucent),
            ("leaves", Cutout),
            ("needles", Cutout),
        ];
        let [stone, brick, glass, water, leaves, needles] = kinds.map(|(name, opacity)| {
            let mut definition = MaterialDef::colored(name, [0; 3]);
            definition.opacity = opacity;
            list.add(definition).unwrap()
        });
        Self { list, stone, brick, glass, water, leaves, needles }
    }
}

fn built(block_at: impl Fn(CellPos) -> Block) -> Neighbourhood {
    Neighbourhood::from_fn(|step| Chunk::from_fn(|cell| block_at(ChunkPos::from(step).cell(cell))))
}

/// The chunks at the origin, with nothing above them.
fn under_sky(chunks: Neighbourhood, materials: &Materials) -> Surroundings {
    let Ok(surroundings) = Surroundings::new::<Infallible>(ChunkPos::default(), chunks.clone(), |column| {
        let mut scan = SkyScan::new();
        [1, 0, -1]
            .into_iter()
            .for_each(|y| scan.descend(y, chunks.chunk(IVec3::new(column.x, y, column.z)), materials));
        Ok(scan.finish())
    });
    surroundings
}

fn around(grid: &Grid, position: ChunkPos) -> Neighbourhood {
    Neighbourhood::from_fn(|step| grid.chunk(position + step).clone())
}
