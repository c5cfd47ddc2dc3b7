//! The two shadow maps of the levels of detail. They hold far more faces than the near ones and change far less, so
//! each is kept over many frames.

use tetravox_scene::View;

use super::cascades::{Cascade, ShadowBox};

pub(crate) const FAR_CASCADES: usize = 2;
/// The half-width of the inner map, whose texels are fine enough for trees. The outer takes in the whole view.
const INNER_RADIUS: f64 = 700.0;
/// A map that is only a little out of date is drawn again at most this often, in seconds.
const REDRAW_INTERVAL: f64 = 0.25;

#[derive(Clone, Copy)]
struct Drawn {
    covers: ShadowBox,
    /// That of the levels' meshes.
    revision: u64,
    seconds: f64,
}

#[derive(Default)]
pub(crate) struct FarCascades {
    drawn: [Option<Drawn>; FAR_CASCADES],
}

impl FarCascades {
    /// The maps for a view, each with whether it is to be drawn now. For a still picture, none is left out of date.
    pub(crate) fn fit(
        &mut self,
        view: &View,
        side: u32,
        revision: u64,
        is_still: bool,
    ) -> [(Cascade, bool); FAR_CASCADES] {
        let (eye, towards_light, seconds) = (view.camera.position, view.daylight.source(), view.seconds);
        let times = self.drawn.map(|drawn| drawn.map_or(f64::MIN, |drawn| drawn.seconds));
        let is_waiting = times.iter().any(|time| (0.0..REDRAW_INTERVAL).contains(&(seconds - time)));
        let oldest = usize::from(times[1] < times[0]);
        std::array::from_fn(|number| {
            let radius = [INNER_RADIUS.min(view.distance), view.distance][number];
            let covers = ShadowBox { middle: eye, radius, towards_light, caster_reach: view.distance };
            let may_stay = |drawn: &Drawn| {
                let is_close = drawn.covers.radius == radius
                    && drawn.covers.middle.distance(eye) < radius / 8.0
                    && drawn.covers.towards_light.distance(towards_light) < 0.05;
                (drawn.covers, drawn.revision) == (covers, revision)
                    || is_close && !is_still && (is_waiting || number != oldest)
            };
            let kept = self.drawn[number].filter(may_stay);
            let drawn = self.drawn[number].insert(kept.unwrap_or(Drawn { covers, revision, seconds }));
            (drawn.covers.cascade(eye, side), kept.is_none())
        })
    }
}
