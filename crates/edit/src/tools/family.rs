use glam::{BVec3, DVec3, IVec3};
use tetravox_chunk::{CellPos, Material};
use tetravox_shape::{Axis, Extent, Face, Shape, Symmetry};
use tetravox_world::World;

use super::aim::Aim;
use super::extents::extent;

/// A kind of piece that turns itself when it is [placed](Aim::placement).
///
/// A piece is upside down under a ceiling and on the upper half of a wall. Put against the end of one of
/// its own kind, it carries that one on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// The whole cell.
    #[default]
    Cube,
    /// Half a cell.
    Slab,
    /// Rises a block, away from the builder.
    Slope,
    /// Rises a quarter, away from the builder, from the height that the block before or after it calls for.
    Ramp,
    /// Rises towards the corner that the builder faces.
    OuterCorner,
    /// Is open at the corner nearest the builder.
    InnerCorner,
    /// Rise away from the builder.
    Stairs,
    /// Is bevelled at the corner nearest the builder.
    Chamfer,
    /// Stands in the nearest corner of a floor, or lies along the nearest edge of a wall.
    Post,
    /// Stands on the nearest edge of a face, or lies flat when put in the middle of a wall.
    Panel,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Cube,
        Self::Slab,
        Self::Slope,
        Self::Ramp,
        Self::OuterCorner,
        Self::InnerCorner,
        Self::Stairs,
        Self::Chamfer,
        Self::Post,
        Self::Panel,
    ];

    /// The shape that stands for the family.
    pub fn shape(self) -> Shape {
        match self {
            Self::Cube => Shape::CUBE,
            Self::Slab => Shape::SLAB,
            Self::Slope => Shape::SLOPE,
            Self::Ramp => Shape::RAMP,
            Self::OuterCorner => Shape::OUTER_CORNER,
            Self::InnerCorner => Shape::INNER_CORNER,
            Self::Stairs => Shape::STAIRS,
            Self::Chamfer => Shape::CHAMFER,
            Self::Post => Shape::POST,
            Self::Panel => Shape::PANEL,
        }
    }

    /// The name of its [shape](Self::shape).
    pub fn name(self) -> &'static str {
        self.shape().name().unwrap_or_default()
    }

    /// The family that a solid belongs to, however it is turned.
    pub fn of(shape: Shape) -> Option<Self> {
        Self::ALL.iter().copied().find(|family| family.contains(shape))
    }

    pub(crate) fn contains(self, shape: Shape) -> bool {
        self.members().any(|member| member == shape.canonical())
    }

    /// The canonical shapes in every orientation, with repeats.
    pub(crate) fn members(self) -> impl Iterator<Item = Shape> {
        let pieces = if self == Self::Ramp { ramp_pieces().to_vec() } else { vec![self.shape()] };
        pieces
            .into_iter()
            .flat_map(|piece| Symmetry::all().map(move |turn| piece.transformed(turn).canonical()))
    }

    /// The piece for a cell that lies beyond `face` of the block aimed at.
    pub(crate) fn oriented(self, world: &World, aim: &Aim, cell: CellPos, face: Face) -> Shape {
        if let Some(shape) = aim.solid().shape()
            && shape.extent(face.axis()).extrude() == 4
            && self.contains(shape)
        {
            return shape;
        }
        let (point, on_wall) = (aim.point_in(cell), face.axis() != Axis::Y);
        let [ahead, rising] = aim.orientations(cell, face);
        let shape = match self {
            Self::Cube | Self::Slab | Self::Slope | Self::Stairs => self.shape().transformed(rising),
            Self::OuterCorner | Self::InnerCorner | Self::Chamfer => self.shape().transformed(ahead),
            Self::Ramp => next_ramp_piece(world, cell, rising),
            Self::Post if on_wall => thin(&[face.opposite(), nearest_edge(face, point).0]),
            Self::Post => thin(&[Axis::X, Axis::Z].map(|axis| nearer_side(axis, point).0)),
            Self::Panel => match nearest_edge(face, point) {
                (_, distance) if on_wall && distance > 0.25 => thin(&[face.opposite()]),
                (edge, _) => thin(&[edge]),
            },
        };
        shape.canonical()
    }
}

impl Aim {
    /// Each named shape is thickest at its lowest corner. The first symmetry takes that corner ahead of the
    /// builder, and the second also takes the shape's x along their heading.
    pub(crate) fn orientations(&self, cell: CellPos, face: Face) -> [Symmetry; 2] {
        let heading = self.heading();
        let upside_down = match face {
            Face::PosY | Face::NegY => face == Face::NegY,
            _ if self.wall().is_some() => self.point_in(cell).y > 0.5,
            _ => self.crossing().normal.y < 0.0,
        };
        let ahead = mirrors(BVec3::new(heading.x > 0.0, upside_down, heading.z > 0.0));
        [ahead, if heading.z.abs() > heading.x.abs() { swap_x_and_z().then(ahead) } else { ahead }]
    }
}

fn mirrors(reversed: BVec3) -> Symmetry {
    let axes = Axis::ALL.into_iter().filter(|axis| reversed.test(axis.index()));
    axes.fold(Symmetry::IDENTITY, |all, axis| all.then(Symmetry::mirror(axis)))
}

fn swap_x_and_z() -> Symmetry {
    Symmetry::turn(Axis::Y).then(Symmetry::mirror(Axis::Z))
}

/// The part of the cell within a quarter of all these faces.
fn thin(against: &[Face]) -> Shape {
    against
        .iter()
        .fold(Shape::CUBE, |shape, face| shape.with_extent(face.axis(), extent(1, 0, face.is_positive())))
}

fn nearer_side(axis: Axis, point: DVec3) -> (Face, f64) {
    let at = point[axis.index()];
    (axis.faces()[usize::from(at > 0.5)], at.min(1.0 - at))
}

fn nearest_edge(face: Face, point: DVec3) -> (Face, f64) {
    let [a, b] = face.axis().others().map(|axis| nearer_side(axis, point));
    if a.1 <= b.1 { a } else { b }
}

/// The four pieces of a ramp that rises a block towards −x, lowest first.
fn ramp_pieces() -> [Shape; 4] {
    [0, 1, 2, 3].map(|low| Shape::new([extent(0, 4, false), extent(low, 1, false), Extent::FULL]))
}

fn next_ramp_piece(world: &World, cell: CellPos, rising: Symmetry) -> Shape {
    let pieces = ramp_pieces().map(|piece| piece.transformed(rising));
    let meeting = |end: IVec3| {
        let face = Face::ALL.into_iter().find(|face| face.normal() == rising.apply(end))?;
        let neighbour = world.block(cell + face.normal()).filter(|block| block.is_shaped())?;
        let section = neighbour.solid_where(Material::is_solid).section(face.opposite());
        pieces.into_iter().find(|piece| piece.section(face) == section)
    };
    meeting(IVec3::X).or_else(|| meeting(IVec3::NEG_X)).unwrap_or(pieces[0])
}
