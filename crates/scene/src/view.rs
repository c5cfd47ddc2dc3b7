use crate::{Camera, Daylight, Weather};

/// The shading mode: lit, or one of the debug views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shading {
    /// The lit world under its sky.
    #[default]
    Lit,
    /// The surfaces' own colours, on a magenta sky.
    Albedo,
    /// The normals of the nearest surfaces, from −1 to 1 in the sRGB bytes, on a magenta sky. Cut-outs have no
    /// holes, and translucent surfaces are left out.
    Normals,
}

/// Everything about a picture but the world and the size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The eye.
    pub camera: Camera,
    /// How far one sees, in blocks. Haze hides the world's edge there.
    pub distance: f64,
    /// The sun and the sky.
    pub daylight: Daylight,
    /// Cloud, rain and snow. It is clear unless set.
    pub weather: Weather,
    /// The clock that moves clouds, water, plants and rain, in seconds.
    pub seconds: f64,
    /// The shading mode.
    pub shading: Shading,
    /// The least light that any surface gets, so that one can work in caves and at night. It is 0 unless set, and 0.5
    /// is about as bright as shade at noon.
    pub work_light: f32,
}

impl View {
    /// How far one sees unless told otherwise, in blocks.
    pub const DEFAULT_DISTANCE: f64 = 192.0;

    /// An afternoon view from a camera.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            distance: Self::DEFAULT_DISTANCE,
            daylight: Daylight::default(),
            weather: Weather::CLEAR,
            seconds: 0.0,
            shading: Shading::Lit,
            work_light: 0.0,
        }
    }
}

/// Engine-internal methods of [`View`].
#[easy_ext::ext(ViewExt)]
#[doc(hidden)]
pub impl View {
    /// The view with its weather clamped to its range, and its daylight dimmed by that weather.
    fn weathered(&self) -> View {
        let weather = self.weather.within_range();
        View { weather, daylight: weather.dim(self.daylight), ..*self }
    }
}
