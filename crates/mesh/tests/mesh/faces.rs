use std::collections::HashSet;

use fastrand::Rng;
use glam::{DVec3, IVec3, Vec3};
use tetravox_chunk::internal::TextureAxes;
use tetravox_chunk::{
    Block, CellPos, Chunk, ChunkPos, Grid, Material, MaterialDef, Materials, Neighbourhood, Region,
};
use tetravox_mesh::internal::{ChunkMeshExt, Group, MesherExt, PackedFace, polygon_table};
use tetravox_mesh::{ChunkMesh, Mesher, TriangleMesh};
use tetravox_shape::internal::PolygonExt;
use tetravox_shape::{Axis, Face, Polygon, Section, Shape, Solid, Symmetry};

use crate::{Palette, around};

/// A polygon of a material in a cell, and the section that is cut from it.
type Piece = ([i32; 3], usize, Polygon, Option<Section>);

/// Looks at every face of every part of every cell.
fn slow_mesh(chunks: &Neighbourhood) -> HashSet<Piece> {
    let mut pieces = HashSet::new();
    for cell in ChunkPos::default().region().cells().map(CellPos::to_ivec3) {
        let block = chunks.block(cell);
        for (shape, material) in block.solids() {
            let hides = |other: Material| {
                other.is_opaque()
                    || other == material
                    || material.is_cutout() && other.is_cutout() && other.index() > material.index()
            };
            for polygon in shape.polygons() {
                let mut cut = None;
                if let Some(face) = polygon.face() {
                    let (own, hidden) = (
                        shape.section(face),
                        chunks.block(cell + face.normal()).solid_where(hides).section(face.opposite()),
                    );
                    if hidden.covers(own) {
                        continue;
                    }
                    cut = Some(hidden)
                        .filter(|hidden| !material.is_opaque() && !hidden.complement().covers(own));
                } else if block.solids().any(|(_, other)| other != material && hides(other)) {
                    continue;
                }
                pieces.insert((cell.to_array(), material.index(), polygon, cut));
            }
        }
    }
    pieces
}

fn unmerged(faces: impl Iterator<Item = PackedFace>) -> Vec<Piece> {
    let cells = |face: PackedFace| Region::new(face.cell(), face.cell() + face.stretch()).cells();
    faces
        .flat_map(|face| {
            cells(face).map(move |cell| {
                (cell.to_array(), face.material_index(), face.polygon().polygon(), face.cut())
            })
        })
        .collect()
}

/// Boxes of a few blocks, which merge, under a scatter of any block, which does not.
pub(crate) fn random_chunks(rng: &mut Rng, palette: &Palette, scatter: u32) -> Neighbourhood {
    let Palette { stone, brick, glass, water, leaves, needles, .. } = *palette;
    let materials = [Material::AIR, Material::AIR, stone, brick, glass, water, leaves, needles];
    let any_block = |rng: &mut Rng| {
        let shape = match rng.u8(..3) {
            0 => Solid::CUBE,
            1 => Shape::named()
                .nth(rng.usize(1..11))
                .unwrap()
                .1
                .transformed(Symmetry::all().nth(rng.usize(..48)).unwrap())
                .into(),
            _ => Solid::from_id(rng.u16(..)).unwrap_or(Solid::CUBE),
        };
        Block::from_solid(shape, *rng.choice(&materials).unwrap(), *rng.choice(&materials).unwrap())
    };
    Neighbourhood::from_fn(|_| {
        let mut chunk = Chunk::uniform(if rng.bool() { Block::AIR } else { any_block(rng) });
        for _ in 0..rng.u8(..8) {
            let [a, b] = [(); 2].map(|()| [(); 3].map(|()| rng.i32(-4..36).clamp(0, 31)));
            let block = any_block(rng);
            Region::new(a, b).cells().for_each(|cell| _ = chunk.set(cell.local(), block));
        }
        (0..scatter).for_each(|_| {
            _ = chunk.set(CellPos::from([(); 3].map(|()| rng.i32(..))).local(), any_block(rng))
        });
        chunk
    })
}

#[test]
fn random_chunks_give_the_faces_of_a_slow_mesher_each_once_and_in_the_right_group() {
    let (mut rng, palette, mut mesher) = (Rng::with_seed(7), Palette::new(), Mesher::new());
    for scatter in [0, 0, 0, 0, 0, 0, 30, 30, 300, 3_000, 40_000] {
        let chunks = random_chunks(&mut rng, &palette, scatter);
        let mesh = mesher.mesh(&chunks);
        let (found, expected) = (unmerged(mesh.faces()), slow_mesh(&chunks));
        assert_eq!(found.len(), expected.len());
        assert!(HashSet::from_iter(found) == expected);
        for (group, face) in
            Group::all().flat_map(|group| mesh.group(group).iter().map(move |face| (group, face)))
        {
            let (material, direction) =
                (palette.list.at(face.material_index()).unwrap().0, face.polygon().polygon().direction());
            assert!(match group {
                Group::Facing(face) => material.is_opaque() && direction == face.normal(),
                Group::Slanted => material.is_opaque() && direction.length_squared() > 1,
                Group::Cutout => material.is_cutout(),
                _ => material.is_translucent(),
            });
        }
        assert!(*mesh == *Mesher::portable().mesh(&chunks), "a mesher's past and instructions must not show");
    }
}

/// Chunks of opaque blocks alone are read another way, and so are those with too many materials for a palette.
#[test]
fn opaque_chunks_of_few_materials_or_many_give_the_faces_of_a_slow_mesher() {
    let (mut rng, mut list, mut mesher) = (Rng::with_seed(9), Materials::new(), Mesher::new());
    let materials =
        Vec::from_iter((0..400).flat_map(|n| list.add(MaterialDef::colored(format!("m{n}"), [0; 3]))));
    for count in [1, 3, 3, 400] {
        let chunks = Neighbourhood::from_fn(|_| {
            let mut chunk = Chunk::AIR;
            for _ in 0..600 {
                let corner = IVec3::from([(); 3].map(|()| rng.i32(-2..32)));
                let shape = Solid::from_id(rng.u16(..)).ok().filter(|_| rng.bool()).unwrap_or(Solid::CUBE);
                let block = Block::from_solid(shape, materials[rng.usize(..count)], Material::AIR);
                Region::new(corner, corner + rng.i32(0..4))
                    .cells()
                    .for_each(|cell| _ = chunk.set(cell.local(), block));
            }
            chunk
        });
        let mesh = mesher.mesh(&chunks);
        let (found, expected) = (unmerged(mesh.faces()), slow_mesh(&chunks));
        assert_eq!(found.len(), expected.len());
        assert!(HashSet::from_iter(found) == expected);
        assert!(*mesh == *Mesher::portable().mesh(&chunks));
    }
}

fn area(mesh: &ChunkMesh, material: Material) -> f64 {
    let rings =
        mesh.faces().filter(|face| face.material_index() == material.index()).flat_map(PackedFace::rings);
    rings
        .map(|ring| {
            (2..ring.len())
                .map(|last| (ring[last - 1] - ring[0]).cross(ring[last] - ring[0]).length() / 2.0)
                .sum::<f64>()
        })
        .sum()
}

fn mesh_of(blocks: impl IntoIterator<Item = ([i32; 3], Block)>) -> ChunkMesh {
    let mut grid = Grid::new([32; 3]);
    blocks.into_iter().for_each(|(cell, block)| _ = grid.set(cell, block));
    Mesher::new().mesh(&around(&grid, ChunkPos::default())).clone()
}

#[test]
fn glass_water_and_stone_in_pairs_show_the_expected_area() {
    let Palette { stone, glass, water, .. } = Palette::new();
    let pair = |first, second| mesh_of([([0, 0, 0], Block::cube(first)), ([0, 0, 1], Block::cube(second))]);
    assert_eq!(area(&pair(glass, glass), glass), 10.0);
    assert_eq!([glass, water].map(|material| area(&pair(glass, water), material)), [6.0, 6.0]);
    assert_eq!([glass, stone].map(|material| area(&pair(glass, stone), material)), [5.0, 6.0]);
    let shore = mesh_of([([0; 3], Block::filled(Shape::SLAB, stone, water))]);
    assert_eq!([water, stone].map(|material| area(&shore, material)), [3.0, 4.0]);
}

#[test]
fn where_glass_meets_glass_only_in_part_exactly_that_part_is_cut_from_both() {
    let glass = Palette::new().glass;
    // The ends of a slope and of its mirror image share a quarter of the face.
    let slopes = [Shape::SLOPE, Shape::SLOPE.transformed(Symmetry::mirror(Axis::X))];
    let mesh = mesh_of([0, 1].map(|z| ([0, 0, z as i32], Block::new(slopes[z], glass))));
    assert!((area(&mesh, glass) - (2.0 * (3.0 + 2f64.sqrt()) - 2.0 * 0.25)).abs() < 1e-9);
}

#[test]
fn a_box_of_cubes_is_six_faces_of_16_bytes() {
    let stone = Block::cube(Palette::new().stone);
    let mesh = mesh_of(Region::new([0, 3, 0], [31, 9, 31]).cells().map(|cell| (cell.to_array(), stone)));
    assert_eq!(Face::ALL.map(|face| size_of_val(mesh.group(Group::Facing(face)))), [16; 6]);
    assert!(polygon_table().len() < 1 << 16);
}

#[test]
fn translucent_faces_sort_so_that_every_ray_meets_them_last_to_first() {
    let (mut rng, Palette { glass, water, .. }) = (Rng::with_seed(8), Palette::new());
    let cells = Region::new([0; 3], [5; 3]).cells();
    let mesh = mesh_of(cells.map(|cell| {
        (
            cell.to_array(),
            Block::new(
                [Shape::CUBE, Shape::SLOPE, Shape::SLAB][rng.usize(..3)],
                [glass, water, Material::AIR][rng.usize(..3)],
            ),
        )
    }));
    let mut faces = mesh.sortable_translucent_faces().unwrap();
    assert_eq!(
        HashSet::<Piece>::from_iter(unmerged(faces.iter().copied())),
        HashSet::from_iter(unmerged(mesh.faces()))
    );
    let mut pairs = 0;
    for _ in 0..200 {
        let [eye, target] =
            [20.0, 5.0].map(|side| (DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 0.5) * side + 3.0);
        PackedFace::sort_far_to_near(&mut faces, eye);
        let hit = |face: &PackedFace| {
            let (ring, normal) = (face.rings().pop()?, face.polygon().polygon().normal());
            let distance = normal.dot(ring[0] - eye) / normal.dot(target - eye);
            let inside =
                |(a, b): (&DVec3, &DVec3)| (b - a).cross(eye.lerp(target, distance) - a).dot(normal) > 0.0;
            (distance > 0.0 && ring.iter().zip(ring.iter().cycle().skip(1)).all(inside)).then_some(distance)
        };
        let distances = Vec::from_iter(faces.iter().filter_map(hit));
        assert!(distances.is_sorted_by(|far, near| far + 1e-9 >= *near), "{distances:?}");
        pairs += distances.len().saturating_sub(1);
    }
    assert!(pairs > 500);
}

#[test]
fn coplanar_faces_of_turned_shapes_show_one_texel_at_one_world_point() {
    let palette = Palette::new();
    let turned = Symmetry::all().zip(0..).map(|(turn, at)| {
        ([at % 8 * 2, 0, at / 8 * 2], Block::new(Shape::CHAMFER.transformed(turn), palette.brick))
    });
    let position = ChunkPos::new(-3, 2, 1 << 20);
    let mut triangles = TriangleMesh::new(position.origin() + IVec3::X);
    triangles.add(position, &mesh_of(turned), &palette.list);
    let mut vertices = 0;
    for (_, _, part) in triangles.parts() {
        for ((&at, &normal), &uv) in part.positions.iter().zip(&part.normals).zip(&part.uvs) {
            let point = position.origin().corner() + DVec3::X + Vec3::from(at).as_dvec3();
            let offset = TextureAxes::of(Vec3::from(normal).as_dvec3()).project(point)
                - glam::Vec2::from(uv).as_dvec2();
            assert!(offset.distance(offset.round()) < 1e-4);
            vertices += 1;
        }
        for corners in part.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| Vec3::from(part.positions[corners[corner] as usize]));
            assert!(
                (b - a).cross(c - a).normalize().distance(part.normals[corners[0] as usize].into()) < 1e-4
            );
        }
    }
    assert!(vertices > 48 * 30);
}

#[test]
fn a_floor_of_slabs_is_six_faces_and_rows_do_not_run_on_into_the_next() {
    let slab = Block::new(Shape::SLAB, Palette::new().stone);
    let floor = Region::new([0, 3, 0], [31, 3, 20]).cells().map(|cell| (cell.to_array(), slab));
    assert_eq!(mesh_of(floor).faces().count(), 6);
    let ends = [[30, 3, 0], [31, 3, 0], [0, 3, 1], [1, 3, 1]].map(|cell| (cell, slab));
    assert_eq!(mesh_of(ends).faces().count(), 12);
}

#[test]
fn a_box_of_two_materials_is_ten_faces_however_it_is_split_or_stored() {
    let Palette { mut list, stone, brick, .. } = Palette::new();
    let many =
        Vec::from_iter((0..300).map(|n| list.add(MaterialDef::colored(format!("m{n}"), [0; 3])).unwrap()));
    let cells = || Region::new([0, 3, 0], [31, 20, 31]).cells();
    for axis in Axis::ALL {
        // Blocks that are built over still outgrow the palette.
        for earlier in [&[][..], &many] {
            let gone = cells().zip(earlier.iter().copied());
            let halves =
                cells().map(|cell| (cell, if cell.to_array()[axis.index()] < 11 { stone } else { brick }));
            let mesh = mesh_of(gone.chain(halves).map(|(cell, material)| (cell.to_array(), material.into())));
            assert_eq!(mesh.faces().count(), 10, "{axis:?}");
        }
    }
}
