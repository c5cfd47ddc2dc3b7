use std::collections::HashMap;

use glam::{DVec3, Vec3};
use tetravox_chunk::{Block, ChunkPos, Grid, Material, MaterialDef, Opacity};
use tetravox_mesh::{Mesher, TriangleMesh};
use tetravox_shape::Shape;

use crate::{Palette, around};

fn with_liquid() -> (Palette, Material) {
    let (mut palette, mut definition) = (Palette::new(), MaterialDef::colored("brine", [0; 3]));
    (definition.opacity, definition.liquid) = (Opacity::Translucent, true);
    let brine = palette.list.add(definition).unwrap();
    (palette, brine)
}

fn triangles_of(grid: &Grid, palette: &Palette, material: Material) -> Vec<[Vec3; 3]> {
    let mut mesh = TriangleMesh::new([0; 3]);
    for (position, _) in grid.chunks() {
        mesh.add(position, Mesher::new().mesh(&around(grid, position)), &palette.list);
    }
    let parts = mesh.parts().filter(|part| part.0 == material).map(|(.., part)| part);
    parts
        .flat_map(|part| {
            part.indices
                .as_chunks()
                .0
                .iter()
                .map(|corners| corners.map(|at| part.positions[at as usize].into()))
        })
        .collect()
}

#[test]
fn a_surface_of_random_levels_has_no_crack_even_between_chunks() {
    let ((palette, brine), mut random) = (with_liquid(), fastrand::Rng::with_seed(1));
    let grid = Grid::from_fn([40, 2, 12], |cell| match cell.to_array() {
        [1..39, 1, 1..11] => Block::AIR.flooded(brine, 0.05 + random.f64() * 1.2),
        _ => palette.stone.into(),
    });
    assert!(grid.chunks().any(|(position, _)| position == ChunkPos::new(1, 0, 0)));
    let (mut heights, mut area) = (HashMap::new(), 0.0);
    for [a, b, c] in triangles_of(&grid, &palette, brine) {
        area += (b - a).cross(c - a).y / 2.0;
        for corner in [a, b, c] {
            assert_eq!(*heights.entry([corner.x as i32, corner.z as i32]).or_insert(corner.y), corner.y);
        }
    }
    assert_eq!(area, 38.0 * 10.0);
}

#[test]
fn a_half_flooded_slope_shows_its_level_and_only_the_wet_part_of_its_sides() {
    let (palette, brine) = with_liquid();
    let block = Block::new(Shape::SLOPE, palette.stone).flooded(brine, 0.5);
    assert_eq!((block.liquid_volume(), block.liquid_height()), (0.125, 0.5));
    let grid =
        Grid::from_fn(
            [3, 1, 3],
            |cell| if cell.x == 1 && cell.z == 1 { block } else { palette.glass.into() },
        );
    let triangles = triangles_of(&grid, &palette, brine);
    assert!(triangles.iter().flatten().all(|corner| corner.y <= 0.5));
    let ends = triangles.iter().map(|&[a, b, c]| f64::from((b - a).cross(c - a).z.abs()) / 2.0);
    assert_eq!(ends.sum::<f64>(), 2.0 * 0.125);
    assert_eq!([0.4, 0.6].map(|y| block.material_at(DVec3::new(0.99, y, 0.5))), [brine, Material::AIR]);
}
