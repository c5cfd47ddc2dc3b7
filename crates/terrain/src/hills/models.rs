//! The shapes of trees, bushes and boulders. Each is centred on a corner, and stands on y = 0.

use glam::IVec3;
use tetravox_chunk::Region;
use tetravox_fit::facet_of;
use tetravox_shape::{Extent, Shape};

/// No model has a cell farther than this from its centre along x or z.
pub(super) const REACH: i32 = 6;
/// No model is taller.
pub(super) const TALLEST: i32 = 20;

/// The extrude and the scale of an [`Extent`], in quarters.
type ExtrudeScale = (u8, u8);

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    /// A crown or a stone.
    pub body: Vec<(IVec3, Shape)>,
    pub trunk: Vec<(IVec3, Shape)>,
    /// The number of layers.
    pub height: i32,
}

/// A ball with 26 faces (a rhombicuboctahedron), all at angles that the shape table has exactly.
#[derive(Clone, Copy)]
struct FacetedBall {
    center: IVec3,
    radius: i32,
    /// How far the upper and the lower half are drawn apart, or pushed together.
    stretch: i32,
}

const fn ball(center: [i32; 3], radius: i32, stretch: i32) -> FacetedBall {
    FacetedBall { center: IVec3::from_array(center), radius, stretch }
}

impl FacetedBall {
    fn depth(self, corner: IVec3) -> i32 {
        let IVec3 { x, y, z } = (corner - self.center).abs();
        let y = (y - self.stretch).max(0);
        let [face, edge, tip] = [1.0, 1.45, 1.75].map(|reach| (reach * f64::from(self.radius) + 0.2) as i32);
        (face - x.max(y).max(z)).min(edge - (x + y).max(y + z).max(z + x)).min(tip - x - y - z)
    }
}

/// Four cells around the centre that make one rounded lump.
fn lump(
    y: i32,
    [west, east]: [ExtrudeScale; 2],
    up: ExtrudeScale,
    [north, south]: [ExtrudeScale; 2],
) -> [(IVec3, Shape); 4] {
    let extent = |(extrude, scale), flipped| Extent::new(extrude, scale, flipped).unwrap_or(Extent::FULL);
    [(-1, west, -1, north), (0, east, -1, north), (-1, west, 0, south), (0, east, 0, south)].map(
        |(x, along_x, z, along_z)| {
            (
                IVec3::new(x, y, z),
                Shape::new([extent(along_x, x < 0), extent(up, false), extent(along_z, z < 0)]),
            )
        },
    )
}

fn round(y: i32, around: ExtrudeScale, up: ExtrudeScale) -> [(IVec3, Shape); 4] {
    lump(y, [around; 2], up, [around; 2])
}

/// Fits facets to a density. `depth` takes a cell's y and one of its corners, and is negative outside.
fn faceted(depth: impl Fn(i32, IVec3) -> i32) -> Vec<(IVec3, Shape)> {
    let cells = Region::new([-REACH, 0, -REACH], [REACH - 1, TALLEST - 1, REACH - 1]).cells();
    let shapes = cells.map(|cell| (cell.to_ivec3(), facet_of(cell, |corner| depth(cell.y, corner).into())));
    shapes.filter(|&(_, shape)| shape != Shape::AIR).collect()
}

impl Model {
    fn new(body: Vec<(IVec3, Shape)>) -> Self {
        let height = body.iter().map(|(cell, _)| cell.y + 1).max().unwrap_or(0);
        Self { body, trunk: Vec::new(), height }
    }

    fn from_balls(balls: &[FacetedBall]) -> Self {
        Self::new(faceted(|_, corner| balls.iter().map(|ball| ball.depth(corner)).max().unwrap_or(-1)))
    }

    /// Eight-sided skirts, from `first` up. Each layer has a radius below, and one less on top.
    fn conifer(first: i32, radii: &[i32]) -> Self {
        let mut body = faceted(|layer, corner| {
            let radius = usize::try_from(layer - first).ok().and_then(|index| radii.get(index));
            let IVec3 { x, z, .. } = corner.abs();
            radius.map_or(-1, |radius| radius - (corner.y - layer) - x.max(z).max(x + z - 1))
        });
        let top = first + radii.len() as i32;
        body.extend(round(top, (1, 3), (0, 4)));
        body.extend(round(top + 1, (0, 2), (0, 4)));
        Self::new(body)
    }

    /// Adds a trunk with a flared foot, up to the first whole cell of the crown.
    fn on_trunk(mut self, girth: ExtrudeScale) -> Self {
        let whole = |(cell, shape): &&(IVec3, Shape)| cell.x == 0 && cell.z == 0 && *shape == Shape::CUBE;
        let top = self.body.iter().filter(whole).map(|(cell, _)| cell.y).min().unwrap_or(0);
        // A wider flare would face upwards, and show the rings of a cut log.
        self.trunk.extend(round(0, (girth.0 + girth.1, 1), (0, 4)));
        self.trunk.extend((1..=top).flat_map(|y| round(y, girth, (4, 0))));
        self
    }
}

/// A kind of model, which comes in several sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ModelKind {
    Broadleaf,
    Slender,
    Conifer,
    Umbrella,
    Lump,
    Rock,
}

/// The variants of each [`ModelKind`].
#[derive(Clone, Debug)]
pub(super) struct Models([Vec<Model>; 6]);

impl Models {
    pub(super) fn new() -> Self {
        let stout = |balls: &[FacetedBall]| Model::from_balls(balls).on_trunk((1, 1));
        let slim = |balls: &[FacetedBall]| Model::from_balls(balls).on_trunk((1, 0));
        let conifer = |first, radii: &[i32]| Model::conifer(first, radii).on_trunk((1, 1));
        let stone = |x, up, z| Model::new(lump(0, x, up, z).into());
        Self([
            vec![
                stout(&[ball([0, 6, 0], 3, 0)]),
                stout(&[ball([0, 8, 0], 4, 0)]),
                stout(&[ball([0, 7, 0], 3, 0), ball([2, 5, 1], 2, 0), ball([-2, 6, -2], 2, 0)]),
                stout(&[ball([0, 9, 0], 4, 0), ball([-3, 7, 2], 3, 0), ball([3, 6, -1], 2, 0)]),
                stout(&[ball([0, 7, 0], 3, 0), ball([1, 10, -1], 2, 0), ball([-1, 6, 3], 2, 0)]),
            ],
            vec![
                slim(&[ball([0, 6, 0], 2, 1)]),
                slim(&[ball([0, 8, 0], 2, 2)]),
                slim(&[ball([0, 8, 0], 3, 1)]),
            ],
            vec![
                conifer(2, &[3, 2, 2]),
                conifer(2, &[3, 2, 3, 2, 2]),
                conifer(2, &[4, 3, 2, 3, 2, 2]),
                conifer(3, &[4, 3, 4, 3, 2, 3, 2, 2]),
                conifer(3, &[5, 4, 3, 4, 3, 2, 3, 2, 3, 2, 2]),
            ],
            vec![slim(&[ball([0, 5, 0], 3, -2)]), stout(&[ball([0, 6, 0], 4, -3), ball([1, 7, 1], 3, -2)])],
            vec![
                stone([(2, 2), (1, 3)], (2, 2), [(2, 2), (2, 1)]),
                stone([(1, 2), (2, 2)], (1, 2), [(1, 3), (1, 1)]),
                stone([(1, 1), (1, 2)], (0, 2), [(0, 2), (1, 2)]),
                stone([(2, 2), (2, 2)], (1, 3), [(1, 3), (2, 2)]),
            ],
            vec![
                Model::from_balls(&[ball([0, 0, 0], 2, 0)]),
                Model::from_balls(&[ball([0, 0, 0], 3, 0), ball([2, 0, 2], 2, -1)]),
            ],
        ])
    }

    pub(super) fn of(&self, kind: ModelKind) -> &[Model] {
        &self.0[kind as usize]
    }
}
