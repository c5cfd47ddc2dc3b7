//! Noticing a camera that is inside a block, from where a picture shows only scraps.

use tetravox::chunk::Crossing;
use tetravox::prelude::*;

/// How far to look for the ground, in blocks.
const SEARCH: f64 = 4096.0;
const EYE_HEIGHT: f64 = 1.62;

/// A warning with advice, if the eye is inside something opaque.
pub(crate) fn warning(world: &World, eye: DVec3) -> Option<String> {
    let first = |from: DVec3, way: DVec3, is_wanted: fn(&Crossing) -> bool| {
        Ray::new(from, way)?.trace(SEARCH, |position| world.read_chunk(position), is_wanted).ok()?
    };
    let cell = CellPos::containing(eye);
    let block = world.read_block(cell).ok()?;
    let around = block.material_at(eye - cell.corner());
    // An eye that lies just on a surface sees all that is before it.
    let way_in = first(eye, DVec3::Y, |crossing| crossing.into.is_opaque());
    if !around.is_opaque() || way_in.is_none_or(|crossing| crossing.distance > 0.0) {
        return None;
    }
    let way_out = first(eye, DVec3::Y, |crossing| !crossing.into.is_opaque());
    // The first way out may be a cave, so the ground is what the sky meets first.
    let sky = f64::from(*world.generator().skyline(cell.chunk().column()).end()) + 2.0;
    let top = way_out.map_or(sky, |crossing| sky.max(eye.y + crossing.distance + 1e-3));
    let ground = first(eye.with_y(top), DVec3::NEG_Y, |crossing| crossing.into.is_opaque());
    let advice =
        match ground.filter(|crossing| crossing.distance > 0.0).map(|crossing| top - crossing.distance) {
            Some(y) => format!(
                "The ground there is at y = {}: try --camera {},{},{}",
                round(y),
                eye.x,
                round(y + EYE_HEIGHT),
                eye.z
            ),
            None => format!("There is no open ground within {SEARCH} blocks above it"),
        };
    let name = world.materials().name(around);
    Some(format!("the camera is inside a block of {name} at {cell}, so the picture shows little. {advice}"))
}

fn round(height: f64) -> f64 {
    (height * 100.0).round() / 100.0 + 0.0
}
