//! Tunnels, passages and overhangs: tubes that follow the zero contours of 2D noise fields.

use std::ops::Range;

use super::fields::{Field, Fields};
use super::sampler::{SCREE, TerrainSample};
use crate::arithmetic::smoothstep;

/// No cave reaches below this height.
pub(super) const DEEPEST: i32 = -60;

/// Where one tube crosses a vertical line.
#[derive(Clone, Copy)]
struct CaveSpan {
    middle: f32,
    half_height: f32,
}

impl CaveSpan {
    /// A tube that is a little wider than high, whose axis passes `aside` blocks away.
    fn of_tube(aside: f64, middle: f64, radius: f64) -> Option<Self> {
        let squared = radius * radius - 0.7 * aside * aside;
        (radius > 0.0 && squared > 1.0)
            .then(|| Self { middle: middle as f32, half_height: squared.sqrt() as f32 })
    }
}

/// The caves that cross one vertical line of corners.
#[derive(Clone, Copy)]
pub(super) struct CaveSpans([Option<CaveSpan>; 2]);

impl CaveSpans {
    pub(super) fn new(sample: &TerrainSample) -> Self {
        let fields = &sample.fields;
        let is_rock =
            sample.peak.is_some() || fields[Field::Bluff] > -SCREE && fields[Field::BluffSize] > 4.0;
        Self([tunnel(fields), is_rock.then(|| passage(fields)).flatten()])
    }

    /// The signed vertical distance to the nearest cave: negative at the corners that are carved away.
    pub(super) fn distance_at(&self, y: i32) -> f64 {
        let outside = |cave: &CaveSpan| (y as f32 - cave.middle).abs() - cave.half_height;
        self.0.iter().flatten().map(outside).fold(f32::INFINITY, f32::min).into()
    }

    /// The heights of the cells that touch a carved corner.
    pub(super) fn spans(&self) -> impl Iterator<Item = Range<i32>> {
        self.0.iter().flatten().map(|cave| {
            (cave.middle - cave.half_height).floor() as i32..(cave.middle + cave.half_height).ceil() as i32
        })
    }
}

/// The deep tunnels are dry, so they close before they come near a shore or the sea floor.
fn tunnel(fields: &Fields) -> Option<CaveSpan> {
    let (lowland, middle) =
        (fields[Field::Lowland], fields[Field::TunnelHeight].max(f64::from(DEEPEST) + 8.0));
    let room = smoothstep(2.5, 4.5, lowland).max(smoothstep(8.0, 13.0, lowland - middle));
    CaveSpan::of_tube(fields[Field::Tunnel], middle, (3.6 + 1.2 * fields[Field::BorderNoise]) * room)
}

/// Passages and overhangs keep above the lowland and the sea, so they cut only into bluffs and mountains.
fn passage(fields: &Fields) -> Option<CaveSpan> {
    let undercut = 4.2
        * smoothstep(0.0, 0.25, fields[Field::TreeKind])
        * smoothstep(6.0, 10.0, fields[Field::BluffSize]);
    let floor = fields[Field::Lowland].max(0.0) + 0.5;
    let through = CaveSpan::of_tube(
        fields[Field::Passage],
        floor + 4.0,
        4.0 * smoothstep(0.1, -0.1, fields[Field::TreeKind]),
    );
    let under = CaveSpan::of_tube(fields[Field::Bluff] + 0.5, floor + 4.2, undercut);
    through.into_iter().chain(under).max_by(|a, b| a.half_height.total_cmp(&b.half_height))
}
