//! The plugin in apps without a window, and the playground in a real one.

mod app;
#[cfg(feature = "avian")]
mod colliders;
mod pictures;
mod studio;
#[cfg(feature = "avian")]
mod window;
mod world;
