//! How surfaces are cut into triangles is not promised, so these tests measure what they enclose.

use tetravox::chunk::{Neighbourhood, Side};
use tetravox::geometry::{CollisionMesh, collision_mesh, convex_pieces, visible_mesh};
use tetravox::mesh::{ChunkMesh, Mesher, TriangleMesh, Triangles};
use tetravox::prelude::*;
use tetravox::world::WorldError;

/// A cube with a slope against it, in the air.
fn wedge() -> World {
    let mut world = World::new(Void::new()).unwrap();
    let brick = world.material("brick").unwrap();
    world.set([33, 1, 1], brick).unwrap();
    world.set([34, 1, 1], Block::new(Shape::SLOPE, brick)).unwrap();
    world
}

const HOME: ChunkPos = ChunkPos::new(1, 0, 0);

/// Positive when the triangles run anticlockwise.
fn volume(positions: &[[f32; 3]], indices: &[u32]) -> f32 {
    let corner = |index: u32| Vec3::from(positions[index as usize]);
    indices.chunks(3).map(|at| corner(at[0]).dot(corner(at[1]).cross(corner(at[2]))) / 6.0).sum()
}

fn assert_is_the_wedge(mesh: &TriangleMesh, materials: &Materials) {
    let parts: Vec<(Material, Side, &Triangles)> = mesh.parts().collect();
    for &(material, _, Triangles { positions, normals, uvs, .. }) in &parts {
        assert_eq!(
            (materials.name(material), normals.len(), uvs.len()),
            ("brick", positions.len(), positions.len())
        );
        assert!(positions.iter().flatten().all(|coordinate| (1.0..=3.0).contains(coordinate)));
    }
    let enclosed: f32 = parts.iter().map(|(.., part)| volume(&part.positions, &part.indices)).sum();
    assert!((enclosed - 1.5).abs() < 1e-4, "{enclosed}");
}

#[test]
fn the_visible_mesh_encloses_the_blocks() -> Result<(), WorldError> {
    let world = wedge();
    assert_is_the_wedge(&visible_mesh(&world, HOME)?, world.materials());
    Ok(())
}

#[test]
fn a_mesher_of_ones_own_encloses_the_blocks() -> Result<(), WorldError> {
    let (world, mut mesher, mut triangles) = (wedge(), Mesher::new(), TriangleMesh::new(HOME.origin()));
    let faces: &ChunkMesh = mesher.mesh(&Neighbourhood::try_from_fn(|step| world.read_chunk(HOME + step))?);
    triangles.add(HOME, faces, world.materials());
    assert_is_the_wedge(&triangles, world.materials());
    Ok(())
}

#[test]
fn colliders_enclose_the_blocks() -> Result<(), WorldError> {
    let world = wedge();
    let CollisionMesh { positions, triangles, .. } = collision_mesh(&world, HOME.region())?;
    assert!((volume(&positions, triangles.as_flattened()) - 1.5).abs() < 1e-4);
    let pieces: Vec<Vec<[f32; 3]>> = convex_pieces(&world, HOME.region())?;
    let corners = pieces.concat();
    assert!(corners.contains(&[1.0, 2.0, 2.0]) && corners.contains(&[3.0, 1.0, 1.0]));
    assert!(corners.iter().all(|[x, y, _]| x + y <= 4.0));
    Ok(())
}
