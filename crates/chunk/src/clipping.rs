//! Sutherland–Hodgman clipping of a convex polygon against one half-space.

use glam::{DVec2, DVec3};

/// A position, and texture coordinates that are interpolated with it.
pub(crate) type Vertex = (DVec3, DVec2);

/// The part of a ring where `outside` is not positive.
pub fn clip(ring: &[Vertex], outside: impl Fn(DVec3) -> f64) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let [before, after] = [from.0, to.0].map(&outside);
        kept.extend((before <= 0.0).then_some(from));
        if before * after < 0.0 {
            let share = before / (before - after);
            kept.push((from.0.lerp(to.0, share), from.1.lerp(to.1, share)));
        }
    }
    kept
}
