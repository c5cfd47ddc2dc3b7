//! The geometry of the brushes.

use glam::{DVec2, DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_fit::internal::folded;
use tetravox_shape::{Axis, Extent, Face, Shape, Solid};

use super::extents::extent;
use super::layer::Layer;
use super::roofs::Roof;
use super::slanted_ramp::SlantedRamp;
use super::steps::{spiral, straight};

/// The wall of a round shell, in blocks. With less, one cell could need both its surfaces.
const ROUND_WALL: f64 = 1.5;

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
    /// The shapes in one part of the region that the form fills.
    pub(crate) fn fit(self, region: Region, part: Region, layer: Layer) -> Shapes {
        let (corner, size) = (region.min().corner(), region.size().as_dvec3());
        let (wall, radii) = (layer.wall(), (size / 2.0).with_y(size.y));
        let from_middle = |point: DVec3| (point - corner - size / 2.0).abs() + wall;
        let height = |point: DVec3, axis: usize| point[axis] - corner[axis] + wall;
        match self {
            Self::Sphere => {
                Shapes::folded(part, layer, |point| ellipsoid(point - corner - size / 2.0, size / 2.0))
            }
            Self::Dome => Shapes::folded(part, layer, |point| ellipsoid(from_base(region, point), radii)),
            Self::Cone => {
                let mut shapes = Shapes::folded(part, layer, |point| cone(from_base(region, point), radii));
                shapes.extend(
                    spire(region).filter(|&(cell, _)| layer == Layer::Outside && part.contains(cell)),
                );
                shapes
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

/// A point's distance from the middle of a region's base along each axis. Below the base it is as on it.
fn from_base(region: Region, point: DVec3) -> DVec3 {
    let from_corner = point - region.min().corner();
    (from_corner - region.size().as_dvec3() / 2.0).abs().with_y(from_corner.y.max(0.0))
}

/// About how far a point is inside an ellipsoid, from its distances to the middle along each axis.
fn ellipsoid(from_middle: DVec3, radii: DVec3) -> f64 {
    let share = from_middle / radii;
    let steepness = (share / radii).length();
    if steepness > 0.0 { (1.0 - share.length()) * share.length() / steepness } else { radii.min_element() }
}

/// The same for a cone, from the middle of its base.
fn cone(from_base: DVec3, radii: DVec3) -> f64 {
    let (share, radius) = (from_base / radii, radii.x.min(radii.z));
    (1.0 - share.y - share.with_y(0.0).length()) / DVec2::new(radius, radii.y).recip().length()
}

/// The tip of a steep cone is thinner than a cell, where no fold can follow it. It becomes a square pyramid.
fn spire(region: Region) -> impl Iterator<Item = (CellPos, Solid)> {
    let size = region.size().as_ivec3();
    let has_tip = size.x % 2 == 0 && size.z % 2 == 0 && 2 * size.y > size.x.max(size.z);
    let tip = region.min() + (size / 2).with_y(size.y);
    let layers =
        if has_tip { (f64::from(size.y) * 2.5 / f64::from(size.x.min(size.z))).round() as i32 } else { 0 };
    let layers = layers.min(size.y);
    let quarters = move |depth: i32| ((4 * depth + layers - 1) / layers) as u8;
    (0..layers).flat_map(move |depth| {
        let (top, base) = (quarters(depth), quarters(depth + 1));
        [[0, 0], [-1, 0], [-1, -1], [0, -1]].into_iter().enumerate().map(move |(corner, [x, z])| {
            let post = Shape::new([extent(base, 0, x < 0), Extent::FULL, extent(base, 0, z < 0)]);
            let solid = Solid::hip(Face::PosY, extent(top, base - top, false), corner).unwrap_or(post.into());
            (tip + IVec3::new(x, -1 - depth, z), solid)
        })
    })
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
        all.extend(listed);
        all
    }

    fn extend(&mut self, listed: impl Iterator<Item = (CellPos, impl Into<Solid>)>) {
        for (cell, shape) in listed {
            let index = self.index(cell);
            self.shapes[index] = shape.into();
        }
    }

    fn folded(region: Region, layer: Layer, depth: impl Fn(DVec3) -> f64) -> Self {
        let density = |corner: IVec3| depth(corner.as_dvec3()) - layer.wall() * ROUND_WALL;
        Self::new(region, folded(region, density, |_| false))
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
