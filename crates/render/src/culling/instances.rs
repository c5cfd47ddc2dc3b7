//! Which passes of a picture an instance shows in, and in what light.

use glam::{Affine3A, DVec3, Mat4, Vec3, Vec3A, Vec4};
use tetravox_chunk::CellPos;
use tetravox_light::Light;
use tetravox_scene::{Camera, View};
use tetravox_world::World;

use super::cascades::{CASCADES, Cascade};
use super::chunks::side_planes;
use super::instance_lights::InstanceLights;
use crate::extras::{Bounds, Instance};

/// A bit for each cascade that an instance is in, and then [`MAIN_PASS`]. What is held is in [`HELD_PASS`] alone.
pub(crate) type PassMask = usize;
pub(crate) const MAIN_PASS: PassMask = 1 << CASCADES;
pub(crate) const HELD_PASS: PassMask = 2 * MAIN_PASS;

/// A view frustum for testing bounding spheres. Its four side planes are rows, so one product tests them all.
#[derive(Clone, Copy)]
struct SphereFrustum(Mat4);

impl SphereFrustum {
    fn new(to_clip: Mat4) -> Self {
        let [a, b, c, d] = side_planes(to_clip).map(|side| side / side.truncate().length());
        Self(Mat4::from_cols(a, b, c, d).transpose())
    }

    #[inline]
    fn touches(&self, middle: Vec4, radius: f32) -> bool {
        (self.0 * middle).cmpge(Vec4::splat(-radius)).all()
    }
}

pub(crate) struct VisibleInstance {
    pub to_eye: Affine3A,
    pub light: Light,
    pub passes: PassMask,
    pub distance: f32,
}

/// One picture's camera and shadow maps.
pub(crate) struct InstanceCuller<'a> {
    pub(crate) world: &'a World,
    lights: &'a mut InstanceLights,
    pub(crate) camera: Camera,
    distance: f32,
    view: SphereFrustum,
    cascades: Vec<SphereFrustum>,
}

impl<'a> InstanceCuller<'a> {
    pub(crate) fn new(
        world: &'a World,
        lights: &'a mut InstanceLights,
        view: &View,
        to_clip: Mat4,
        cascades: Option<&[Cascade; CASCADES]>,
    ) -> Self {
        let cascades =
            cascades.into_iter().flatten().map(|cascade| SphereFrustum::new(cascade.to_clip)).collect();
        Self {
            world,
            lights,
            camera: view.camera,
            distance: view.distance as f32,
            view: SphereFrustum::new(to_clip),
            cascades,
        }
    }

    /// `None` when it shows nowhere, as when its numbers are not finite.
    #[inline]
    pub(crate) fn visible(
        &mut self,
        instance: &Instance,
        bounds: Bounds,
        casts_shadow: bool,
    ) -> Option<VisibleInstance> {
        if instance.is_held {
            return self.held(instance, bounds);
        }
        let to_eye = instance.to_eye(self.camera.position);
        let middle = to_eye.transform_point3a(Vec3A::from(bounds.middle));
        let (radius, distance) = (bounds.radius * instance.scale.abs().max_element(), middle.length());
        let touches = |frustum: &SphereFrustum| frustum.touches(middle.extend(1.0), radius);
        let mut passes = MAIN_PASS * usize::from(distance - radius < self.distance && touches(&self.view));
        if casts_shadow {
            self.cascades
                .iter()
                .enumerate()
                .for_each(|(bit, frustum)| passes |= usize::from(touches(frustum)) << bit);
        }
        let light = instance.light.unwrap_or_else(|| match passes & MAIN_PASS {
            0 => Light::OPEN_SKY,
            _ => self.light_at(self.camera.position + middle.as_dvec3()),
        });
        (passes != 0).then_some(VisibleInstance { to_eye, light, passes, distance })
    }

    #[cold]
    fn held(&mut self, instance: &Instance, bounds: Bounds) -> Option<VisibleInstance> {
        let to_eye = Affine3A::from_quat(self.camera.rotation().as_quat()) * instance.to_eye(DVec3::ZERO);
        let middle = to_eye.transform_point3(bounds.middle);
        self.sees(middle, bounds.radius * instance.scale.abs().max_element()).then(|| VisibleInstance {
            to_eye,
            light: instance.light.unwrap_or_else(|| self.light_at(self.camera.position)),
            passes: HELD_PASS,
            distance: middle.length(),
        })
    }

    /// Whether the camera may see some of a ball, which is given from the eye.
    #[inline]
    pub(crate) fn sees(&self, middle: Vec3, radius: f32) -> bool {
        middle.length() - radius < self.distance && self.view.touches(middle.extend(1.0), radius)
    }

    #[inline]
    pub(crate) fn light_at(&mut self, point: DVec3) -> Light {
        self.lights.get(self.world, CellPos::containing(point))
    }
}
