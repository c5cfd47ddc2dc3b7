use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Crossing, Material, Ray};
use tetravox_shape::{Axis, Face, Shape, Solid};
use tetravox_world::World;

use crate::plan::Plan;

/// The spot on a block that a builder points at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    ray: Ray,
    crossing: Crossing,
}

/// Lengths below this are rounding error.
pub(crate) const EPSILON: f64 = 1e-6;

impl Aim {
    /// The aim of a ray at a crossing that was found along it.
    pub fn new(ray: Ray, crossing: Crossing) -> Self {
        Self { ray, crossing }
    }

    /// The first block or prop along a ray, or `None` if there is none within reach and within the loaded world.
    /// It passes liquids.
    pub fn cast(world: &World, ray: Ray, reach: f64) -> Option<Self> {
        world.pick(ray, reach).ok().flatten().map(|crossing| Self::new(ray, crossing))
    }

    /// Where the ray meets the block.
    pub fn crossing(&self) -> &Crossing {
        &self.crossing
    }

    /// The point aimed at.
    pub fn point(&self) -> DVec3 {
        self.ray.at(self.crossing.distance)
    }

    /// Clears the cell. A liquid that was around the shape takes its place. An [`Editor`](crate::Editor) also
    /// clears the other cells of a prop.
    pub fn remove(&self) -> Plan {
        let around = Some(self.surroundings()).filter(|material| material.is_liquid());
        self.plan(Block::AIR.flooded(around.unwrap_or_default(), self.crossing.block.liquid_height()))
    }

    /// Gives the part aimed at another material, and keeps its shape.
    pub fn paint(&self, material: Material) -> Plan {
        self.plan(self.remade(material, self.surroundings()))
    }

    /// Gives the rest of the cell another material, and keeps the part aimed at.
    pub fn paint_fill(&self, fill: Material) -> Plan {
        self.plan(self.remade(self.material(), fill))
    }

    /// The canonical shape of the part aimed at, or the nearest to its [solid](Self::solid).
    pub fn shape(&self) -> Shape {
        self.solid().nearest_shape()
    }

    /// The solid of the part aimed at, which may be the block's fill. A prop counts as a cube.
    pub fn solid(&self) -> Solid {
        match self.crossing.block {
            block if block.prop().is_some() => Solid::CUBE,
            block => block.solid_where(|material| material == self.crossing.into),
        }
    }

    /// The material of the part aimed at, or of a prop's cell.
    pub fn material(&self) -> Material {
        if self.crossing.block.prop().is_some() { self.crossing.block.material() } else { self.crossing.into }
    }

    /// The material of the rest of the cell.
    pub(crate) fn surroundings(&self) -> Material {
        let block = self.crossing.block;
        if block.material() == self.material() { block.fill() } else { block.material() }
    }

    /// The block with another solid in the place of the part aimed at.
    pub(crate) fn reshaped(&self, solid: Solid) -> Block {
        Block::from_solid(solid, self.material(), self.surroundings()).with_grain(self.crossing.block.grain())
    }

    /// The block with one material for the part aimed at, and another for the rest.
    fn remade(&self, own: Material, rest: Material) -> Block {
        let block = self.crossing.block;
        match block.prop() {
            Some(_) if own.is_air() => Block::cube(rest),
            Some(placed) => Block::from_prop(placed, own, rest),
            None => Block::from_solid(self.solid(), own, rest).with_grain(block.grain()),
        }
    }

    pub(crate) fn heading(&self) -> DVec3 {
        self.ray.direction()
    }

    /// The point, measured from a cell's corner and held within that cell.
    pub(crate) fn point_in(&self, cell: CellPos) -> DVec3 {
        let origin = self.ray.origin() - cell.corner();
        (origin + self.heading() * self.crossing.distance).clamp(DVec3::ZERO, DVec3::ONE)
    }

    /// The cell faces that the surface looks towards, each with its distance along the normal, nearest first.
    pub(crate) fn exits(&self) -> Vec<(Face, f64)> {
        let (point, normal) = (self.point_in(self.crossing.cell), self.crossing.normal);
        let exit = |axis: Axis| {
            let (at, along) = (point[axis.index()], normal[axis.index()]);
            let face = axis.faces()[usize::from(along > 0.0)];
            (along.abs() > EPSILON).then(|| (face, (f64::from(face.is_positive()) - at) / along))
        };
        let mut exits: Vec<_> = [Axis::Y, Axis::X, Axis::Z].into_iter().filter_map(exit).collect();
        exits.sort_by(|a, b| a.1.total_cmp(&b.1));
        exits
    }

    /// The face of the cell that the surface lies in, unless it is inside the cell.
    pub(crate) fn wall(&self) -> Option<Face> {
        match self.exits()[..] {
            [(face, distance)] if distance < EPSILON => Some(face),
            _ => None,
        }
    }

    pub(crate) fn plan(&self, block: Block) -> Plan {
        [(self.crossing.cell, block)].into_iter().collect()
    }
}
