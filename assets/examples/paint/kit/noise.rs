//! Fields that repeat with the tile. They vary a pattern; none is a texture by itself.
//!
//! Each runs from -1 to 1, and takes the number of its features `[across, down]` the tile.

use super::{Seed, TILE, Vec2, vec2};

impl Seed {
    /// Smooth hills and hollows.
    pub(crate) fn waves(self, p: Vec2, counts: [i32; 2]) -> f32 {
        let (x, y, within) = lattice(p, counts);
        let ease = within * within * (3.0 - 2.0 * within);
        let corner = |dx, dy| self.knot(x + dx, y + dy, counts).signed();
        let row = |dy| corner(0, dy) * (1.0 - ease.x) + corner(1, dy) * ease.x;
        row(0) * (1.0 - ease.y) + row(1) * ease.y
    }

    /// Waves with finer waves on them.
    pub(crate) fn clouds(self, p: Vec2, counts: [i32; 2]) -> f32 {
        let octave = |n: i32| self.nth(n).waves(p + 7.0 * n as f32, counts.map(|count| count << n));
        0.55 * octave(0) + 0.3 * octave(1) + 0.15 * octave(2)
    }

    /// Flat patches with hard edges, like touches of a brush.
    pub(crate) fn dabs(self, p: Vec2, counts: [i32; 2]) -> f32 {
        let (x, y, within) = lattice(p, counts);
        let mut nearest = (f32::MAX, self);
        for (dx, dy) in (0..9).map(|i| (i % 3 - 1, i / 3 - 1)) {
            let dab = self.knot(x + dx, y + dy, counts);
            let centre = vec2(dx as f32, dy as f32) + 0.5 + dab.offset() * 0.5;
            let distance = centre.distance_squared(within);
            if distance < nearest.0 {
                nearest = (distance, dab);
            }
        }
        nearest.1.signed()
    }

    /// `p`, pushed up to `reach` pixels aside, to make straight lines wander.
    pub(crate) fn warp(self, p: Vec2, count: i32, reach: f32) -> Vec2 {
        p + vec2(self.of("x").waves(p, [count; 2]), self.of("y").waves(p, [count; 2])) * reach
    }

    fn knot(self, x: i32, y: i32, [across, down]: [i32; 2]) -> Seed {
        self.nth(x.rem_euclid(across)).nth(y.rem_euclid(down))
    }
}

/// The lattice square that holds `p`, and where in it `p` lies.
fn lattice(p: Vec2, [across, down]: [i32; 2]) -> (i32, i32, Vec2) {
    let scaled = p * vec2(across as f32, down as f32) / TILE;
    let corner = scaled.floor();
    (corner.x as i32, corner.y as i32, scaled - corner)
}
