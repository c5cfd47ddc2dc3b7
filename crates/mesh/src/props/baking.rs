//! Meshes a prop's variant, and packs what is the same in every cell that shows it.

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::{BakedFace, ChunkExt, PropFace, SitedProp, Variant};
use tetravox_chunk::{Chunk, Mount, Neighbourhood, Side};
use tetravox_shape::internal::PolygonExt;
use tetravox_shape::{Polygon, Solid};

use crate::Mesher;
use crate::internal::{CornerLight, Quad};
use crate::lanes::gathered;

/// The wind moves a plant the more the higher up, as far as 2 blocks.
const FLEX_PER_BLOCK: f64 = 0.5;

/// The faces of its variant's blocks, and then its sheets. They are made once.
#[inline]
pub(super) fn faces<'a>(sited: &SitedProp<'a>) -> &'a [BakedFace] {
    let SitedProp { variant, definition, material, .. } = *sited;
    variant.faces[usize::from(material.is_opaque())].get_or_init(|| {
        let is_plant =
            definition.is_foliage() && !variant.sheets.is_empty() && definition.mount == Mount::Floor;
        let (blocks, flex) =
            (block_faces(variant, material.is_opaque()), if is_plant { FLEX_PER_BLOCK } else { 0.0 });
        blocks.iter().chain(&variant.sheets).map(|face| bake(sited, face, flex)).collect()
    })
}

/// The faces of a box that stands in for it.
pub(super) fn bounding_box(sited: &SitedProp<'_>) -> Vec<BakedFace> {
    let Some([low, high]) = sited.variant.bounds else { return Vec::new() };
    let place = |quarters: IVec3| DVec3::select(quarters.cmpeq(IVec3::ZERO), low, high);
    let side = |polygon: Polygon| PropFace {
        corners: polygon.corners().map(place),
        normal: polygon.normal(),
        uvs: None,
        material: sited.material,
    };
    Solid::CUBE.polygons().map(|polygon| bake(sited, &side(polygon), 0.0)).collect()
}

/// The faces of a variant's blocks, merged as a chunk's are.
fn block_faces(variant: &Variant, is_opaque: bool) -> Vec<PropFace> {
    let (blocks, scale) = (variant.blocks_for(is_opaque), f64::from(variant.resolution));
    let alone = Neighbourhood::from_fn(|step| if step == IVec3::ZERO { blocks.clone() } else { Chunk::AIR });
    let materials = blocks.materials_where(|material| !material.is_air());
    let mut faces = Vec::new();
    for face in Mesher::new().mesh(&alone).faces() {
        let material = materials.iter().find(|material| material.index() == face.material_index());
        let (material, normal) = (material.copied().unwrap_or_default(), face.polygon().polygon().normal());
        for ring in face.rings() {
            let quads = PropFace::fan(ring.len()).map(|quad| quad.map(|at| ring[at] / scale));
            faces.extend(quads.map(|corners| PropFace { corners, normal, uvs: None, material }));
        }
    }
    faces
}

fn bake(sited: &SitedProp<'_>, face: &PropFace, flex_per_block: f64) -> BakedFace {
    let PropFace { corners, normal, uvs, material } = *face;
    let ((side, project), is_sheet) = (sited.mapping(normal, DVec3::ZERO), uvs.is_some());
    let quad = Quad {
        cell: IVec3::ZERO,
        corners,
        normal,
        uvs: uvs.unwrap_or_else(|| corners.map(project)),
        lights: [CornerLight::OPEN_SKY; 4],
        material: 0,
        side: if is_sheet { Side::Wall } else { side },
        is_sheet,
        fades: sited.definition.is_foliage(),
        is_modelled: !is_sheet && !sited.definition.seamless,
        liquid: None,
        flex: corners.map(|corner| (sited.height_of(corner) * flex_per_block).clamp(0.0, 1.0)),
    };
    let corners = gathered(corners.map(|corner| (corner - 0.5).as_vec3a()));
    BakedFace { corners, normal, material, is_sheet, packed: bytemuck::cast(quad.pack()) }
}
