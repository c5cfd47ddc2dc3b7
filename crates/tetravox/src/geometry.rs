//! A world's shapes as plain numbers, for another renderer or physics engine.
//!
//! Each function reads what is not loaded. After [`Event::BlocksChanged`](crate::world::Event::BlocksChanged),
//! the triangles of every chunk within one cell of its region are out of date.
//!
//! ```
//! use tetravox::geometry;
//! use tetravox::prelude::*;
//!
//! let mut world = World::new(Void::new())?;
//! let brick = world.material("brick")?;
//! world.fill(Region::new([0, 0, 0], [7, 0, 7]), brick)?;
//! world.set([3, 1, 3], Block::new(Shape::SLOPE, brick))?;
//!
//! let pieces = geometry::convex_pieces(&world, Region::new([0; 3], [15; 3]))?;
//! // The floor is one box, and the slope a wedge.
//! assert_eq!(Vec::from_iter(pieces.iter().map(Vec::len)), [8, 6]);
//! # Ok::<(), tetravox::Error>(())
//! ```

use std::collections::{BTreeSet, HashMap};

use glam::IVec3;

use crate::chunk::{CellPos, ChunkPos, Material, Neighbourhood, Region};
use crate::mesh::{Mesher, TriangleMesh};
use crate::shape::{Polygon, QUARTERS, Shape};
use crate::world::{World, WorldError};

/// Anticlockwise triangles that share their corners.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CollisionMesh {
    /// In blocks from the region's lowest corner.
    pub positions: Vec<[f32; 3]>,
    /// The corners of each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// The visible triangles of a chunk, by material, in blocks from its lowest corner.
///
/// # Errors
/// When it or a neighbour is unavailable.
pub fn visible_mesh(world: &World, position: ChunkPos) -> Result<TriangleMesh, WorldError> {
    World::check_region(position.origin().into())?;
    let chunks = Neighbourhood::try_from_fn(|step| world.read_chunk(position + step))?;
    let mut mesh = TriangleMesh::new(position.origin());
    mesh.add(position, Mesher::new().mesh(&chunks), world.materials());
    Ok(mesh)
}

/// The corners of convex pieces whose union is what is solid in a region, in blocks from its lowest corner.
/// Cubes are merged into boxes, which come first. The pieces of a hollowed shape overlap.
///
/// # Errors
/// When the region is too large, or one of its chunks is unavailable.
pub fn convex_pieces(world: &World, region: Region) -> Result<Vec<Vec<[f32; 3]>>, WorldError> {
    let (mut boxes, mut others) = (Vec::new(), Vec::new());
    let mut known = HashMap::new();
    World::check_region(region)?;
    for (_, part) in region.by_chunk() {
        let mut cubes = BTreeSet::new();
        for (cell, block) in world.blocks(part)? {
            let (at, shape) = (cell - region.min(), block.shape_where(Material::is_solid));
            if shape == Shape::CUBE {
                cubes.insert(at.to_array());
                continue;
            }
            let corners = || Vec::from_iter(shape.pieces().iter().map(|piece| piece.vertices()));
            for piece in known.entry(shape).or_insert_with(corners) {
                others.push(piece.iter().map(|point| (point + at.as_dvec3()).as_vec3().into()).collect());
            }
        }
        boxes.extend(std::iter::from_fn(|| take_box(&mut cubes)).map(corners_of));
    }
    boxes.append(&mut others);
    Ok(boxes)
}

/// Greedy box merging: grows a box from the first cube along each axis in turn, and removes its cubes.
fn take_box(cubes: &mut BTreeSet<[i32; 3]>) -> Option<Region> {
    let first = CellPos::from(*cubes.first()?);
    let mut found = Region::from(first);
    for axis in [IVec3::Z, IVec3::X, IVec3::Y] {
        let mut layer = found.moved(axis);
        while layer.cells().all(|cell| cubes.contains(&cell.to_array())) {
            (found, layer) = (found.union(layer), layer.moved(axis));
        }
    }
    found.cells().for_each(|cell| _ = cubes.remove(&cell.to_array()));
    Some(found)
}

fn corners_of(region: Region) -> Vec<[f32; 3]> {
    let corner = |side: CellPos| region.min().corner() + side.corner() * region.size().as_dvec3();
    Region::new([0; 3], [1; 3]).cells().map(|side| corner(side).as_vec3().into()).collect()
}

/// The surface of what is solid in a region. A face that a neighbour wholly covers is left out, also at
/// the region's edge, so the meshes of neighbouring regions join without inner walls.
///
/// # Errors
/// When the region with a cell's margin is too large, or one of its chunks is unavailable.
pub fn collision_mesh(world: &World, region: Region) -> Result<CollisionMesh, WorldError> {
    World::check_region(region)?;
    let blocks = world.read_region(region.grown(1).intersection(Region::WORLD).unwrap_or(region))?;
    let solid = |cell| blocks.block(cell).unwrap_or_default().shape_where(Material::is_solid);
    let (mut mesh, mut numbers) = (CollisionMesh::default(), HashMap::new());
    for (cell, block) in blocks.blocks(region) {
        let shape = block.shape_where(Material::is_solid);
        let is_bare = |polygon: &Polygon| {
            polygon.face().is_none_or(|face| {
                !solid(cell + face.normal()).section(face.opposite()).covers(shape.section(face))
            })
        };
        for polygon in shape.polygons().filter(is_bare) {
            let ring = Vec::from_iter(polygon.vertices().map(|vertex| {
                let quarters = (cell - region.min()) * QUARTERS + vertex;
                *numbers.entry(quarters).or_insert_with(|| {
                    mesh.positions.push((quarters.as_vec3() / QUARTERS as f32).into());
                    mesh.positions.len() as u32 - 1
                })
            }));
            mesh.triangles.extend((2..ring.len()).map(|last| [ring[0], ring[last - 1], ring[last]]));
        }
    }
    Ok(mesh)
}
