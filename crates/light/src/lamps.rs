//! Finds the light sources that seed the flood fill.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, set_bits};
use tetravox_chunk::{CHUNK_SIZE, Chunk, LocalPos, Materials, Neighbourhood, PlacedProp, neighbours};
use tetravox_shape::Face;

use crate::Light;
use crate::openings::{facing_section, hollows};

/// A cell that has at least these red, green and blue levels.
pub(crate) struct LightSource {
    pub cell: IVec3,
    pub rgb: [u8; 3],
}

/// Every lamp within reach of the middle chunk, and the cells that each shines into. Those are listed
/// too because a lamp that is opaque lets no other light through.
pub(crate) fn sources(chunks: &Neighbourhood, materials: &Materials) -> Vec<LightSource> {
    let mut sources = Vec::new();
    for cell in lamps(chunks, materials) {
        let (block, rgb) = (chunks.block(cell), materials.light_of(chunks.block(cell)));
        sources.push(LightSource { cell, rgb });

        let shade = block.solid_where(|material| material.is_opaque() && !material.glows());
        for face in Face::ALL {
            let (cell, next) = (cell + face.normal(), chunks.block(cell + face.normal()));
            if !shade.section(face).seals_with(facing_section(materials, next, face))
                && hollows(next).is_none()
            {
                sources.push(LightSource { cell, rgb: rgb.map(|level| level.saturating_sub(1)) });
            }
        }
    }
    sources
}

fn lamps(chunks: &Neighbourhood, materials: &Materials) -> impl Iterator<Item = IVec3> {
    let cells = neighbours().chain([IVec3::ZERO]).flat_map(|step| {
        lamps_in(chunks.chunk(step), materials).into_iter().map(move |cell| step * CHUNK_SIZE + cell)
    });
    cells.filter(|&cell| {
        let nearest = cell.clamp(IVec3::NEG_ONE, IVec3::splat(CHUNK_SIZE));
        (cell - nearest).abs().element_sum() <= Light::REACH.into()
    })
}

/// The cells of a chunk whose material or prop gives light.
fn lamps_in(chunk: &Chunk, materials: &Materials) -> Vec<IVec3> {
    let shines =
        |placed: PlacedProp| materials.prop_definition(placed.prop()).state(placed.state()).light != [0; 3];
    let (glowing, has_lit_props) = (chunk.glowing(), chunk.may_have_prop(shines));
    let mut lamps = Vec::new();
    for (number, row) in (0..).zip(chunk.rows()).take_while(|_| glowing.is_some() || has_lit_props) {
        let cell = |x| IVec3::new(x, number / CHUNK_SIZE, number % CHUNK_SIZE);
        let of_materials = glowing.map_or(0, |rows| rows[number as usize]);
        let others = set_bits(if has_lit_props { row.shaped() & !of_materials } else { 0 }).map(cell);
        lamps.extend(set_bits(of_materials).map(cell));
        lamps.extend(others.filter(|&cell| chunk.get(LocalPos::wrapping(cell)).prop().is_some_and(shines)));
    }
    lamps
}
