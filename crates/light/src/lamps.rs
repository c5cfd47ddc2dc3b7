//! Finds the light sources that seed the flood fill.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, set_bits};
use tetravox_chunk::{CHUNK_SIZE, LocalPos, Materials, Neighbourhood, PlacedProp, neighbours};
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

fn lamps(chunks: &Neighbourhood, materials: &Materials) -> Vec<IVec3> {
    let shines = |placed: PlacedProp| materials.prop_light(placed) != [0; 3];
    let mut lamps = Vec::new();
    for step in neighbours().chain([IVec3::ZERO]) {
        let chunk = chunks.chunk(step);
        let (glowing, has_lit_props) = (chunk.glowing(), chunk.may_have_prop(shines));
        for (number, row) in (0..).zip(chunk.rows()).take_while(|_| glowing.is_some() || has_lit_props) {
            let of_materials = glowing.map_or(0, |rows| rows[number as usize]);
            let candidates = of_materials | if has_lit_props { row.shaped() } else { 0 };
            if candidates == 0 {
                continue;
            }
            let first = step * CHUNK_SIZE + IVec3::new(0, number / CHUNK_SIZE, number % CHUNK_SIZE);
            for x in set_bits(candidates & within_reach(first)) {
                let cell = first + IVec3::X * x;
                if of_materials >> x & 1 == 1
                    || chunk.get(LocalPos::wrapping(cell)).prop().is_some_and(shines)
                {
                    lamps.push(cell);
                }
            }
        }
    }
    lamps
}

/// The cells of a chunk's row, given by its first, from which light could reach the middle chunk or its padding.
fn within_reach(first: IVec3) -> u32 {
    let outside = (first - first.clamp(IVec3::NEG_ONE, IVec3::splat(CHUNK_SIZE))).abs();
    let Ok(left) = u32::try_from(i32::from(Light::REACH) - outside.y - outside.z) else { return 0 };
    match first.x {
        ..0 => !(u32::MAX >> (left + 1)),
        0 => u32::MAX,
        _ => !(u32::MAX << (left + 1)),
    }
}
