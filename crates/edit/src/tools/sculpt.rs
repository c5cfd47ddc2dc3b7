//! Changing a placed shape a quarter at a time.

use glam::DVec3;
use tetravox_chunk::Block;
use tetravox_shape::{Axis, Extent, Face, Shape, Solid};
use tetravox_world::World;

use super::aim::{Aim, EPSILON};
use super::extents::{extent, extruded};
use super::placement::free;
use crate::plan::Plan;

/// One stroke of a quarter block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sculpt {
    /// Moves the face in.
    Push,
    /// Moves the face out, on into the next cell if that is free.
    Pull,
    /// Cuts off the nearest edge, or a corner within a quarter of the point, or deepens such a cut.
    Bevel,
    /// Moves the nearest corner of the face out, which makes a [fold](tetravox_shape::Fold).
    PullCorner,
    /// Moves that corner in.
    PushCorner,
    /// Like [`PullCorner`](Self::PullCorner), and the blocks that share the corner follow.
    PullSharedCorner,
    /// Like [`PushCorner`](Self::PushCorner), and the blocks that share the corner follow.
    PushSharedCorner,
}

impl Aim {
    /// A stroke on the face aimed at, or `None` when no shape can represent the result.
    pub fn sculpt(&self, world: &World, stroke: Sculpt) -> Option<Plan> {
        let hit = Some(self.crossing()).filter(|hit| hit.distance > 0.0 && hit.block.prop().is_none())?;
        let sculpted = match (stroke, self.wall(), self.solid().shape()) {
            (Sculpt::PullCorner, ..) => return self.move_corner(world, 1, false),
            (Sculpt::PushCorner, ..) => return self.move_corner(world, -1, false),
            (Sculpt::PullSharedCorner, ..) => return self.move_corner(world, 1, true),
            (Sculpt::PushSharedCorner, ..) => return self.move_corner(world, -1, true),
            (Sculpt::Pull, Some(face), _) => return self.pull_into_neighbour(world, face),
            (Sculpt::Pull, None, None) => return self.move_fold(1),
            (Sculpt::Push, None, None) => return self.move_fold(-1),
            (_, _, None) => None,
            (Sculpt::Push, Some(_), Some(shape)) if shape.is_inverted() => None,
            (Sculpt::Push, _, Some(shape)) => move_face(shape, hit.normal, -1),
            (Sculpt::Pull, None, Some(shape)) => move_face(shape, hit.normal, 1),
            (Sculpt::Bevel, _, Some(shape)) => bevel(shape, self.point_in(hit.cell), hit.normal),
        };
        let sculpted = sculpted.map(Solid::from).filter(|&sculpted| sculpted != self.solid())?;
        Some(self.plan(self.reshaped(sculpted)))
    }

    fn pull_into_neighbour(&self, world: &World, face: Face) -> Option<Plan> {
        let cell = self.crossing().cell + face.normal();
        let section = Some(self.solid().section(face)).filter(|section| !section.prism().is_inverted())?;
        let sliver = extruded(section, face.axis(), extent(1, 0, !face.is_positive()));
        let block = Block::filled(sliver, self.crossing().into, free(world, cell)?)
            .with_grain(self.crossing().block.grain());
        Some([(cell, block)].into_iter().collect())
    }
}

fn resized(old: Extent, extrude: i8, scale: i8) -> Option<Extent> {
    let (extrude, scale) =
        (old.extrude().checked_add_signed(extrude)?, old.scale().checked_add_signed(scale)?);
    Extent::new(extrude, scale, old.is_flipped()).ok()
}

/// The shape with each of these axes resized, if they all can be.
fn resized_along(shape: Shape, axes: &[Axis], extrude: i8, scale: i8) -> Option<Shape> {
    axes.iter().try_fold(shape, |shape, &axis| {
        Some(shape.with_extent(axis, resized(shape.extent(axis), extrude, scale)?))
    })
}

/// The same solid, encoded so that its extent ends towards a face. Only that end can move.
fn ending_at(shape: Shape, face: Face) -> Option<Shape> {
    let along = shape.extent(face.axis());
    match along.is_flipped() == face.is_positive() {
        false => Some(shape),
        true => (along.extrude() == 4).then(|| shape.with_extent(face.axis(), along.flipped())),
    }
}

/// The faces that a normal leans towards, the one it leans to most first.
pub(super) fn faces_towards(normal: DVec3) -> Vec<Face> {
    let share = |face: &Face| face.normal().as_dvec3().dot(normal);
    let mut faces: Vec<Face> = Face::ALL.into_iter().filter(|face| share(face) > EPSILON).collect();
    faces.sort_by(|a, b| share(b).total_cmp(&share(a)));
    faces
}

/// Moves the face with this outward normal a quarter outwards (1) or inwards (−1).
fn move_face(shape: Shape, normal: DVec3, way: i8) -> Option<Shape> {
    // The extents of an inverted shape describe its hollow.
    let (normal, way) = if shape.is_inverted() { (-normal, -way) } else { (normal, way) };
    let faces = faces_towards(normal);
    let shape = faces.iter().try_fold(shape, |shape, &face| ending_at(shape, face))?;
    let axes: Vec<Axis> = faces.iter().map(|face| face.axis()).collect();
    let steepest = axes.get(..1)?;
    let all = |test: &dyn Fn(Extent) -> bool| axes.iter().all(|&axis| test(shape.extent(axis)));

    // An even slant stays even: it is a bevel that changes depth, or a wedge that changes size.
    let is_even = axes.len() > 1 && all(&|along| along.scale() == shape.extent(axes[0]).scale());
    let as_bevel = || resized_along(shape, &axes, way, -way).filter(|_| all(&|along| along.reach() == 4));
    let as_wedge = || resized_along(shape, &axes, 0, way).filter(|_| all(&|along| along.extrude() == 0));
    let even = if is_even { as_bevel().or_else(as_wedge) } else { None };
    even.or_else(|| resized_along(shape, steepest, way, 0))
        .or_else(|| resized_along(shape, &axes[1..axes.len().min(2)], way, 0).filter(|_| is_even))
        .or_else(|| {
            if way < 0 {
                resized_along(shape, steepest, 0, -1)
            } else {
                resized_along(shape, steepest, 1, -1)
            }
        })
}

fn bevel(shape: Shape, point: DVec3, normal: DVec3) -> Option<Shape> {
    let mut faces = faces_towards(normal);
    if let [flat] = faces[..] {
        let mut ends = flat.axis().others().map(|axis| nearer_end(shape, axis, point));
        ends.sort_by(|a, b| a.1.total_cmp(&b.1));
        faces.extend(ends.iter().take(if ends[1].1 < 0.25 { 2 } else { 1 }).map(|end| end.0));
    } else if shape.is_inverted() {
        return move_face(shape, normal, -1);
    }
    if shape.is_inverted() || shape == Shape::CUBE && faces.len() == 3 {
        return cut_corner(shape, &faces);
    }
    let shape = faces.iter().try_fold(shape, |shape, &face| ending_at(shape, face))?;
    let deepen = |shape, face: &Face| resized_along(shape, &[face.axis()], -1, 1).unwrap_or(shape);
    Some(faces.iter().fold(shape, deepen))
}

/// The end of the solid along an axis that is nearer a point, and how far from it that is.
fn nearer_end(shape: Shape, axis: Axis, point: DVec3) -> (Face, f64) {
    let along = if shape.is_inverted() { Extent::FULL } else { shape.extent(axis) };
    let at = if along.is_flipped() { 1.0 - point[axis.index()] } else { point[axis.index()] };
    let (to_start, to_end) = (at, f64::from(along.reach()) / 4.0 - at);
    let start = axis.faces()[usize::from(along.is_flipped())];
    // The flat part of a bevelled face ends before the solid does.
    let to_bevel = (f64::from(along.extrude()) / 4.0 - at).abs();
    if to_start < to_end { (start, to_start) } else { (start.opposite(), to_end.min(to_bevel)) }
}

/// Cuts the corner where three faces meet off a cube, or deepens the cut that is there.
fn cut_corner(shape: Shape, faces: &[Face]) -> Option<Shape> {
    let cut = |depth: u8| {
        let hollow =
            |shape: Shape, face: &Face| shape.with_extent(face.axis(), extent(0, depth, face.is_positive()));
        faces.iter().fold(Shape::AIR, hollow).inverted().canonical()
    };
    (0..4).find(|&depth| faces.len() == 3 && cut(depth) == shape).map(|depth| cut(depth + 1))
}
