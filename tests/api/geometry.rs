use tetravox::geometry::{collision_mesh, convex_pieces, visible_mesh};
use tetravox::prelude::*;
use tetravox::shape::Solid;

/// Cubes, any shapes, water and air, across the corner of eight chunks.
fn rubble(rng: &mut fastrand::Rng) -> (World, Region) {
    let mut world = World::new(Void::new()).unwrap();
    let [stone, water] = ["stone", "water"].map(|name| world.material(name).unwrap());
    let region = Region::new([-3; 3], [2; 3]);
    for cell in region.cells() {
        let shape = Solid::from_id(rng.u16(..)).unwrap_or(Solid::AIR);
        let choices = [stone.into(), stone.into(), Block::from_solid(shape, stone, water), Block::AIR];
        world.set(cell, choices[rng.usize(..4)]).unwrap();
    }
    (world, region)
}

fn any_point(rng: &mut fastrand::Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64())
}

fn point(position: [f32; 3]) -> DVec3 {
    position.map(f64::from).into()
}

/// A point is outside a hull when it is beyond a plane through three corners that has no corner beyond it.
fn hull_contains(corners: &[[f32; 3]], at: DVec3) -> bool {
    let corners = || corners.iter().copied().map(point);
    let is_beyond = |a: DVec3, normal: DVec3| {
        normal.dot(at - a) > 1e-9 && corners().all(|corner| normal.dot(corner - a) < 1e-5)
    };
    !corners().any(|a| corners().any(|b| corners().any(|c| is_beyond(a, (b - a).cross(c - a)))))
}

#[test]
fn convex_pieces_hold_exactly_the_solid_points() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (world, region) = rubble(&mut rng);
    let pieces = convex_pieces(&world, region).unwrap();
    for _ in 0..300 {
        let at = any_point(&mut rng) * 6.0;
        let block = world.block(CellPos::containing(at + region.min().corner())).unwrap();
        let is_solid = block.solid_where(Material::is_solid).contains(at.fract());
        assert_eq!(pieces.iter().any(|piece| hull_contains(piece, at)), is_solid, "{at}");
    }
}

/// How far a ray goes to the front of a triangle.
fn meets(ray: Ray, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let normal = (b - a).cross(c - a);
    let distance = normal.dot(a - ray.origin()) / normal.dot(ray.direction());
    let is_left = |(from, to): (DVec3, DVec3)| (to - from).cross(ray.at(distance) - from).dot(normal) >= 0.0;
    (normal.dot(ray.direction()) < 0.0 && [(a, b), (b, c), (c, a)].into_iter().all(is_left))
        .then_some(distance)
}

#[test]
fn rays_meet_the_collision_mesh_where_they_meet_the_world() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (world, region) = rubble(&mut rng);
    let mesh = collision_mesh(&world, region).unwrap();
    let corner = |index: u32| point(mesh.positions[index as usize]) + region.min().corner();
    for _ in 0..200 {
        let from = (any_point(&mut rng) - 0.5).normalize() * 9.0;
        let ray = Ray::new(from, any_point(&mut rng) * 4.0 - 2.0 - from).unwrap();
        let met = mesh.triangles.iter().filter_map(|triangle| meets(ray, triangle.map(corner)));
        let expected = world.read_cast(ray, 20.0).unwrap().map_or(20.0, |crossing| crossing.distance);
        assert!((met.fold(20.0, f64::min) - expected).abs() < 1e-6, "{ray:?}");
    }
}

#[test]
fn a_chunk_of_flat_ground_is_its_top_alone_and_one_box() {
    let (world, chunk) = (World::new(Flat::new()).unwrap(), ChunkPos::new(3, -1, -2));
    let mesh = collision_mesh(&world, chunk.region()).unwrap();
    assert_eq!((mesh.positions.len(), mesh.triangles.len()), (33 * 33, 2 * 32 * 32));
    assert_eq!(convex_pieces(&world, chunk.region()).unwrap().len(), 1);
    let visible = visible_mesh(&world, chunk).unwrap();
    let heights = visible.parts().flat_map(|(.., part)| part.positions.iter().map(|position| position[1]));
    assert_eq!(Vec::from_iter(heights), [32.0; 4]);
}
