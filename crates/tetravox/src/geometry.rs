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

use std::collections::HashMap;

use glam::{DVec3, IVec3};

use crate::chunk::internal::SitedProp;
use crate::chunk::{CellPos, ChunkPos, Collision, Material, Neighbourhood, Region};
use crate::mesh::{Mesher, TriangleMesh};
use crate::shape::{Polygon, QUARTERS, Solid};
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

impl CollisionMesh {
    fn add_fan(&mut self, ring: &[u32]) {
        self.triangles.extend((2..ring.len()).map(|last| [ring[0], ring[last - 1], ring[last]]));
    }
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
/// Cubes are merged into boxes, which come first. The pieces of a hollowed shape overlap. Props
/// that collide are included.
///
/// # Errors
/// When the region is too large, or one of its chunks is unavailable.
pub fn convex_pieces(world: &World, region: Region) -> Result<Vec<Vec<[f32; 3]>>, WorldError> {
    let (mut boxes, mut others) = (Vec::new(), Vec::new());
    let mut known = HashMap::new();
    World::check_region(region)?;
    for (_, part) in region.by_chunk() {
        let (mut cubes, mut props) = (Vec::new(), Vec::new());
        let mut add = |solid: Solid, [low, high]: [DVec3; 2]| {
            let corners = || Vec::from_iter(solid.pieces().iter().map(|piece| piece.vertices()));
            for piece in known.entry(solid).or_insert_with(corners) {
                others
                    .push(piece.iter().map(|point| (low + point * (high - low)).as_vec3().into()).collect());
            }
        };
        for (cell, block) in world.blocks(part)? {
            let at = CellPos::from(cell - region.min());
            props.extend(block.prop().map(|_| cell));
            match block.solid_where(Material::is_solid) {
                Solid::CUBE => cubes.push(at),
                solid => add(solid, [at.corner(), at.corner() + 1.0]),
            }
        }
        prop_pieces(world, &props, region.min())?.into_iter().for_each(|(bounds, solid)| add(solid, bounds));
        boxes.extend(Region::merged(cubes).into_iter().map(corners_of));
    }
    boxes.append(&mut others);
    Ok(boxes)
}

/// The solid pieces of the props in some cells: a box's corners in blocks from `origin`, and what fills it.
fn prop_pieces(
    world: &World,
    cells: &[CellPos],
    origin: CellPos,
) -> Result<Vec<([DVec3; 2], Solid)>, WorldError> {
    let mut pieces = Vec::new();
    for in_chunk in cells.chunk_by(|a, b| a.chunk() == b.chunk()) {
        let around = Neighbourhood::try_from_fn(|step| world.read_chunk(in_chunk[0].chunk() + step))?;
        for &cell in in_chunk {
            let block_at = |step| around.block(cell.local().to_ivec3() + step);
            let sited = SitedProp::new(world.materials(), block_at(IVec3::ZERO), block_at);
            let own = sited
                .iter()
                .filter(|sited| sited.definition.collision != Collision::Passable)
                .flat_map(SitedProp::pieces);
            pieces.extend(
                own.map(|(bounds, solid)| (bounds.map(|corner| corner + (cell - origin).as_dvec3()), solid)),
            );
        }
    }
    Ok(pieces)
}

fn corners_of(region: Region) -> Vec<[f32; 3]> {
    let corner = |side: CellPos| region.min().corner() + side.corner() * region.size().as_dvec3();
    Region::new([0; 3], [1; 3]).cells().map(|side| corner(side).as_vec3().into()).collect()
}

/// The surface of what is solid in a region. A face that a neighbour wholly covers is left out, also at
/// the region's edge, so the meshes of neighbouring regions join without inner walls. Each piece of a
/// prop that collides has a whole surface of its own.
///
/// # Errors
/// When the region with a cell's margin is too large, or one of its chunks is unavailable.
pub fn collision_mesh(world: &World, region: Region) -> Result<CollisionMesh, WorldError> {
    World::check_region(region)?;
    let blocks = world.read_region(region.grown(1).intersection(Region::WORLD).unwrap_or(region))?;
    let solid = |cell| blocks.block(cell).unwrap_or_default().solid_where(Material::is_solid);
    let (mut mesh, mut numbers, mut props) = (CollisionMesh::default(), HashMap::new(), Vec::new());
    for (cell, block) in blocks.blocks(region) {
        let shape = block.solid_where(Material::is_solid);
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
            mesh.add_fan(&ring);
        }
        props.extend(block.prop().map(|_| cell));
    }
    for ([low, high], solid) in prop_pieces(world, &props, region.min())? {
        for polygon in solid.polygons() {
            let first = mesh.positions.len() as u32;
            let place = |vertex: IVec3| low + vertex.as_dvec3() / f64::from(QUARTERS) * (high - low);
            mesh.positions.extend(polygon.vertices().map(|vertex| place(vertex).as_vec3().to_array()));
            mesh.add_fan(&Vec::from_iter(first..mesh.positions.len() as u32));
        }
    }
    Ok(mesh)
}
