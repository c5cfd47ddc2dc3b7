//! The inputs that every renderer shares: a camera, the daylight, the weather, particles and textures.
//!
//! The [`Tracer`] draws with these on the CPU, by ray casts. It shares no geometry code with the mesher,
//! so it is also the independent check of the GPU's pictures.

mod camera;
mod color;
mod daylight;
mod looks;
mod mipmap;
mod particles;
mod picture;
mod tracer;
mod view;
mod weather;

pub use camera::Camera;
pub use daylight::Daylight;
pub use looks::{Looks, MaterialLook, mean_color};
pub use mipmap::Mipmap;
pub use particles::{Emitter, Particle, ParticleStyle, Particles};
pub use picture::{Picture, PictureError, Size};
pub use tracer::Tracer;
pub use view::{Shading, View};
pub use weather::Weather;

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::view::ViewExt;
}
