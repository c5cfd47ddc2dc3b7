//! The real window on a virtual display, driven by real key and mouse events.
#![cfg(target_os = "linux")]

mod builder;
mod building;
mod builds;
mod desk;
mod examples;
mod failures;
mod hands;
mod landscape;
mod living;
mod playing;
mod props;
mod settings;
mod system;
mod together;
