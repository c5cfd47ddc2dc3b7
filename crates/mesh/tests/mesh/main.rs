//! The mesher against a slow one, and its light against what must hold in simple rooms.

mod faces;
mod liquids;
mod shading;
mod sight;
mod smoothing;

use tetravox_chunk::{ChunkPos, Grid, Material, MaterialDef, Materials, Neighbourhood, Opacity};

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

fn around(grid: &Grid, position: ChunkPos) -> Neighbourhood {
    Neighbourhood::from_fn(|step| grid.chunk(position + step).clone())
}
