//! Cutting the steps of a staircase of cubes into slopes and corners.
//!
//! Cubes only lose volume, so a build keeps its blocks and its box. An edge is cut only where a staircase
//! goes on above or below it, so walls and plain boxes stay sharp.

use glam::IVec3;
use tetravox_chunk::{Block, LocalPos, Material, Neighbourhood};
use tetravox_shape::{Axis, Extent, Face, Shape};

/// An edge of a cell, as the step towards it: two coordinates are ±1.
type Edge = IVec3;

/// The cubes in the middle of a neighbourhood that are cut, as they are then.
pub(super) fn cut(around: &Neighbourhood) -> Vec<(LocalPos, Block)> {
    let smoother = Smoother(around);
    let cubes =
        around.center().occupied().filter(|(_, block)| !block.is_shaped() && block.material().is_solid());
    let cut = cubes.filter_map(|(cell, block)| {
        let (shape, liquid) = (smoother.shape_for(cell.to_ivec3())?, smoother.liquid_by(cell.to_ivec3()));
        Some((cell, Block::filled(shape, block.material(), liquid).with_grain(block.grain())))
    });
    cut.collect()
}

/// Chooses the shapes for one chunk's cubes, from that chunk and its neighbours.
struct Smoother<'a>(&'a Neighbourhood);

impl Smoother<'_> {
    fn is_solid(&self, cell: IVec3) -> bool {
        let block = self.0.block(cell);
        block.solid_material().is_some() && block.prop().is_none()
    }

    /// The liquid that the cut part of a cube fills with, or air.
    fn liquid_by(&self, cell: IVec3) -> Material {
        let beside = Face::ALL.into_iter().filter(|&face| face != Face::NegY);
        let mut materials = beside.map(|face| self.0.block(cell + face.normal()).material());
        materials.find(|material| material.is_liquid()).unwrap_or(Material::AIR)
    }

    fn is_exposed(&self, cell: IVec3, edge: Edge) -> bool {
        let [a, b] = sides(edge);
        !self.is_solid(cell + a) && !self.is_solid(cell + b) && self.is_solid(cell)
    }

    /// Whether an edge is exposed, with another step diagonally before or behind it.
    fn is_step(&self, cell: IVec3, edge: Edge) -> bool {
        let [a, b] = sides(edge);
        self.is_exposed(cell, edge) && (self.is_solid(cell + a - b) || self.is_solid(cell - a + b))
    }

    /// Whether an edge is a step or prolongs one, as at the corners of a pyramid's base.
    fn is_cut(&self, cell: IVec3, edge: Edge) -> bool {
        let along = 1 - edge.abs();
        self.is_exposed(cell, edge)
            && [cell, cell + along, cell - along].into_iter().any(|cell| self.is_step(cell, edge))
    }

    fn shape_for(&self, cell: IVec3) -> Option<Shape> {
        if Face::ALL.into_iter().all(|face| self.is_solid(cell + face.normal())) {
            return self.inner_corner(cell);
        }
        let mut cuts = Vec::from_iter(edges().filter(|&edge| self.is_cut(cell, edge)));
        // In a shell one block thick, the side that people walk on wins.
        if cuts.iter().any(|edge| edge.y > 0) && cuts.iter().any(|edge| edge.y < 0) {
            cuts.retain(|edge| edge.y > 0);
        }
        let Some(&first) = cuts.first() else { return self.inner_corner(cell) };
        let (low, high) = cuts.iter().fold((first, first), |(low, high), &cut| (low.min(cut), high.max(cut)));
        let (low, high) = (low.min(IVec3::ZERO), high.max(IVec3::ZERO));
        let toward = low + high;
        // A ridge or a tip is cut from opposite sides. No shape is either, and half a block is nearest.
        let length = if (high - low).max_element() == 2 { 2 } else { 4 };
        (toward != IVec3::ZERO).then(|| falling(toward, length))
    }

    /// A cube loses a corner where the cut edges of two neighbours end.
    fn inner_corner(&self, cell: IVec3) -> Option<Shape> {
        let mut corners = (0..8).map(|bits| (IVec3::new(bits, bits >> 2, bits >> 1) & 1) * -2 + 1);
        let corner = corners.find(|&corner| {
            let steps = IVec3::AXES.map(|axis| axis * corner);
            !self.is_solid(cell + corner)
                && steps.into_iter().filter(|&step| self.is_cut(cell + step, corner - step)).count() >= 2
        })?;
        Some(falling(-corner, 4).inverted())
    }
}

/// The twelve edges.
fn edges() -> impl Iterator<Item = Edge> {
    let across = |axis: Axis| [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(|signs| axis.point(0, signs));
    Axis::ALL.into_iter().flat_map(across)
}

/// The steps through the two faces that meet at an edge.
fn sides(edge: Edge) -> [IVec3; 2] {
    let first = edge * if edge.x != 0 { IVec3::X } else { IVec3::Y };
    [first, edge - first]
}

/// The shape that tapers over a length along the axes of a direction, and is full along the others.
fn falling(toward: IVec3, length: u8) -> Shape {
    let extent = |sign: i32| Extent::new(0, length, sign < 0).ok().filter(|_| sign != 0);
    Shape::new(toward.to_array().map(|sign| extent(sign).unwrap_or(Extent::FULL)))
}
