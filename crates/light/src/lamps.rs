//! Finds the light sources that seed the flood fill.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, set_bits};
use tetravox_chunk::{CHUNK_SIZE, Materials, Neighbourhood, neighbours};
use tetravox_shape::Face;

use crate::Light;

/// A cell that has at least these red, green and blue levels.
pub(crate) struct LightSource {
    pub cell: IVec3,
    pub rgb: [u8; 3],
}

/// Every lamp within reach of the middle chunk, and the cells that each shines into. Those are listed
/// too because a lamp that is opaque lets no other light through.
pub(crate) fn sources(chunks: &Neighbourhood, materials: &Materials) -> Vec<LightSource> {
    let mut sources = Vec::new();
    for cell in lamps(chunks) {
        let block = chunks.block(cell);
        let [first, second] = [block.material(), block.fill()]
            .map(|material| materials.definition(material).map_or([0; 3], |definition| definition.light));
        let rgb = [0, 1, 2].map(|channel| first[channel].max(second[channel]));
        sources.push(LightSource { cell, rgb });

        let shade = block.shape_where(|material| material.is_opaque() && !material.glows());
        for face in Face::ALL {
            let cell = cell + face.normal();
            if !shade.section(face).seals_with(chunks.block(cell).opaque_section(face.opposite())) {
                sources.push(LightSource { cell, rgb: rgb.map(|level| level.saturating_sub(1)) });
            }
        }
    }
    sources
}

fn lamps(chunks: &Neighbourhood) -> impl Iterator<Item = IVec3> {
    let glowing =
        neighbours().chain([IVec3::ZERO]).filter_map(|step| Some((step, chunks.chunk(step).glowing()?)));
    let cells = glowing.flat_map(|(step, rows)| {
        (0..).zip(rows).filter(|&(_, &row)| row != 0).flat_map(move |(number, &row)| {
            set_bits(row)
                .map(move |x| step * CHUNK_SIZE + IVec3::new(x, number / CHUNK_SIZE, number % CHUNK_SIZE))
        })
    });
    cells.filter(|&cell| {
        let nearest = cell.clamp(IVec3::NEG_ONE, IVec3::splat(CHUNK_SIZE));
        (cell - nearest).abs().element_sum() <= Light::REACH.into()
    })
}
