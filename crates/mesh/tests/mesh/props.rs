//! The quads of props against the points and the texture mapping that rays use.

use glam::{DVec3, IVec3};
use tetravox_chunk::internal::SitedProp;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Material, Materials, Neighbourhood, PlacedProp};
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{Connectivity, MesherExt, PackedMesh, Quad};
use tetravox_shape::{Face, Shape, Symmetry};

use crate::slow_light::SlowLight;
use crate::{built, under_sky};

fn quads(mesh: &PackedMesh, origin: CellPos, materials: &Materials) -> Vec<Quad> {
    mesh.quads(origin, materials).unwrap().iter().flatten().map(|quad| quad.unpack()).collect()
}

fn prop(materials: &Materials, name: &str, symmetry: Symmetry) -> Block {
    materials.prop_block(PlacedProp::new(materials.find_prop(name).unwrap()).transformed(symmetry))
}

fn material(materials: &Materials, name: &str) -> Material {
    materials.iter().find(|(_, definition)| definition.name == name).unwrap().0
}

#[test]
fn a_prop_is_turned_lowered_and_textured_as_rays_see_it() {
    let (materials, mut mesher) = (tetravox_materials::builtin_props(), Mesher::new());
    let (cell, origin) = (CellPos::new(5, 9, 30), ChunkPos::new(-3, 2, 1 << 20).origin());
    for name in ["poppy", "chair", "outer_stairs"] {
        let mut unturned = None;
        for symmetry in Symmetry::all() {
            let (mut chunk, block) = (Chunk::AIR, prop(&materials, name, symmetry));
            chunk.set(cell.local(), block);
            chunk.set((cell + IVec3::NEG_Y).local(), Block::new(Shape::SLAB, material(&materials, "stone")));
            let chunks =
                Neighbourhood::from_fn(|step| if step == IVec3::ZERO { chunk.clone() } else { Chunk::AIR });
            let sited =
                SitedProp::new(&materials, block, |step| chunks.block(cell.to_ivec3() + step)).unwrap();
            let found = quads(&PackedMesh::new(mesher.mesh(&chunks), Connectivity::OPEN), origin, &materials);
            let (first, first_drop) = unturned.get_or_insert_with(|| (found.clone(), sited.drop));
            assert!(!found.is_empty() && found.len() == first.len());
            for (quad, first) in found.iter().zip(&*first) {
                let order = if symmetry.is_reflection() { [1, 0, 3, 2] } else { [0, 1, 2, 3] };
                let (side, project) = sited.mapping(first.normal, (origin + cell.to_ivec3()).corner());
                assert!(quad.is_sheet || quad.side == side);
                let turned = sited.to_cell(first.normal) - sited.to_cell(DVec3::ZERO);
                assert!(quad.normal.distance(turned) < 1e-9 && quad.cell == cell.to_ivec3());
                for (at, from) in order.into_iter().enumerate() {
                    let point = first.corners[from] + DVec3::Y * *first_drop;
                    assert!(quad.corners[at].distance(sited.to_cell(point)) < 0.01, "{name} in {symmetry:?}");
                    // The normal has been rounded, which far from the origin would move a slanted face's texture.
                    if quad.is_sheet || first.normal.abs().max_element() == 1.0 {
                        let repeats = (quad.uvs[at]
                            - if quad.is_sheet { first.uvs[from] } else { project(point) })
                            / 8.0;
                        assert!(repeats.distance(repeats.round()) < 1e-3, "{name} in {symmetry:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn props_among_doors_and_lamps_have_the_light_of_a_slow_twin() {
    let materials = tetravox_materials::builtin_props();
    let [stone, lamp] = ["stone", "red_lamp"].map(|name| Block::cube(material(&materials, name)));
    let [door, chair] = ["door", "chair"].map(|name| prop(&materials, name, Symmetry::IDENTITY));
    let chunks = built(|cell| match cell.to_array() {
        [_, ..4, _] | [_, 5, ..12] => stone,
        [6, 4, 9] => lamp,
        [_, 4, 11] => door,
        [x, 4, z] if (x + z) % 2 == 0 && (8..16).contains(&z) => chair,
        _ => Block::AIR,
    });
    let surroundings = under_sky(chunks, &materials);
    let mesh = PackedMesh::new(Mesher::new().mesh_lit(&surroundings, &materials), Connectivity::OPEN);
    let (slow, mut checked) = (SlowLight::new(&surroundings, &materials), 0);
    for quad in quads(&mesh, CellPos::default(), &materials).iter().filter(|quad| quad.cell.z != 11) {
        let is_on = |face: &Face| {
            quad.corners.iter().all(|corner| (corner - 0.5).dot(face.normal().as_dvec3()) == 0.5)
        };
        let viewer = quad.cell + Face::ALL.into_iter().find(is_on).map_or(IVec3::ZERO, Face::normal);
        for (corner, light) in quad.corners.into_iter().zip(quad.lights) {
            let point = 4 * quad.cell + (corner * 4.0).round().as_ivec3();
            assert!(slow.is_at(light, point, viewer), "{light:?} at {point}");
            checked += 1;
        }
    }
    assert!(checked > 1_000);
}
