//! The flat faces that a prop is drawn with, and cutting a sheet into them.

use glam::{DVec2, DVec3, UVec3};

use crate::clipping::{Vertex, clip};
use crate::{Material, Sheet};

/// A convex quad, anticlockwise from its front. A triangle repeats its last corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropFace {
    /// In blocks from the cell's lowest corner.
    pub corners: [DVec3; 4],
    /// Of unit length.
    pub normal: DVec3,
    /// Where the corners of a sheet lie on its texture, in blocks. A block's face has none of its own.
    pub uvs: Option<[DVec2; 4]>,
    /// What it is made of.
    pub material: Material,
}

impl PropFace {
    /// The quads of a convex ring with so many corners, as indices into it.
    pub fn fan(corners: usize) -> impl Iterator<Item = [usize; 4]> {
        (2..corners).step_by(2).map(move |third| [0, third - 1, third, (third + 1).min(corners - 1)])
    }
}

/// The part of a sheet in one cell of its prop, by Sutherland–Hodgman clipping. A quad that is not flat is cut
/// into two triangles first.
pub(super) fn clipped(sheet: &Sheet, resolution: i32, part: UVec3) -> Vec<PropFace> {
    let points =
        sheet.corners.iter().map(|corner| corner.as_dvec3() / f64::from(resolution) - part.as_dvec3());
    let ring = Vec::from_iter(points.zip([DVec2::Y, DVec2::ONE, DVec2::X, DVec2::ZERO]));
    let normal_of = |ring: &[Vertex]| (ring[1].0 - ring[0].0).cross(ring[2].0 - ring[0].0).try_normalize();
    let rings = match ring[..] {
        [a, b, c, d] if normal_of(&ring).is_none_or(|normal| normal.dot(d.0 - a.0).abs() > 1e-4) => {
            vec![vec![a, b, c], vec![a, c, d]]
        }
        _ => vec![ring],
    };
    let mut faces = Vec::new();
    for (normal, mut ring) in rings.into_iter().filter_map(|ring| Some((normal_of(&ring)?, ring))) {
        for axis in 0..3 {
            ring = clip(&clip(&ring, |point| -point[axis]), |point| point[axis] - 1.0);
        }
        faces.extend(PropFace::fan(ring.len()).map(|quad| PropFace {
            corners: quad.map(|at| ring[at].0),
            normal,
            uvs: Some(quad.map(|at| ring[at].1)),
            material: sheet.material,
        }));
    }
    faces
}
