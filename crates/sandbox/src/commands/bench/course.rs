//! The land that a flight crosses, and its path.

use anyhow::{Result, ensure};
use tetravox::prelude::*;
use tetravox::terrain::{Preset, Wilds};

use crate::arguments::Terrain;
use crate::player::SavedPlayer;
use crate::showcase;

/// How far the eye keeps above the ground or the sea, in blocks.
const CLEARANCE: f64 = 30.0;
/// A flight from the hamlet climbs to that within this many blocks.
const CLIMB: f64 = 40.0;
const NORTH_EAST: DVec3 = DVec3::new(0.6, 0.0, -0.8);
const HILLS_SEED: u64 = 1;

/// A straight line over the ground.
pub(super) struct Course {
    land: Box<dyn Fn(f64, f64) -> f64>,
    /// Where a new player stands, if the flight starts there.
    first_view: Option<Camera>,
}

impl Course {
    /// With the world that it crosses. All but the hills have the default world's seed.
    pub(super) fn new(preset: Option<Preset>, has_hamlet: bool) -> Result<(Self, World)> {
        let preset = preset.unwrap_or(if has_hamlet { Preset::Wilds } else { Preset::Hills });
        let seed = if preset == Preset::Hills { HILLS_SEED } else { Terrain::DEFAULT_SEED };
        let terrain = Terrain::new(preset, seed);
        let mut world = World::new(terrain.generator())?;
        if has_hamlet {
            ensure!(terrain.has_clearing(), "the hamlet stands only in the hills and the wilds");
            showcase::stamp(&mut world, &terrain)?;
        }
        let land: Box<dyn Fn(f64, f64) -> f64> = match (preset, Hills::new(seed), Wilds::new(seed)) {
            (Preset::Hills, hills, _) => Box::new(move |x, z| hills.height_at(x, z)),
            (Preset::Wilds, _, wilds) => Box::new(move |x, z| wilds.height_at(x, z)),
            _ => Box::new(|_, _| 0.0),
        };
        let first_view = has_hamlet.then(|| SavedPlayer::of(&world).camera(&world));
        Ok((Self { land, first_view }, world))
    }

    /// Level, and of unit length.
    pub(super) fn heading(&self) -> DVec3 {
        self.first_view.map_or(NORTH_EAST, |camera| camera.forward().with_y(0.0).normalize())
    }

    /// The height of the ground or the sea.
    pub(super) fn ground(&self, x: f64, z: f64) -> f64 {
        (self.land)(x, z).max(0.0)
    }

    /// The camera some blocks along the path.
    pub(super) fn camera(&self, along: f64) -> Camera {
        let start = self.first_view.map_or(DVec3::ZERO, |camera| camera.position);
        let place = start + self.heading() * along;
        let eye = place.with_y(self.ground(place.x, place.z) + CLEARANCE);
        let Some(mut camera) = self.first_view else {
            return Camera::new(eye).looking_at(eye + NORTH_EAST.with_y(-0.15));
        };
        camera.position = place.lerp(eye, (along.abs() / CLIMB).min(1.0));
        camera
    }
}
