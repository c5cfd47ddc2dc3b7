//! The wilds: their geography at large, and their blocks up close.

mod blocks;
mod geography;
mod versions;

use std::sync::LazyLock;

use glam::DVec3;
use tetravox_chunk::{CellPos, ColumnPos};
use tetravox_terrain::{Landmark, LandmarkKind, Wilds};

use crate::sample::Sample;

/// A continent takes a while to lay out, so the tests share these.
static LANDS: LazyLock<[(Wilds, Vec<Landmark>); 4]> = LazyLock::new(|| {
    [0, 1, 7, u64::MAX].map(Wilds::new).map(|wilds| (wilds.clone(), wilds.landmarks(0.0, 0.0, 4000.0)))
});

fn places(landmarks: &[Landmark], kind: LandmarkKind) -> impl Iterator<Item = DVec3> {
    landmarks.iter().filter(move |landmark| landmark.kind == kind).map(|landmark| landmark.position)
}

/// The chunks within some of a point, along each axis.
fn around(wilds: &Wilds, point: DVec3, radius: i32) -> Sample {
    let middle = CellPos::containing(point).chunk();
    let first = ColumnPos::new(middle.x - radius, middle.z - radius);
    Sample::between(wilds.clone(), first, 2 * radius + 1, middle.y - 3..=middle.y + 3)
}
