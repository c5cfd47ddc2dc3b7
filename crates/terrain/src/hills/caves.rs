//! Tunnels, passages and overhangs: tubes that follow lines on the map.

use std::ops::Range;

use super::arithmetic::ease;
use super::fields::{Field, Fields};
use super::survey::{Place, SCREE};

/// No cave reaches below this height.
pub(super) const DEEPEST: i32 = -60;

/// Where one tube crosses a vertical line.
#[derive(Clone, Copy)]
struct Hollow {
    middle: f32,
    half_height: f32,
}

impl Hollow {
    /// A tube that is a little wider than high, whose axis passes `aside` blocks away.
    fn of_tube(aside: f64, middle: f64, radius: f64) -> Option<Self> {
        let squared = radius * radius - 0.7 * aside * aside;
        (radius > 0.0 && squared > 1.0)
            .then(|| Self { middle: middle as f32, half_height: squared.sqrt() as f32 })
    }
}

/// The hollows on one vertical line of corners.
#[derive(Clone, Copy)]
pub(super) struct Hollows([Option<Hollow>; 2]);

impl Hollows {
    pub(super) fn new(place: &Place) -> Self {
        let fields = &place.fields;
        let is_rock = place.peak.is_some() || fields[Field::Bluff] > -SCREE && fields[Field::Bulk] > 4.0;
        Self([tunnel(fields), is_rock.then(|| passage(fields)).flatten()])
    }

    /// Negative at the corners that are carved away.
    pub(super) fn rock_at(&self, y: i32) -> f64 {
        let outside = |hollow: &Hollow| (y as f32 - hollow.middle).abs() - hollow.half_height;
        self.0.iter().flatten().map(outside).fold(f32::INFINITY, f32::min).into()
    }

    /// The heights of the cells that touch a carved corner.
    pub(super) fn spans(&self) -> impl Iterator<Item = Range<i32>> {
        self.0.iter().flatten().map(|hollow| {
            (hollow.middle - hollow.half_height).floor() as i32
                ..(hollow.middle + hollow.half_height).ceil() as i32
        })
    }
}

/// The deep tunnels are dry, so they close before they come near a shore or the sea floor.
fn tunnel(fields: &Fields) -> Option<Hollow> {
    let (lowland, middle) =
        (fields[Field::Lowland], fields[Field::TunnelHeight].max(f64::from(DEEPEST) + 8.0));
    let room = ease(2.5, 4.5, lowland).max(ease(8.0, 13.0, lowland - middle));
    Hollow::of_tube(fields[Field::Tunnel], middle, (3.6 + 1.2 * fields[Field::Fray]) * room)
}

/// Passages and overhangs keep above the lowland and the sea, so they show only in what stands on them.
fn passage(fields: &Fields) -> Option<Hollow> {
    let undercut = 4.2 * ease(0.0, 0.25, fields[Field::Grove]) * ease(6.0, 10.0, fields[Field::Bulk]);
    let floor = fields[Field::Lowland].max(0.0) + 0.5;
    let through =
        Hollow::of_tube(fields[Field::Passage], floor + 4.0, 4.0 * ease(0.1, -0.1, fields[Field::Grove]));
    let under = Hollow::of_tube(fields[Field::Bluff] + 0.5, floor + 4.2, undercut);
    through.into_iter().chain(under).max_by(|a, b| a.half_height.total_cmp(&b.half_height))
}
