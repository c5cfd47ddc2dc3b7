//! The geometry of the brushes.

use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Extent, Face, Shape, Solid};

use super::bevelled_box::{BevelledBox, LARGEST_RADIUS};
use super::extents::drawn_out;
use super::layer::Layer;
use super::roof::Roof;
use super::steps::{spiral, straight};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Sphere,
    Dome,
    Cone,
    Cylinder(Axis),
    Arch(Axis),
    /// Highest at this face.
    Ramp(Face),
    Roof(Roof),
    /// Highest at this face.
    Stairs(Face),
    /// Ending at this face.
    Spiral(Face),
}

/// A solid for each cell of a region.
pub(crate) struct Shapes {
    first: CellPos,
    strides: IVec3,
    shapes: Vec<Solid>,
}

impl Form {
    /// The shapes in one part of the region that the form fills.
    pub(crate) fn fit(self, region: Region, part: Region, layer: Layer) -> Shapes {
        let (corner, size) = (region.min().corner(), region.size().as_dvec3());
        let wall = layer.wall();
        let from_middle = |point: DVec3| (point - corner - size / 2.0).abs() + wall;
        let height = |point: DVec3, axis: usize| point[axis] - corner[axis] + wall;
        match self {
            Self::Sphere => ball(part, size / 2.0, layer, |point| (point - corner - size / 2.0).abs()),
            Self::Dome => ball(part, (size / 2.0).with_y(size.y), layer, |point| from_base(region, point)),
            Self::Cone => cone(region, part, layer),
            Self::Cylinder(along) => Shapes::prism(part, along, |point| {
                let [u, v] = along.others().map(|axis| (from_middle(point) / (size / 2.0))[axis.index()]);
                1.0 - DVec2::new(u, v).length()
            }),
            Self::Arch(along) => Shapes::prism(part, along, |point| {
                let (across, up) = [(2, 1), (0, 2), (0, 1)][along.index()];
                let radii = DVec2::new(size[across] / 2.0, size[up].min(size[across] / 2.0));
                let above_spring = (height(point, up) - (size[up] - radii.y)).max(0.0);
                1.0 - (DVec2::new(from_middle(point)[across], above_spring) / radii).length()
            }),
            Self::Ramp(top) => {
                let (along, across) =
                    (top.axis().index(), if top.axis() == Axis::X { Axis::Z } else { Axis::X });
                Shapes::prism(part, across, |point| {
                    let run = point[along] - corner[along];
                    let run = if top.is_positive() { run } else { size[along] - run };
                    (run - wall) / size[along] - height(point, 1) / size.y
                })
            }
            Self::Stairs(top) => {
                Shapes::new(part, part.cells().map(|cell| (cell, straight(region, top, cell, layer))))
            }
            Self::Spiral(_) if layer == Layer::Inside => Shapes::new(part, std::iter::empty::<(_, Shape)>()),
            Self::Spiral(top) => {
                Shapes::new(part, part.cells().map(|cell| (cell, spiral(region, top, cell))))
            }
            Self::Roof(roof) => Shapes::new(part, part.cells().map(|cell| (cell, roof.solid(cell, layer)))),
        }
    }
}

/// A point's distance from the middle of a region's base along each axis. Below the base it is as on it.
fn from_base(region: Region, point: DVec3) -> DVec3 {
    let from_corner = point - region.min().corner();
    (from_corner - region.size().as_dvec3() / 2.0).abs().with_y(from_corner.y.max(0.0))
}

fn ball(part: Region, radii: DVec3, layer: Layer, from_middle: impl Fn(DVec3) -> DVec3) -> Shapes {
    match BevelledBox::like(radii) {
        Some(bevelled) => {
            Shapes::new(part, part.cells().map(|cell| (cell, bevelled.shape(cell, layer, &from_middle))))
        }
        None => Shapes::solid(part, |point| 1.0 - ((from_middle(point) + layer.wall()) / radii).length()),
    }
}

/// Facets steeper than 1:1 come out jagged. So a tall cone is one of 1:1, with upright bands between its
/// layers.
fn cone(region: Region, part: Region, layer: Layer) -> Shapes {
    let size = region.size();
    let width = size.x.min(size.z);
    // The tip of an odd width is in the middle of a cell, and is cut off.
    let radii = size.with_y((2 * size.y + width % 2).min(width)).as_dvec3() / 2.0;
    let tiers = (radii.y as i64).max(1);
    let tier = |cell: CellPos| {
        let y = i64::from(cell.y - region.min().y) * tiers / size.y;
        CellPos { y: region.min().y + y as i32, ..cell }
    };
    let squat = Region::new(tier(part.min()), tier(part.max()));
    let share = |point: DVec3| (from_base(region, point) + layer.wall()) / radii;
    let squat = if radii.max_element() <= LARGEST_RADIUS {
        // A small one is cleaner as an octagon, whose diagonal sides are rounded to the nearest corners.
        let slack = 0.5 / radii.max_element();
        let octagon = |at: DVec3| 1.0 - at.y - at.x.max(at.z).max((at.x + at.z - slack) / SQRT_2);
        Shapes::new(
            squat,
            squat
                .cells()
                .map(|cell| (cell, tetravox_fit::facet_of(cell, |corner| octagon(share(corner.as_dvec3()))))),
        )
    } else {
        Shapes::solid(squat, |point| 1.0 - share(point).y - share(point).with_y(0.0).length())
    };
    let shape = |cell: CellPos| {
        let shape = squat.get(tier(cell));
        let is_band = tier(cell) == tier(cell + IVec3::Y);
        if is_band { drawn_out(shape.section(Face::NegY), Axis::Y, Extent::FULL).into() } else { shape }
    };
    Shapes::new(part, part.cells().map(|cell| (cell, shape(cell))))
}

impl Shapes {
    pub(crate) fn get(&self, cell: CellPos) -> Solid {
        self.shapes[self.index(cell)]
    }

    fn new(region: Region, listed: impl Iterator<Item = (CellPos, impl Into<Solid>)>) -> Self {
        let size = region.size().as_ivec3();
        let strides = IVec3::new(1, size.x * size.z, size.x);
        let mut all =
            Self { first: region.min(), strides, shapes: vec![Solid::AIR; region.volume() as usize] };
        for (cell, shape) in listed {
            let index = all.index(cell);
            all.shapes[index] = shape.into();
        }
        all
    }

    fn solid(region: Region, density: impl Fn(DVec3) -> f64) -> Self {
        Self::new(region, tetravox_fit::solid(region, density))
    }

    /// Fits one layer, and reads it for all the others.
    fn prism(region: Region, along: Axis, density: impl Fn(DVec3) -> f64) -> Self {
        let across = 1 - IVec3::AXES[along.index()];
        let layer = Region::new(region.min(), region.min() + (region.max() - region.min()) * across);
        let shapes = Self::new(layer, tetravox_fit::prism(layer, along, density));
        Self { strides: shapes.strides * across, ..shapes }
    }

    fn index(&self, cell: CellPos) -> usize {
        (cell - self.first).dot(self.strides) as usize
    }
}
