use std::collections::HashSet;

use fastrand::Rng;
use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Material, MaterialDef, Neighbourhood, Region};
use tetravox_mesh::internal::{MesherExt, PackedFace};
use tetravox_mesh::{ChunkMesh, Mesher};
use tetravox_shape::internal::PolygonExt;
use tetravox_shape::{Axis, Extent, Face, Shape, Solid, Symmetry};

use crate::faces::random_chunks;
use crate::slow_light::SlowLight;
use crate::{Palette, built, under_sky};

fn lit(chunks: Neighbourhood, palette: &Palette) -> ChunkMesh {
    let surroundings = under_sky(chunks, &palette.list);
    let [mesh, portable] = [Mesher::new(), Mesher::portable()]
        .map(|mut mesher| mesher.mesh_lit(&surroundings, &palette.list).clone());
    assert!(mesh == portable);
    mesh
}

fn middle(face: PackedFace) -> DVec3 {
    let ring = face.rings().remove(0);
    ring.iter().sum::<DVec3>() / ring.len() as f64
}

#[test]
fn a_sealed_room_of_slopes_and_quarter_slabs_is_dark_at_every_vertex() {
    let palette = Palette::new();
    let block = |shape: Shape| Block::new(shape, palette.stone);
    let quarter = Shape::CUBE.with_extent(Axis::Y, Extent::new(1, 0, false).unwrap());
    let rising = Shape::SLOPE.transformed(Symmetry::mirror(Axis::X));
    // Two slopes that touch only along their edges, a flat top between them, and a wall at each end.
    let house = |cell: CellPos| match (cell.x - 8, cell.y - 8, cell.z) {
        (_, ..0, _) => block(Shape::CUBE),
        (0..12, 0..4, 8 | 16) => block(Shape::CUBE),
        (x @ 0..4, y, 9..16) if y == x => block(rising),
        (x @ 8..12, y, 9..16) if y == 11 - x => block(Shape::SLOPE),
        (4..8, 4, 8..=16) => block(quarter),
        _ => Block::AIR,
    };
    let mesh = lit(built(house), &palette);
    let is_indoors = |face: &PackedFace| {
        let seen_from = CellPos::containing(middle(*face) + face.polygon().polygon().normal() * 0.01)
            - CellPos::new(8, 8, 0);
        (9..16).contains(&seen_from.z) && (0..seen_from.x.min(11 - seen_from.x).min(4)).contains(&seen_from.y)
    };
    let (indoors, outdoors): (Vec<_>, Vec<_>) = mesh.faces().partition(is_indoors);
    assert!(
        indoors.len() >= 15 && indoors.iter().flat_map(|face| face.lights()).all(|light| light.sky() == 0.0)
    );
    assert!(outdoors.iter().flat_map(|face| face.lights()).all(|light| light.sky() > 9.0));
}

#[test]
fn an_open_plane_has_no_dark_seams_at_any_slope() {
    let palette = Palette::new();
    let ramp = |step: i32| Shape::RAMP.with_extent(Axis::Y, Extent::new(3 - step as u8, 1, false).unwrap());
    let layers = |depth: i32, surface: &[Shape]| match usize::try_from(depth) {
        Ok(depth) => surface.get(depth).copied().unwrap_or(Shape::AIR),
        Err(_) => Shape::CUBE,
    };
    let planes: [&dyn Fn(CellPos) -> Shape; 4] = [
        &|cell| layers(cell.y - 9, &[Shape::SLAB]),
        &|cell| layers(cell.y + cell.x - 30, &[Shape::SLOPE]),
        &|cell| layers(cell.y + cell.x.div_euclid(4) - 20, &[ramp(cell.x.rem_euclid(4))]),
        &|cell| layers(cell.y + cell.x + cell.z - 40, &[Shape::INNER_CORNER, Shape::OUTER_CORNER]),
    ];
    for plane in planes {
        let mesh = lit(built(|cell| Block::new(plane(cell), palette.stone)), &palette);
        assert!(mesh.faces().map(|face| (face.stretch() + 1).element_product()).sum::<i32>() >= 900);
        assert!(
            mesh.faces().flat_map(PackedFace::lights).all(|light| light.sky() >= 14.5),
            "{:?}",
            mesh.faces().flat_map(PackedFace::lights).map(|light| light.sky()).fold(15.0, f32::min)
        );
    }
}

#[test]
fn a_floor_darkens_towards_a_wall_and_more_in_a_corner() {
    let palette = Palette::new();
    let mesh = lit(
        built(|cell| {
            if cell.to_ivec3().min_element() < 4 && cell.y < 6 { palette.stone.into() } else { Block::AIR }
        }),
        &palette,
    );
    let sky_at = |point: [f64; 3]| {
        let corners = mesh.faces().flat_map(|face| face.rings().remove(0).into_iter().zip(face.lights()));
        corners
            .filter(|(corner, _)| *corner == point.into())
            .map(|(_, light)| light.sky())
            .reduce(f32::max)
            .unwrap()
    };
    let [open, by_wall, in_corner] = [[5.0, 4.0, 5.0], [4.0, 4.0, 5.0], [4.0, 4.0, 4.0]].map(sky_at);
    assert!(open == 15.0 && by_wall < open - 1.0 && in_corner < by_wall, "{open} {by_wall} {in_corner}");
}

#[test]
fn every_vertex_has_the_light_of_a_slow_twin_in_sun_and_shade() {
    let (mut rng, mut palette, mut mesher) = (Rng::with_seed(11), Palette::new(), Mesher::new());
    let mut lamp = MaterialDef::colored("lamp", [0; 3]);
    lamp.light = [13, 4, 9];
    let lamp = Block::cube(palette.list.add(lamp).unwrap());
    let solids = Vec::from_iter((0..97).map(|_| Solid::from_id(rng.u16(..)).unwrap_or(Solid::CUBE)));
    for has_lamp in [false, true, false] {
        let salt = rng.i32(1..97);
        let chunks = built(|cell| {
            let (ground, solid) = (
                (cell.x + salt) / 7 + cell.z / 9,
                solids[(cell.x * salt + cell.z * 31).rem_euclid(97) as usize],
            );
            match cell.y - ground {
                ..0 => palette.stone.into(),
                0 if (cell.x + cell.z) % 3 != 0 => Block::from_solid(solid, palette.stone, Material::AIR),
                2 if has_lamp && (cell.x, cell.z) == (9, 9) => lamp,
                3 if cell.x < 12 => Block::from_solid(solid, palette.brick, palette.leaves),
                _ => Block::AIR,
            }
        });
        let surroundings = under_sky(chunks, &palette.list);
        let slow = SlowLight::new(&surroundings, &palette.list);
        for face in mesher.mesh_lit(&surroundings, &palette.list).faces() {
            let polygon = face.polygon().polygon();
            for (corner, light) in polygon.corners().into_iter().zip(face.lights()) {
                let cell = face.cell() + corner / 4 * face.stretch();
                let viewer = cell + polygon.face().map_or(IVec3::ZERO, Face::normal);
                assert!(slow.is_at(light, 4 * cell + corner, viewer), "{light:?} at {corner} of {face:?}");
            }
        }
    }
}

#[test]
fn light_splits_faces_but_loses_none() {
    let (mut rng, palette) = (Rng::with_seed(9), Palette::new());
    let pieces = |mesh: &ChunkMesh| {
        let cells = mesh.faces().flat_map(|face| {
            Region::new(face.cell(), face.cell() + face.stretch()).cells().map(move |cell| (cell, face))
        });
        Vec::from_iter(
            cells.map(|(cell, face)| (cell, face.material_index(), face.polygon().polygon(), face.cut())),
        )
    };
    for scatter in [0, 50, 5_000] {
        let chunks = random_chunks(&mut rng, &palette, scatter);
        let (unlit, lit) = (pieces(Mesher::new().mesh(&chunks)), pieces(&lit(chunks, &palette)));
        assert!(lit.len() == unlit.len() && HashSet::<_>::from_iter(lit) == HashSet::from_iter(unlit));
    }
}
