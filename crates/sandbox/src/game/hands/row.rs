//! Laying blocks in one plane while a button is held.

use tetravox::edit::Placement;
use tetravox::prelude::*;

use crate::game::slot::Piece;

/// A button that is held for longer than this lays a row, in seconds.
const CLICK: f64 = 0.3;
/// How many rays cover the way that the aim went in one frame, so that a quick drag leaves no gaps.
const RAYS: u32 = 64;

pub(crate) struct Row {
    /// The input action whose button is held.
    pub action: &'static str,
    pub piece: Piece,
    first: Placement,
    seconds: f64,
    /// The ray that the row has been laid up to.
    end: Ray,
}

impl Row {
    pub(crate) fn begin(action: &'static str, (first, piece): (Placement, Piece), ray: Ray) -> Self {
        Self { action, piece, first, seconds: 0.0, end: ray }
    }

    /// The free cells that the aim has passed over on its way to a ray.
    pub(crate) fn extend(&mut self, context: &Context, ray: Ray, reach: f64) -> Vec<Placement> {
        let is_dragging = self.seconds > CLICK;
        self.seconds += context.seconds();
        if !is_dragging {
            return Vec::new();
        }
        let from = std::mem::replace(&mut self.end, ray);
        let placement = |step| {
            let share = f64::from(step) / f64::from(RAYS);
            let origin = from.origin().lerp(ray.origin(), share);
            let between = Ray::new(origin, from.direction().lerp(ray.direction(), share))?;
            self.first.dragged(&context.world, between, reach)
        };
        (1..=RAYS).filter_map(placement).collect()
    }
}
