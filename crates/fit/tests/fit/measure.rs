use std::collections::HashMap;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Face, Section, Solid};

/// The result of a fit.
#[derive(Debug, PartialEq)]
pub(crate) struct Shapes(pub HashMap<CellPos, Solid>);

impl<S: Into<Solid>> FromIterator<(CellPos, S)> for Shapes {
    fn from_iter<I: IntoIterator<Item = (CellPos, S)>>(shapes: I) -> Self {
        Self(shapes.into_iter().map(|(cell, shape)| (cell, shape.into())).collect())
    }
}

impl Shapes {
    pub(crate) fn at(&self, cell: impl Into<CellPos>) -> Solid {
        self.0.get(&cell.into()).copied().unwrap_or(Solid::AIR)
    }

    pub(crate) fn volume(&self) -> f64 {
        self.0.values().map(|shape| f64::from(shape.volume()) / 384.0).sum()
    }

    /// The sections that a cell and its neighbour press against one face.
    pub(crate) fn facing(&self, cell: CellPos, face: Face) -> [Section; 2] {
        [self.at(cell).section(face), self.at(cell + face.normal()).section(face.opposite())]
    }

    /// The volume on the wrong side of a height, from 8³ samples a cell.
    pub(crate) fn error(&self, region: Region, height: impl Fn(f64, f64) -> f64) -> f64 {
        let mut wrong = 0;
        for foot in Region::new(region.min(), [region.max().x, region.min().y, region.max().z]).cells() {
            let shapes: Vec<Solid> =
                (foot.y..=region.max().y).map(|y| self.at([foot.x, y, foot.z])).collect();
            for across in samples(IVec3::new(8, 1, 8)) {
                let depth =
                    height(f64::from(foot.x) + across.x, f64::from(foot.z) + across.z) - f64::from(foot.y);
                for (shape, y) in shapes.iter().zip(0..) {
                    let is_whole = |side: bool, whole: Solid| side && *shape == whole;
                    if is_whole(f64::from(y + 1) < depth, Solid::CUBE)
                        || is_whole(f64::from(y) > depth, Solid::AIR)
                    {
                        continue;
                    }
                    let points = samples(IVec3::new(1, 8, 1)).map(|up| across.with_y(up.y));
                    wrong +=
                        points.filter(|&at| contains(*shape, at) != (f64::from(y) + at.y < depth)).count();
                }
            }
        }
        wrong as f64 / 512.0
    }

    /// The area by which the facing sections of horizontal neighbours differ.
    pub(crate) fn seam_wall(&self, region: Region) -> f64 {
        let faces = region.cells().flat_map(|cell| [(cell, Face::PosX), (cell, Face::PosZ)]);
        let inner = faces.filter(|&(cell, face)| region.contains(cell + face.normal()));
        let seams = inner.map(|(cell, face)| self.facing(cell, face)).filter(|[a, b]| a != b);
        let differing = |[a, b]: [Section; 2]| {
            samples(IVec3::new(32, 32, 1))
                .filter(|&at| contains(a.prism().into(), at) != contains(b.prism().into(), at))
                .count()
        };
        seams.map(differing).sum::<usize>() as f64 / 1024.0
    }

    /// Whether an opening leads from a cell out of a region.
    pub(crate) fn leaks(&self, from: CellPos, region: Region) -> bool {
        let mut seen = std::collections::HashSet::from([from]);
        let mut open = vec![from];
        while let Some(cell) = open.pop() {
            if !region.contains(cell) {
                return true;
            }
            for face in Face::ALL {
                let [near, far] = self.facing(cell, face);
                if !near.seals_with(far) && seen.insert(cell + face.normal()) {
                    open.push(cell + face.normal());
                }
            }
        }
        false
    }
}

fn contains(shape: Solid, point: DVec3) -> bool {
    shape == Solid::CUBE || shape != Solid::AIR && shape.contains(point)
}

/// An even grid of points in the unit cell, nudged off the table's planes.
fn samples(counts: IVec3) -> impl Iterator<Item = DVec3> {
    let nudge = DVec3::new(0.5, 0.503, 0.498);
    Region::new(IVec3::ZERO, counts - 1).cells().map(move |at| (at.corner() + nudge) / counts.as_dvec3())
}
