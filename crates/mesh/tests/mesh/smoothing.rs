//! Smooth normals against the gradient of the height that the ground was fitted to, and blends against counted cells.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec3};
use tetravox_chunk::{
    Block, CellPos, Chunk, ChunkPos, Material, MaterialDef, Materials, Neighbourhood, Opacity,
};
use tetravox_fit::Ground;
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{Connectivity, PackedFace, PackedMesh, Scale, SmoothFace, Smoother};
use tetravox_shape::{Axis, Extent, Shape};

/// A list with natural grass, sand and leaves, and with brick.
fn palette() -> (Materials, [Material; 4]) {
    let mut list = Materials::new();
    let handles = ["grass", "sand", "leaves", "brick"].map(|name| {
        let mut definition = MaterialDef::colored(name, [0; 3]);
        definition.natural = name != "brick";
        if name == "leaves" {
            (definition.opacity, definition.sway) = (Opacity::Cutout, 1.0);
        }
        list.add(definition).unwrap()
    });
    (list, handles)
}

/// It also checks that smoothing keeps the area of the faces.
fn smoothed(list: &Materials, middle: ChunkPos, chunk_at: impl Fn(ChunkPos) -> Chunk) -> PackedMesh {
    let chunks = Neighbourhood::from_fn(|step| chunk_at(middle + step));
    let mut mesh = PackedMesh::new(Mesher::new().mesh(&chunks), Connectivity::OPEN);
    let area = |mesh: &PackedMesh| {
        let doubled = |ring: Vec<DVec3>| (ring[2] - ring[0]).cross(ring[ring.len() - 1] - ring[1]).length();
        mesh.all_faces().flat_map(PackedFace::rings).map(doubled).sum::<f64>()
    };
    let before = area(&mesh);
    Smoother::default().smooth(&mut mesh, &chunks, list, Scale::Blocks);
    assert!((area(&mesh) - before).abs() < 1e-6);
    mesh
}

fn built(block_at: impl Fn(CellPos) -> Block) -> impl Fn(ChunkPos) -> Chunk {
    move |position| Chunk::from_fn(|cell| block_at(position.cell(cell)))
}

fn vertices(faces: &[SmoothFace]) -> impl Iterator<Item = (DVec3, Vec3)> {
    faces.iter().flat_map(|face| face.face().rings().remove(0).into_iter().zip(face.normals()))
}

/// Level cells, with a ramp of a quarter in every third.
fn terraces(cell: CellPos, material: Material) -> Block {
    let quarters = 40 + cell.x.div_euclid(3) - 4 * cell.y;
    let extent = |full: i32, slope| Extent::new(full as u8, slope, false).unwrap();
    let shape = match quarters {
        ..0 => return Block::AIR,
        4.. => Shape::CUBE,
        _ if cell.x.rem_euclid(3) == 2 => Shape::CUBE
            .with_extent(Axis::Y, extent(quarters, 1))
            .with_extent(Axis::X, Extent::new(0, 4, true).unwrap()),
        0 => return Block::AIR,
        _ => Shape::CUBE.with_extent(Axis::Y, extent(quarters, 0)),
    };
    Block::new(shape, material)
}

#[test]
fn terraces_are_lit_as_their_mean_slope_unless_they_are_built() {
    let (list, [grass, _, _, brick]) = palette();
    let mesh = smoothed(&list, ChunkPos::default(), built(|cell| terraces(cell, grass)));
    let expected = Vec3::new(-1.0, 12.0, 0.0).normalize();
    assert!(mesh.faces.is_empty() && !mesh.smooth[0].is_empty());
    // The cells themselves are 4.8° and 9.3° off.
    vertices(&mesh.smooth[0])
        .for_each(|(at, normal)| assert!(normal.angle_between(expected) < 0.02, "{normal} at {at}"));
    assert!(smoothed(&list, ChunkPos::default(), built(|cell| terraces(cell, brick))).smooth[0].is_empty());
}

#[test]
fn a_hill_follows_its_gradient_and_two_chunks_agree_on_their_border() {
    let (list, [grass, ..]) = palette();
    let height = |x: f64, z: f64| 16.0 + 6.0 * (x / 11.0).sin() * (z / 13.0).cos();
    let chunk_at = |position: ChunkPos| {
        let ground = Ground::faceted(position.column(), height);
        Chunk::from_fn(|cell| Block::new(ground.shape(cell.to_ivec3() + IVec3::Y * 32 * position.y), grass))
    };
    let (mut errors, mut border, mut shared) = (Vec::new(), HashMap::new(), 0);
    for position in [ChunkPos::new(0, 0, 0), ChunkPos::new(1, 0, 0)] {
        let mesh = smoothed(&list, position, chunk_at);
        let tops = Vec::from_iter(
            mesh.smooth[0].iter().copied().filter(|top| top.face().polygon().polygon().normal().y > 0.8),
        );
        for (local, normal) in vertices(&tops) {
            let DVec3 { x, y, z } = local + position.origin().corner();
            let rise = |dx: f64, dz: f64| height(x - dx, z - dz) - height(x + dx, z + dz);
            errors.push(normal.angle_between(DVec3::new(rise(0.5, 0.0), 1.0, rise(0.0, 0.5)).as_vec3()));
            if x == 32.0 {
                let (first_chunk, first) =
                    *border.entry([y, z].map(f64::to_bits)).or_insert((position, normal));
                assert_eq!(normal, first, "at {x} {y} {z}");
                shared += usize::from(first_chunk != position);
            }
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(shared > 20 && mean.to_degrees() < 2.5, "{shared} shared, {}°", mean.to_degrees());
}

#[test]
fn natural_cubes_that_stand_on_a_slope_stay_crisp_and_keep_their_material() {
    let (list, [grass, sand, ..]) = palette();
    let is_wall = |cell: CellPos| (12..20).contains(&cell.x) && (12..16).contains(&cell.y) && cell.z == 9;
    let block = |cell| if is_wall(cell) { Block::cube(sand) } else { terraces(cell, grass) };
    let mesh = smoothed(&list, ChunkPos::default(), built(block));
    assert!(mesh.faces.iter().any(|face| face.material_index() == sand.index()));
    for face in &mesh.smooth[0] {
        assert!(
            face.face().material_index() == grass.index() && face.shares_of(sand) == [0.0; 4],
            "{face:?}"
        );
    }
}

#[test]
fn a_corner_has_the_materials_of_the_four_cells_around_it_and_the_rest_stays_merged() {
    let (list, [grass, sand, _, brick]) = palette();
    let top = |x: i32, z: i32| match (x, z) {
        (..=-1, _) | (8..12, 8..11) | (20, 20) => sand,
        (_, 28..) => brick,
        _ => grass,
    };
    let mesh = smoothed(
        &list,
        ChunkPos::default(),
        built(|cell| if cell.y < 5 { top(cell.x, cell.z).into() } else { Block::AIR }),
    );
    for face in mesh.smooth[0].iter().filter(|face| face.face().material_index() == grass.index()) {
        for (corner, share) in face.face().rings()[0].iter().zip(face.shares_of(sand)) {
            let around =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| top(corner.x as i32 - x, corner.z as i32 - z));
            let count = |material| around.iter().filter(|&&other| other == material).count() as f32;
            assert!((share - count(sand) / (4.0 - count(brick))).abs() < 0.04, "{share} at {corner}");
        }
    }
    // Along the next chunk's sand, on both sides of the patch's edge, and the lone block with its ring.
    assert_eq!(mesh.smooth[0].len(), 28 + (18 + 10) + 9);
    assert!(mesh.faces.len() < 30);
}

#[test]
fn a_crown_is_round_and_has_no_face_longer_than_a_cell() {
    let (list, [_, _, leaves, _]) = palette();
    let middle = DVec3::splat(16.0);
    let block =
        |cell: CellPos| if (cell.corner() + 0.5).distance(middle) < 6.0 { leaves.into() } else { Block::AIR };
    let mesh = smoothed(&list, ChunkPos::default(), built(block));
    assert!(mesh.faces.is_empty() && mesh.smooth[1].iter().all(|face| face.face().stretch() == IVec3::ZERO));
    for (at, normal) in vertices(&mesh.smooth[1]) {
        assert!(normal.angle_between((at - middle).as_vec3()).to_degrees() < 12.0, "{normal} at {at}");
    }
}

#[test]
fn a_smoother_keeps_nothing_of_one_chunk_for_the_next() {
    let (list, [grass, sand, leaves, _]) = palette();
    let mut used = Smoother::default();
    for (lift, scale) in [(0, Scale::Blocks), (2, Scale::Coarse), (-1, Scale::Blocks)] {
        let chunks = crate::built(|cell| match terraces(cell + IVec3::new(cell.z / 5, lift, 0), grass) {
            Block::AIR if (cell.x - 3 * lift) / 6 == 2 && cell.y < 16 => leaves.into(),
            block if (cell.z + lift) % 7 == 0 && !block.is_air() => block.with_materials(sand, Material::AIR),
            block => block,
        });
        let [fresh, again] = [&mut Smoother::default(), &mut used].map(|smoother| {
            let mut mesh = PackedMesh::new(Mesher::new().mesh(&chunks), Connectivity::OPEN);
            smoother.smooth(&mut mesh, &chunks, &list, scale);
            (mesh.faces, mesh.smooth)
        });
        assert!(fresh == again && fresh.1.iter().all(|faces| !faces.is_empty()));
    }
}
