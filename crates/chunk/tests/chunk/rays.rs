use std::convert::Infallible;

use fastrand::Rng;
use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, ChunkPos, Crossing, Grid, Material, Ray, Region};
use tetravox_shape::Shape;
use tetravox_shape::internal::PolygonExt;

use crate::{any_solid, some_materials};

/// The first block of a grid whose lowest chunk is put at `home`.
fn cast(grid: &Grid, home: ChunkPos, ray: Ray) -> Option<Crossing> {
    let Ok(hit) = ray.trace::<_, Infallible>(
        120.0,
        |at| Ok(grid.chunk((at - home).into())),
        |crossing| !crossing.into.is_air(),
    );
    hit
}

/// The nearest triangle that faces the ray, by the Möller–Trumbore test.
fn brute_force(triangles: &[[DVec3; 3]], origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
    let hits = triangles.iter().filter_map(|&[a, b, c]| {
        let (first, second, offset) = (b - a, c - a, origin - a);
        let determinant = first.dot(direction.cross(second));
        let u = offset.dot(direction.cross(second)) / determinant;
        let [v, distance] = [direction, second].map(|vector| vector.dot(offset.cross(first)) / determinant);
        let is_hit = determinant > 1e-12 && u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance >= 0.0;
        is_hit.then(|| (distance, first.cross(second).normalize()))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

#[test]
fn hits_match_brute_force_over_triangles_near_the_origin_and_far_from_it() {
    let (mut rng, stone) = (Rng::with_seed(4), some_materials(2)[1]);
    let mut grid = Grid::new([40; 3]);
    for _ in 0..250 {
        grid.set(
            [(); 3].map(|()| rng.i32(27..37)),
            Block::from_solid(any_solid(&mut rng), stone, Material::AIR),
        );
    }
    let mut triangles = Vec::new();
    for (cell, block) in grid.blocks() {
        for polygon in block.solid().polygons() {
            let [a, b, c, d] = polygon.corners().map(|quarters| cell.corner() + quarters.as_dvec3() / 4.0);
            triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    let mut hits = 0;
    for round in 0..3_000 {
        let mut point = |side: f64| (DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 0.5) * side + 32.0;
        let (origin, target) = (point(if round % 2 == 0 { 14.0 } else { 90.0 }), point(10.0));
        let origin = if round % 3 == 0 { origin.round() } else { (origin * 4096.0).round() / 4096.0 };
        let direction = (target - origin).normalize();
        let (start, cell) = (origin + direction * 1e-6, CellPos::containing(origin + direction * 1e-6));
        let starts_inside = grid.get(cell).solid().contains(start - cell.corner());
        let expected = brute_force(&triangles, origin + direction * 1e-6, direction);
        for home in [[0; 3], [-1; 3], [1 << 24, -(1 << 24), 7]].map(ChunkPos::from) {
            let found = cast(&grid, home, Ray::new(origin + home.origin().corner(), direction).unwrap());
            match (found, expected) {
                (Some(hit), _) if starts_inside => assert_eq!(hit.distance, 0.0),
                (Some(hit), Some((distance, normal))) => {
                    assert!(
                        (hit.distance - distance).abs() < 1e-5 && hit.normal.distance(normal) < 1e-9,
                        "{hit:?} {distance} {normal}"
                    );
                    hits += 1;
                }
                (None, None) => assert!(!starts_inside),
                other => panic!("from {origin} along {direction}: {other:?}"),
            }
        }
    }
    assert!(hits > 4_000, "only {hits} rays hit");
}

#[test]
fn rays_along_the_grid_from_whole_coordinates_hit_the_cell_above_their_line() {
    let mut grid = Grid::new([4; 3]);
    grid.set([1, 1, 1], Block::new(Shape::SLAB, some_materials(2)[1]));
    let hit = |origin: [i32; 3], direction: [i32; 3]| {
        let ray = Ray::new(IVec3::from(origin).as_dvec3(), IVec3::from(direction).as_dvec3()).unwrap();
        cast(&grid, ChunkPos::default(), ray).map(|hit| (hit.distance, hit.normal.as_ivec3().to_array()))
    };
    assert_eq!(hit([1, 50, 1], [0, -1, 0]), Some((48.5, [0, 1, 0])));
    assert_eq!(hit([-40, 1, 1], [3, 0, 0]), Some((41.0, [-1, 0, 0])));
    assert_eq!(hit([1, 1, 2], [0, 0, -1]), Some((0.0, [0, 0, 1])));
    assert_eq!(hit([2, 50, 1], [0, -1, 0]), None);
}

#[test]
fn a_ray_needs_a_direction_and_a_place_in_the_world() {
    for (origin, direction) in
        [(0.0, 0.0), (0.0, f64::NAN), (0.0, f64::INFINITY), (f64::NAN, 1.0), (3e9, 1.0)]
    {
        assert_eq!(Ray::new([origin; 3], [direction; 3]), None);
    }
    assert!([1e-300, 1e300].into_iter().all(|length| Ray::new([0.0; 3], [length; 3]).is_some()));
}

#[test]
fn a_ray_through_an_edge_or_a_corner_meets_a_face_that_is_exposed() {
    let (mut rng, stone) = (Rng::with_seed(6), some_materials(2)[1]);
    let mut through_edges = 0;
    for round in 0..40 {
        // Half of the rounds have slopes, whose surfaces meet the cubes' edges.
        let shapes =
            [Shape::AIR, Shape::CUBE, Shape::CUBE, if round % 2 == 0 { Shape::AIR } else { Shape::SLOPE }];
        let mut grid = Grid::new([36; 3]);
        for cell in Region::new([28; 3], [35; 3]).cells() {
            grid.set(cell, Block::new(*rng.choice(&shapes).unwrap(), stone));
        }
        let is_solid = |point: DVec3| grid.get(CellPos::containing(point)).solid().contains(point.fract_gl());
        for _ in 0..500 {
            let origin = DVec3::from([(); 3].map(|()| f64::from(rng.i32(27..37)) + 0.5));
            let direction = DVec3::from([(); 3].map(|()| f64::from(rng.i32(-3..=3))));
            let home =
                if round % 4 < 2 { ChunkPos::default() } else { ChunkPos::new(1 << 24, -(1 << 24), -1) };
            let Some(ray) = Ray::new(origin + home.origin().corner(), direction) else { continue };
            let Some(hit) = cast(&grid, home, ray).filter(|hit| hit.distance > 0.0) else { continue };
            let (point, corner) =
                (origin + ray.direction() * hit.distance, (hit.cell - home.origin()).as_dvec3());
            let samples = (0..200).map(|_| {
                point + (DVec3::new(rng.f64(), rng.f64(), rng.f64()) - 0.5).reject_from(hit.normal) * 0.01
            });
            let is_on_exposed_face = |on: DVec3| {
                let [inside, outside] = [-1e-6, 1e-6].map(|along| on + hit.normal * along);
                inside.floor() == corner && is_solid(inside) && !is_solid(outside)
            };
            assert!(samples.into_iter().any(is_on_exposed_face), "from {origin} along {direction}: {hit:?}");
            through_edges += usize::from(
                (point - point.round()).abs().cmplt(DVec3::splat(1e-9)).bitmask().count_ones() > 1,
            );
        }
    }
    assert!(through_edges > 1000, "only {through_edges} rays met an edge");
}
