use glam::{Affine3A, DVec3, Mat3A, Quat, Vec3, Vec3A, Vec4};
use tetravox_light::Light;

/// Where and how a [`Model`](crate::Model) or a [`Mesh`](crate::Mesh) is drawn once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Where the pivot is in the world.
    pub position: DVec3,
    /// The point of the model that it turns and scales about, in its own blocks.
    pub pivot: Vec3,
    /// The turn about the pivot.
    pub rotation: Quat,
    /// The size of one of its blocks in the world's, along its own axes. Signs are ignored.
    pub scale: Vec3,
    /// The linear colour that multiplies it. With an alpha below 1 it is a ghost, and casts no shadow.
    pub tint: Vec4,
    /// The light that falls on it. `None` takes the world's light at its middle.
    pub light: Option<Light>,
    /// Whether it is [held](Self::held).
    pub is_held: bool,
}

impl Instance {
    /// The model as it is, with its origin at a position.
    #[inline]
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self {
            position: position.into(),
            pivot: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            tint: Vec4::ONE,
            light: None,
            is_held: false,
        }
    }

    /// With another [`pivot`](Self::pivot).
    #[must_use]
    pub fn about(self, pivot: impl Into<Vec3>) -> Self {
        Self { pivot: pivot.into(), ..self }
    }

    /// With another [`rotation`](Self::rotation).
    #[must_use]
    #[inline]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// With one [`scale`](Self::scale) along every axis.
    #[must_use]
    #[inline]
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// With a [`scale`](Self::scale) for each axis.
    #[must_use]
    pub fn stretched(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// With another [`tint`](Self::tint).
    #[must_use]
    pub fn tinted(self, tint: impl Into<Vec4>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// In a [light](Self::light) of its own, without shading, by day or night. It lights nothing else.
    #[must_use]
    pub fn glowing(self) -> Self {
        Self { light: Some(Light::GLOW), ..self }
    }

    /// In the player's hand, as a first-person view model. Its position and rotation are then relative to the camera:
    /// x to the right, y up and −z ahead. It is drawn over the world, so it never sinks into a wall. It takes the light
    /// at the eye, and casts no shadow.
    #[must_use]
    pub fn held(self) -> Self {
        Self { is_held: true, ..self }
    }

    /// From the model to blocks from the eye.
    #[inline]
    pub(crate) fn to_eye(self, eye: DVec3) -> Affine3A {
        let (turn, scale) = (Mat3A::from_quat(self.rotation), self.scale.abs());
        let matrix3 = Mat3A::from_cols(turn.x_axis * scale.x, turn.y_axis * scale.y, turn.z_axis * scale.z);
        Affine3A {
            matrix3,
            translation: (self.position - eye).as_vec3a() - matrix3 * Vec3A::from(self.pivot),
        }
    }

    #[inline]
    pub(crate) fn is_ghost(&self) -> bool {
        self.tint.w < 1.0
    }
}

/// A ball that holds a model or a mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub middle: Vec3,
    pub radius: f32,
}

impl Bounds {
    /// The ball around the box around some points.
    pub(crate) fn around(points: impl Iterator<Item = Vec3>) -> Self {
        let corners = points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = corners.unwrap_or_default();
        Self { middle: low.midpoint(high), radius: low.distance(high) / 2.0 }
    }
}
