//! The geometry of the brushes.

use glam::{DVec2, DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Face, Shape, Solid};

use super::layer::Layer;
use super::roofs::Roof;
use super::round::{Kind, Round};
use super::slanted_ramp::SlantedRamp;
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
    SlantedRamp(SlantedRamp),
}

/// A solid for each cell of a region.
pub(crate) struct Shapes {
    first: CellPos,
    strides: IVec3,
    shapes: Vec<Solid>,
}

impl Form {
    /// What gives the shapes in each part of the region that the form fills.
    pub(crate) fn fitter(self, region: Region) -> impl Fn(Region, Layer) -> Shapes {
        let kind = match self {
            Self::Sphere => Some(Kind::Sphere),
            Self::Dome => Some(Kind::Dome),
            Self::Cone => Some(Kind::Cone),
            _ => None,
        };
        let round = kind.map(|kind| Round::new(kind, region));
        move |part, layer| self.fit(region, round, part, layer)
    }

    fn fit(self, region: Region, round: Option<Round>, part: Region, layer: Layer) -> Shapes {
        let (corner, size) = (region.min().corner(), region.size().as_dvec3());
        let wall = layer.wall();
        let from_middle = |point: DVec3| (point - corner - size / 2.0).abs() + wall;
        let height = |point: DVec3, axis: usize| point[axis] - corner[axis] + wall;
        match self {
            Self::Sphere | Self::Dome | Self::Cone => {
                Shapes::new(part, round.into_iter().flat_map(|round| round.solids(part, layer)))
            }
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
            Self::Spiral(_) | Self::SlantedRamp(_) if layer == Layer::Inside => {
                Shapes::new(part, std::iter::empty::<(_, Shape)>())
            }
            Self::SlantedRamp(ramp) => Shapes::new(part, ramp.solids(part)),
            Self::Spiral(top) => {
                Shapes::new(part, part.cells().map(|cell| (cell, spiral(region, top, cell))))
            }
            Self::Roof(roof) => Shapes::new(part, part.cells().map(|cell| (cell, roof.solid(cell, layer)))),
        }
    }
}

impl Shapes {
    pub(crate) fn get(&self, cell: CellPos) -> Solid {
        self.shapes[self.index(cell)]
    }

    pub(crate) fn has_cubes(&self) -> bool {
        self.shapes.contains(&Solid::CUBE)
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
