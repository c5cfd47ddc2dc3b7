use tetravox_chunk::{Block, CellPos, Material, Ray};
use tetravox_shape::{Face, Shape};
use tetravox_world::World;

use super::aim::Aim;
use super::family::Family;
use crate::plan::Plan;

/// Where a click puts a block, and in what shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    cell: CellPos,
    /// The outward direction of the surface that the block is put against.
    face: Face,
    shape: Shape,
    /// The material that stays in the rest of the cell.
    around: Material,
}

impl Aim {
    /// Where a piece of a family goes, turned to suit the surface, the point on it and the heading.
    ///
    /// It goes into the free cell that the surface looks towards: from a slope, that is above its upper
    /// half and in front of its lower half. A cell of liquid is free, and the liquid stays around the
    /// piece. A slab put on the open side of a slab shares its cell. `None` when there is no free cell, or
    /// the ray began inside the block.
    pub fn placement(&self, world: &World, family: Family) -> Option<Placement> {
        let hit = self.crossing();
        if hit.distance == 0.0 {
            return None;
        }
        let exits = self.exits();
        if family == Family::Slab && self.wall().is_none() && family.contains(self.shape()) {
            let shape = self.shape().inverted();
            return Some(Placement { cell: hit.cell, face: exits.first()?.0, shape, around: hit.into });
        }
        exits.into_iter().find_map(|(face, _)| {
            let cell = hit.cell + face.normal();
            let around = free(world, cell)?;
            Some(Placement { cell, face, shape: family.oriented(world, self, cell, face), around })
        })
    }
}

impl Placement {
    /// The cell that takes the block.
    pub fn cell(&self) -> CellPos {
        self.cell
    }

    /// The shape that is placed.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The same place with another shape: one that is turned, inverted, locked, matched or made by hand.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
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

    /// The block that the cell would hold.
    pub fn block(&self, material: Material) -> Block {
        Block::filled(self.shape, material, self.around)
    }

    /// The plan that places it.
    pub fn plan(&self, material: Material) -> Plan {
        [(self.cell, self.block(material))].into_iter().collect()
    }
}

/// The air or liquid in a loaded cell that holds nothing solid.
pub(crate) fn free(world: &World, cell: CellPos) -> Option<Material> {
    let block = world.block(cell).filter(|_| cell.is_in_world())?;
    (block.shape_where(Material::is_solid) == Shape::AIR).then(|| block.material())
}
