//! Approximate CSG union and difference within one cell: adding a shape to a block, and carving one out of it.

use std::sync::LazyLock;

use tetravox_chunk::{Block, Material};
use tetravox_shape::{ConvexPiece, Face, QUARTERS, Shape, Solid};

use super::aim::EPSILON;

/// The block with a shape of some material in it, and as much as can be kept of what was there.
pub(crate) fn added(old: Block, new: Solid, material: Material) -> Block {
    let solid = old.solid_where(Material::is_solid);
    match solid {
        _ if material.is_liquid() && old.prop().is_some() => old.with_materials(old.material(), material),
        _ if new == Solid::CUBE => Block::cube(material),
        Solid::AIR => Block::from_solid(new, material, liquid(old)),
        // Water is poured around a shape, not through it.
        _ if !material.is_solid() && solid != Solid::CUBE => {
            Block::from_solid(solid, main_solid(old), material).with_grain(old.grain())
        }
        Solid::CUBE => Block::from_solid(new, material, main_solid(old)).with_grain(old.grain()),
        _ => {
            let material = if new.volume() >= solid.volume() { material } else { main_solid(old) };
            Block::from_solid(union(new, solid), material, liquid(old))
        }
    }
}

/// The block with nothing solid left within a shape. What cannot be cut, such as a prop, goes if half its cell does.
pub(crate) fn carved(old: Block, hollow: Solid) -> Block {
    match old.solid_where(Material::is_solid) {
        Solid::AIR if 2 * hollow.volume() >= Solid::CUBE.volume() => Block::cube(liquid(old)),
        Solid::AIR => old,
        solid => Block::from_solid(union(hollow, solid.inverted()).inverted(), main_solid(old), liquid(old))
            .with_grain(old.grain()),
    }
}

fn main_solid(block: Block) -> Material {
    block.solid_material().unwrap_or_default()
}

pub(crate) fn liquid(block: Block) -> Material {
    [block.material(), block.fill()].into_iter().find(|material| material.is_liquid()).unwrap_or_default()
}

/// A small shape that contains both, since their exact union may not be a shape.
fn union(a: Solid, b: Solid) -> Solid {
    static BY_VOLUME: LazyLock<Vec<Vec<Solid>>> = LazyLock::new(|| {
        let mut groups = vec![Vec::new(); Solid::CUBE.volume() as usize + 1];
        let solids = Shape::all().filter(|&shape| shape == shape.canonical()).map(Solid::from);
        solids.for_each(|shape| groups[shape.volume() as usize].push(shape));
        groups
    });
    let (smaller, larger) = if a.volume() < b.volume() { (a, b) } else { (b, a) };
    if smaller.volume() == 0 || larger == Solid::CUBE || covers(larger, smaller) && holds(larger, smaller) {
        return larger;
    }
    // Choosing between equals would make symmetric input lopsided.
    let only_cover = |group: &Vec<Solid>| {
        let mut found = group
            .iter()
            .copied()
            .filter(|&shape| covers(shape, a) && covers(shape, b))
            .filter(|&shape| holds(shape, a) && holds(shape, b));
        found.next().filter(|_| found.next().is_none())
    };
    BY_VOLUME[larger.volume() as usize..].iter().find_map(only_cover).unwrap_or(Solid::CUBE)
}

/// Whether one shape holds another on every face of the cell, which quickly rules most out.
fn covers(outer: Solid, inner: Solid) -> bool {
    Face::ALL.into_iter().all(|face| outer.section(face).covers(inner.section(face)))
}

/// Whether `outer` surely contains `inner`: a separating-plane test of `inner` against the rest of the cell.
fn holds(outer: Solid, inner: Solid) -> bool {
    let parts_from = |piece: &ConvexPiece, other: &ConvexPiece| {
        let corners = other.vertices();
        piece.planes().any(|plane| {
            let limit = f64::from(plane.offset()) / f64::from(QUARTERS) - EPSILON;
            corners.iter().all(|corner| plane.normal().as_dvec3().dot(*corner) >= limit)
        })
    };
    let rest = outer.inverted().pieces();
    inner.pieces().iter().all(|a| rest.iter().all(|b| parts_from(a, b) || parts_from(b, a)))
}
