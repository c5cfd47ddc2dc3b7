use glam::{DVec3, I64Vec3, IVec3};
use tetravox_chunk::internal::Packer;
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Symmetry};
use tetravox_world::{Progress, WorldError};

use crate::plan::Plan;
use crate::tools::saturate;

/// Repeats whatever is built on the other side of a plane, or around an upright line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mirror {
    /// In half blocks.
    centre: I64Vec3,
    /// Each copy, without the original.
    images: Vec<Symmetry>,
}

impl Mirror {
    /// Mirrors that reverse each of these axes, through the half block nearest a point. Two give four
    /// copies, and three give eight.
    pub fn across(axes: &[Axis], point: DVec3) -> Self {
        let mut images = vec![Symmetry::IDENTITY];
        for axis in Axis::ALL.into_iter().filter(|axis| axes.contains(axis)) {
            images.extend(images.clone().into_iter().map(|image| image.then(Symmetry::mirror(axis))));
        }
        Self { centre: halves(point), images: images.split_off(1) }
    }

    /// Four quarter turns about the upright line through the cell corner or cell middle nearest a point.
    pub fn four_way(point: DVec3) -> Self {
        // About any other line, cells would not turn into cells.
        let (corner, middle) = (point.round(), point.floor() + 0.5);
        let distance = |to: DVec3| (to - point).with_y(0.0).length_squared();
        let centre = halves(if distance(corner) <= distance(middle) { corner } else { middle });
        let turn = Symmetry::turn(Axis::Y);
        Self { centre, images: vec![turn, turn.then(turn), turn.inverse()] }
    }

    /// A point on every plane, or on the line.
    pub fn center(&self) -> DVec3 {
        self.centre.as_dvec3() / 2.0
    }

    /// The axes that its planes reverse. A four-way symmetry has none.
    pub fn axes(&self) -> Vec<Axis> {
        Axis::ALL.into_iter().filter(|&axis| self.images.contains(&Symmetry::mirror(axis))).collect()
    }

    pub(crate) fn is_four_way(&self) -> bool {
        self.images.contains(&Symmetry::turn(Axis::Y))
    }

    /// Where the copies of a region go. The region itself is not among them.
    pub fn images(&self, region: Region) -> impl Iterator<Item = Region> {
        self.images.iter().map(move |&image| {
            let moved = self.cell_mapping(image);
            Region::new(moved(region.min()), moved(region.max()))
        })
    }

    /// A plan with all its copies, every shape turned to suit. Where they overlap, the original wins.
    pub fn repeat(&self, plan: &Plan) -> Plan {
        self.repeat_reporting(plan, &Progress::new()).expect("nobody can cancel it")
    }

    pub(crate) fn repeat_reporting(&self, plan: &Plan, progress: &Progress) -> Result<Plan, WorldError> {
        let (mut repeated, packer) = (Plan::new(), Packer::default());
        let (mut done, total) = (0, plan.patches().count() * self.images.len());
        for &image in &self.images {
            let moved = self.cell_mapping(image);
            for patch in plan.patches() {
                progress.report("mirroring", done, total)?;
                done += 1;
                repeated.overlay_cells(
                    patch.cells().map(|(cell, block)| (moved(cell), block.transformed(image))),
                    &packer,
                );
            }
        }
        repeated.overlay(plan.patches().cloned(), &packer);
        Ok(repeated)
    }

    fn cell_mapping(&self, image: Symmetry) -> impl Fn(CellPos) -> CellPos {
        let columns = IVec3::AXES.map(|axis| image.apply(axis).as_i64vec3());
        move |cell| {
            let from_centre = cell.to_ivec3().as_i64vec3() * 2 + 1 - self.centre;
            let turned: I64Vec3 = (0..3).map(|axis| columns[axis] * from_centre[axis]).sum();
            CellPos::from(saturate((turned + self.centre - 1) / 2))
        }
    }
}

fn halves(point: DVec3) -> I64Vec3 {
    let limit = I64Vec3::splat(4 * i64::from(CellPos::LIMIT));
    (point * 2.0).round().as_i64vec3().clamp(-limit, limit)
}
