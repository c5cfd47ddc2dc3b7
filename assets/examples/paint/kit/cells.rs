//! Irregular pieces of mixed sizes, fitted together: a power diagram.

use super::{Piece, Seed, TILE, Vec2, shortest};

struct Site {
    centre: Vec2,
    radius: f32,
    seed: Seed,
}

pub(crate) struct Cells {
    sites: Vec<Site>,
    /// Distances are measured after dividing by this, which draws the pieces out.
    stretch: Vec2,
    joint: f32,
    rounding: f32,
}

impl Cells {
    /// Packs pieces whose half sizes run from `largest` down to `smallest` times that.
    pub(crate) fn pack(seed: Seed, largest: Vec2, smallest: f32) -> Self {
        const THROWS: i32 = 6000;
        let stretch = largest / largest.min_element();
        let mut sites: Vec<Site> = Vec::new();
        for throw in 0..THROWS {
            let seed = seed.nth(throw);
            let centre = seed.of("centre").offset() * TILE / 2.0;
            let left = 1.0 - throw as f32 / THROWS as f32;
            let radius = largest.min_element() * (smallest + (1.0 - smallest) * left * left * left);
            let apart = |site: &Site| (shortest(centre - site.centre) / stretch).length();
            if sites.iter().all(|site| apart(site) > 0.9 * (radius + site.radius)) {
                sites.push(Site { centre, radius, seed });
            }
        }
        Self { sites, stretch, joint: 0.0, rounding: 0.0 }
    }

    /// Parts the pieces by `joint` pixels, and wears their corners down by about `rounding`.
    pub(crate) fn jointed(self, joint: f32, rounding: f32) -> Self {
        Self { joint, rounding, ..self }
    }

    pub(crate) fn at(&self, p: Vec2) -> Piece {
        let from = |site: &Site| shortest(p - site.centre) / self.stretch;
        let power = |site: &Site| from(site).length_squared() - site.radius * site.radius;
        let own =
            self.sites.iter().min_by(|a, b| power(a).total_cmp(&power(b))).expect("one site always fits");

        let mut edges = [(f32::MAX, Vec2::Y); 2];
        for other in self.sites.iter().filter(|site| site.seed != own.seed) {
            let slope = 2.0 * (from(own) - from(other)) / self.stretch;
            let edge = ((power(other) - power(own)) / slope.length(), slope.normalize());
            if edge.0 < edges[0].0 {
                edges = [edge, edges[0]];
            } else if edge.0 < edges[1].0 {
                edges[1] = edge;
            }
        }

        // Near a corner, the two nearest edges blend into one curve.
        let [(near, outward), (far, next)] = edges;
        let blend = if far - near < self.rounding { 1.0 - (far - near) / self.rounding } else { 0.0 };
        Piece {
            seed: own.seed,
            offset: from(own) * self.stretch,
            half: own.radius * self.stretch,
            inset: near - blend * blend * self.rounding / 4.0 - self.joint / 2.0,
            outward: (outward + next * blend).normalize_or(outward),
        }
    }
}
