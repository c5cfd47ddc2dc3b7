//! How the parts of a model stand, and where a ray meets them.

use std::convert::Infallible;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, DVec3, Quat, Vec3};
use tetravox_chunk::{Block, CellPos, Ray};

use super::instance::{Bounds, Instance};
use super::model::{Model, ModelError, Part};

/// A turn and a shift for each part of a [`Model`]. One pose can be drawn any number of times, and changed
/// in between.
#[derive(Clone, Debug)]
pub struct Pose {
    pub(crate) model: Model,
    moves: Vec<(Quat, Vec3)>,
}

/// Where a ray meets a model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick<'a> {
    /// The part's name.
    pub part: &'a str,
    /// The cell of the part's grid.
    pub cell: CellPos,
    /// That cell's block.
    pub block: Block,
    /// How far along the ray it is, in the world's blocks.
    pub distance: f64,
    /// The surface's unit normal in the world, turned against the ray.
    pub normal: DVec3,
}

impl Pose {
    /// The model at rest.
    pub fn new(model: &Model) -> Self {
        Self { model: model.clone(), moves: vec![(Quat::IDENTITY, Vec3::ZERO); model.parts().len()] }
    }

    /// Sets a part's rotation about its pivot, relative to its parent.
    ///
    /// # Errors
    /// When there is no such part.
    pub fn turn(&mut self, part: &str, rotation: Quat) -> Result<(), ModelError> {
        self.model.place_of(part).map(|place| self.moves[place].0 = rotation)
    }

    /// Sets how far a part is shifted, in the model's blocks and along its parent's axes.
    ///
    /// # Errors
    /// When there is no such part.
    pub fn shift(&mut self, part: &str, shift: impl Into<Vec3>) -> Result<(), ModelError> {
        self.model.place_of(part).map(|place| self.moves[place].1 = shift.into())
    }

    /// Interpolates towards another pose by a share from 0 to 1. NaN counts as 0. If that pose is of another model, only
    /// the parts of the same names move.
    pub fn blend(&mut self, other: &Self, share: f32) {
        let share = if share > 0.0 { share.min(1.0) } else { return };
        let is_same_model = Arc::ptr_eq(&self.model.0, &other.model.0);
        for (place, (name, (turn, shift))) in self.model.parts().zip(&mut self.moves).enumerate() {
            let theirs =
                if is_same_model { Some(place) } else { other.model.parts().position(|part| part == name) };
            if let Some((to_turn, to_shift)) = theirs.map(|place| other.moves[place]) {
                (*turn, *shift) = (turn.slerp(to_turn, share), shift.lerp(to_shift, share));
            }
        }
    }

    /// Where a ray first meets the true shapes of an instance in this pose.
    pub fn pick(&self, instance: Instance, ray: Ray) -> Option<Pick<'_>> {
        self.pick_in(&self.model, instance, ray)
    }

    pub(crate) fn pick_in<'a>(&self, model: &'a Model, instance: Instance, ray: Ray) -> Option<Pick<'a>> {
        let mut joints = Vec::new();
        self.add_joints(&mut joints);
        let from_pivot = instance.to_eye(instance.position);
        let picks = model.0.parts.iter().zip(joints).filter_map(|(meshed, joint)| {
            let placed = from_pivot * joint * Affine3A::from_translation(meshed.part.corner);
            pick_part(
                &meshed.part,
                placed.as_daffine3().inverse(),
                ray.origin() - instance.position,
                ray.direction(),
            )
        });
        picks.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Appends what takes each part from rest to the pose, and returns a ball around the posed model.
    pub(crate) fn add_joints(&self, joints: &mut Vec<Affine3A>) -> Bounds {
        let (first, middle) = (joints.len(), self.model.0.bounds.middle);
        let mut radius = 0f32;
        for (meshed, &(rotation, shift)) in self.model.0.parts.iter().zip(&self.moves) {
            let pivot = meshed.part.corner + meshed.part.pivot;
            let mut own = Affine3A::from_quat(rotation);
            own.translation = (pivot + shift - own.transform_vector3(pivot)).into();
            let joint = meshed.parent.map_or(own, |parent| joints[first + parent] * own);
            radius = radius
                .max(joint.transform_point3(meshed.bounds.middle).distance(middle) + meshed.bounds.radius);
            joints.push(joint);
        }
        Bounds { middle, radius }
    }
}

impl Model {
    /// Where a ray first meets the true shapes of an instance at rest. [`Pose::pick`] is the same in a pose.
    pub fn pick(&self, instance: Instance, ray: Ray) -> Option<Pick<'_>> {
        Pose::new(self).pick_in(self, instance, ray)
    }
}

fn pick_part(part: &Part, to_grid: DAffine3, origin: DVec3, direction: DVec3) -> Option<Pick<'_>> {
    let (origin, pace) = (to_grid.transform_point3(origin), to_grid.transform_vector3(direction));
    // The walk starts just outside the grid, however far off the ray does.
    let ends = [DVec3::NEG_ONE, part.grid.size().as_dvec3() + 1.0].map(|corner| (corner - origin) / pace);
    let (enters, leaves) = (ends[0].min(ends[1]).max_element().max(0.0), ends[0].max(ends[1]).min_element());
    let inner = Ray::new(origin + pace * enters, pace).filter(|_| enters <= leaves)?;
    let chunk_at = |position| Ok::<_, Infallible>(part.grid.chunk(position));
    let Ok(crossing) = inner.trace((leaves - enters) * pace.length(), chunk_at, |at| !at.into.is_air());
    crossing.map(|crossing| Pick {
        part: &part.name,
        cell: crossing.cell,
        block: crossing.block,
        distance: enters + crossing.distance / pace.length(),
        normal: (to_grid.matrix3.transpose() * crossing.normal).normalize(),
    })
}
