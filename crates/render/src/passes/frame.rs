//! What the shaders know about one picture.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Mat4, Vec3, Vec3Swizzles};
use tetravox_scene::View;

use crate::culling::{CASCADES, Cascade, FAR_CASCADES, Lens};
use crate::device::Quality;
use crate::eye::Reading;

/// All that moves in the shaders repeats in this many seconds, and most of what they paint in this many blocks.
const PERIOD: f64 = 256.0;
/// The clouds repeat in this many blocks, and drift at this many a second.
const CLOUD_SPAN: f64 = 8192.0;
const CLOUD_DRIFT: DVec2 = DVec2::new(-4.0, -1.5);
/// How far the middle of the mist lies over the floor of the valleys, in blocks.
const MIST_HEIGHT: f64 = 8.0;
/// How much of the view a liquid takes for each block.
const MURKINESS: f32 = 0.05;
/// What is held takes the shadows at this share of its distance from the eye.
const HELD_SHADOW_SCALE: f32 = 0.05;

/// What a picture depends on besides its view.
pub(crate) struct Conditions {
    pub lens: Lens,
    pub quality: Quality,
    /// Whether faces are shaded at their corners, where that looks the same.
    pub gouraud: bool,
    pub cascades: Option<[Cascade; CASCADES]>,
    pub far_cascades: Option<[Cascade; FAR_CASCADES]>,
    pub eye: Reading,
    /// The colour of the liquid that the eye is in.
    pub liquid: Option<Vec3>,
    /// The corner of the map of where rain stops, if any falls.
    pub shelter: Option<Vec3>,
    /// Where the levels of detail begin, if there are any.
    pub detail_distance: Option<f64>,
}

impl Conditions {
    pub(crate) fn plant_distance(&self) -> f32 {
        self.quality.plant_distance(self.lens.pixel_angle)
    }
}

/// `Frame` in the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniforms {
    to_clip: Mat4,
    to_direction: Mat4,
    to_shadow: [Mat4; CASCADES + FAR_CASCADES],
    shadow_texels: [f32; CASCADES],
    pixel_angle: f32,
    sun: Vec3,
    stars: f32,
    source: Vec3,
    distance: f32,
    direct: Vec3,
    seconds: f32,
    ambient: Vec3,
    cloud_shift_x: f32,
    zenith: Vec3,
    cloud_shift_z: f32,
    horizon: Vec3,
    clouds: f32,
    glow: Vec3,
    work_light: f32,
    murk: Vec3,
    murkiness: f32,
    shadow_scale: f32,
    exposure: f32,
    far_shadow_texels: [f32; FAR_CASCADES],
    tile: [f32; 4],
    place: Vec3,
    altitude: f32,
    shelter: Vec3,
    overcast: f32,
    rain: f32,
    snow: f32,
    mist: f32,
    mist_height: f32,
    detail_distance: f32,
    openness: f32,
    steps: u32,
    plant_distance: f32,
    lamp_fill: [f32; 4],
}

impl FrameUniforms {
    pub(crate) fn new(view: &View, conditions: &Conditions) -> Self {
        let &Conditions {
            lens, liquid, eye: Reading { exposure, openness, lamp_fill, valley_floor }, ..
        } = conditions;
        let (day, eye) = (&view.daylight, view.camera.position);
        let (near, far) =
            (conditions.cascades.unwrap_or_default(), conditions.far_cascades.unwrap_or_default());
        let cloud_shift = ((eye.xz() + CLOUD_DRIFT * view.seconds) / CLOUD_SPAN).fract_gl().as_vec2();
        Self {
            to_clip: lens.to_clip,
            to_direction: lens.to_clip.inverse(),
            to_shadow: std::array::from_fn(|at| near.get(at).unwrap_or_else(|| &far[at - CASCADES]).to_clip),
            shadow_texels: near.map(|cascade| cascade.texel),
            pixel_angle: lens.pixel_angle,
            sun: day.sun,
            stars: day.stars,
            source: day.source(),
            distance: view.distance as f32,
            direct: day.direct * exposure,
            seconds: view.seconds.rem_euclid(PERIOD) as f32,
            ambient: day.ambient * exposure,
            cloud_shift_x: cloud_shift.x,
            zenith: day.zenith * exposure,
            cloud_shift_z: cloud_shift.y,
            horizon: day.horizon * exposure,
            clouds: day.clouds,
            glow: day.glow * exposure,
            work_light: view.work_light,
            murk: liquid.map_or(Vec3::ZERO, |color| color * (day.ambient + day.direct * 0.25)),
            murkiness: if liquid.is_some() { MURKINESS } else { 0.0 },
            shadow_scale: 1.0,
            exposure,
            far_shadow_texels: far.map(|cascade| cascade.texel),
            tile: lens.share.into(),
            place: eye.rem_euclid(DVec3::splat(PERIOD)).as_vec3(),
            altitude: eye.y as f32,
            shelter: conditions.shelter.unwrap_or_default(),
            overcast: view.weather.overcast,
            rain: view.weather.rain,
            snow: view.weather.snow,
            mist: day.mist,
            mist_height: (valley_floor + MIST_HEIGHT - eye.y) as f32,
            detail_distance: conditions.detail_distance.map_or(f32::MAX, |distance| distance as f32),
            openness,
            steps: conditions.quality.ray_steps(),
            plant_distance: conditions.plant_distance(),
            lamp_fill: lamp_fill.extend(0.0).into(),
        }
    }

    /// Whether there are no stars, nothing falls, and the eye is in no liquid.
    pub(crate) fn is_clear_day(&self) -> bool {
        [self.stars, self.rain, self.snow, self.murkiness] == [0.0; 4]
    }

    /// The same frame as the sun sees it.
    pub(crate) fn for_shadows(&self, cascade: usize) -> Self {
        self.seen_through(self.to_shadow[cascade])
    }

    pub(crate) fn seen_through(&self, to_clip: Mat4) -> Self {
        Self { to_clip, ..*self }
    }

    pub(crate) fn for_held(&self) -> Self {
        Self { shadow_scale: HELD_SHADOW_SCALE, ..*self }
    }
}
