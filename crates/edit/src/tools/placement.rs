use tetravox_chunk::{Block, CellPos, Material, Ray};
use tetravox_shape::{Face, Shape, Solid, Symmetry};
use tetravox_world::World;

use super::aim::Aim;
use super::combine::liquid;
use super::family::Family;
use crate::plan::Plan;

/// Where a click puts a block, and in what shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    cell: CellPos,
    /// The outward direction of the surface that the block is put against.
    face: Face,
    solid: Solid,
    turn: Symmetry,
    around: Material,
}

impl Aim {
    /// Where a piece of a family goes, turned to suit the surface, the point on it and the heading.
    ///
    /// It goes into the free cell that the surface looks towards: from a slope, that is above its upper
    /// half and in front of its lower half. A cell of liquid is free, and the liquid stays around the
    /// piece. Foliage gives way. A slab put on the open side of a slab shares its cell. `None` when there is no free cell, or
    /// the ray began inside the block.
    pub fn placement(&self, world: &World, family: Family) -> Option<Placement> {
        let hit = self.crossing();
        if hit.distance == 0.0 {
            return None;
        }
        let mut exits = self.exits().into_iter().map(|(face, _)| face);
        let at = |cell, face, solid, around| Placement {
            cell,
            face,
            solid,
            turn: self.orientations(cell, face)[1],
            around,
        };
        if family == Family::Slab
            && self.wall().is_none()
            && self.solid().shape().is_some_and(|shape| family.contains(shape))
        {
            return Some(at(hit.cell, exits.next()?, self.solid().inverted(), hit.into));
        }
        let in_foliage = hit.block.prop().map(|_| (hit.cell, Face::PosY));
        in_foliage.into_iter().chain(exits.map(|face| (hit.cell + face.normal(), face))).find_map(
            |(cell, face)| {
                let around = free(world, cell)?;
                Some(at(cell, face, family.oriented(world, self, cell, face).into(), around))
            },
        )
    }
}

impl Placement {
    /// The cell that takes the block.
    pub fn cell(&self) -> CellPos {
        self.cell
    }

    /// The shape that is placed, or the nearest to its [solid](Self::solid).
    pub fn shape(&self) -> Shape {
        self.solid.nearest_shape()
    }

    /// The solid that is placed.
    pub fn solid(&self) -> Solid {
        self.solid
    }

    /// The material that stays in the rest of the cell.
    pub fn fill(&self) -> Material {
        self.around
    }

    /// The symmetry that makes a piece rise away from the builder as a slope does, if it is highest towards −x, or
    /// towards −x and −z.
    pub fn turn(&self) -> Symmetry {
        self.turn
    }

    pub(crate) fn face(&self) -> Face {
        self.face
    }

    /// The same place with another shape: one that is turned, inverted, locked, matched or made by hand.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        self.with_solid(shape.into())
    }

    /// The same place with any solid.
    #[must_use]
    pub fn with_solid(self, solid: Solid) -> Self {
        Self { solid, ..self }
    }

    /// The same shape in the free cell of the same layer that a ray points at within reach. While a button
    /// is held, this lays a row that does not climb onto itself.
    pub fn dragged(&self, world: &World, ray: Ray, reach: f64) -> Option<Self> {
        let axis = self.face.axis().index();
        let surface = self.cell.corner()[axis] + f64::from(!self.face.is_positive());
        let distance = (surface - ray.origin()[axis]) / ray.direction()[axis];
        (0.0..=reach).contains(&distance).then_some(())?;
        let mut cell = CellPos::containing(ray.at(distance)).to_array();
        cell[axis] = self.cell.to_array()[axis];
        Some(Self { cell: cell.into(), around: free(world, cell.into())?, ..*self })
    }

    /// The block that the cell would hold. A grain runs out of the surface that it is put against.
    pub fn block(&self, material: Material) -> Block {
        Block::from_solid(self.solid, material, self.around).with_grain(self.face.axis())
    }

    /// The plan that places it.
    pub fn plan(&self, material: Material) -> Plan {
        [(self.cell, self.block(material))].into_iter().collect()
    }
}

/// The air or liquid in a loaded cell that holds nothing else, or only foliage.
pub(crate) fn free(world: &World, cell: CellPos) -> Option<Material> {
    let block = world.block(cell).filter(|_| cell.is_in_world())?;
    let gives_way =
        block.prop().is_none_or(|placed| world.materials().prop_definition(placed.prop()).is_foliage());
    // A puddle would otherwise fill the cell around what is put in it.
    let around = if block.liquid_height() < 0.5 { Material::AIR } else { liquid(block) };
    (gives_way && block.solid_where(Material::is_solid) == Solid::AIR).then_some(around)
}
