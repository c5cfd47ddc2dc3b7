//! Approximate CSG union and difference within one cell: adding a shape to a block, and carving one out of it.

use std::sync::LazyLock;

use tetravox_chunk::{Block, Material};
use tetravox_shape::{ConvexPiece, Face, QUARTERS, Shape};

use super::aim::TOUCH;

/// The block with a shape of some material in it, and as much as can be kept of what was there.
pub(crate) fn added(old: Block, shape: Shape, material: Material) -> Block {
    let solid = old.shape_where(Material::is_solid).canonical();
    match solid {
        _ if shape == Shape::CUBE => Block::cube(material),
        Shape::AIR => Block::filled(shape, material, old.material()),
        // Water is poured around a shape, not through it.
        _ if !material.is_solid() && solid != Shape::CUBE => Block::filled(solid, main_solid(old), material),
        Shape::CUBE => Block::filled(shape, material, main_solid(old)),
        _ => {
            let material = if shape.volume() >= solid.volume() { material } else { main_solid(old) };
            Block::filled(union(shape, solid), material, liquid(old))
        }
    }
}

/// The block with nothing solid left within a shape.
pub(crate) fn carved(old: Block, shape: Shape) -> Block {
    let solid = old.shape_where(Material::is_solid).canonical();
    if solid == Shape::AIR {
        return old;
    }
    Block::filled(union(shape, solid.inverted()).inverted(), main_solid(old), liquid(old))
}

fn main_solid(block: Block) -> Material {
    let solids = block.parts().filter(|(_, material)| material.is_solid());
    solids.max_by_key(|&(shape, material)| (shape.volume(), material)).map_or(Material::AIR, |part| part.1)
}

fn liquid(block: Block) -> Material {
    [block.material(), block.fill()].into_iter().find(|material| material.is_liquid()).unwrap_or_default()
}

/// A small shape that contains both, since their exact union may not be a shape.
fn union(a: Shape, b: Shape) -> Shape {
    static BY_VOLUME: LazyLock<Vec<Vec<Shape>>> = LazyLock::new(|| {
        let mut groups = vec![Vec::new(); Shape::CUBE.volume() as usize + 1];
        let solids = Shape::all().filter(|&shape| shape == shape.canonical());
        solids.for_each(|shape| groups[shape.volume() as usize].push(shape));
        groups
    });
    let (smaller, larger) = if a.volume() < b.volume() { (a, b) } else { (b, a) };
    if smaller.volume() == 0
        || larger.canonical() == Shape::CUBE
        || covers(larger, smaller) && holds(larger, smaller)
    {
        return larger;
    }
    // Choosing between equals would make symmetric input lopsided.
    let only_cover = |group: &Vec<Shape>| {
        let mut found = group
            .iter()
            .copied()
            .filter(|&shape| covers(shape, a) && covers(shape, b))
            .filter(|&shape| holds(shape, a) && holds(shape, b));
        found.next().filter(|_| found.next().is_none())
    };
    BY_VOLUME[larger.volume() as usize..].iter().find_map(only_cover).unwrap_or(Shape::CUBE)
}

/// Whether one shape holds another on every face of the cell, which quickly rules most out.
fn covers(outer: Shape, inner: Shape) -> bool {
    Face::ALL.into_iter().all(|face| outer.section(face).covers(inner.section(face)))
}

/// Whether `outer` surely contains `inner`: a separating-plane test of `inner` against the rest of the cell.
fn holds(outer: Shape, inner: Shape) -> bool {
    let parts_from = |piece: &ConvexPiece, other: &ConvexPiece| {
        let corners = other.vertices();
        piece.planes().any(|plane| {
            let limit = f64::from(plane.offset()) / f64::from(QUARTERS) - TOUCH;
            corners.iter().all(|corner| plane.normal().as_dvec3().dot(*corner) >= limit)
        })
    };
    let rest = outer.inverted().pieces();
    inner.pieces().iter().all(|a| rest.iter().all(|b| parts_from(a, b) || parts_from(b, a)))
}
