//! The real window on a virtual display, driven by real key and mouse events.

mod desk;
mod playing;
