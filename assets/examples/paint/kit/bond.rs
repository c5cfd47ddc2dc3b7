//! Rectangles laid in level courses, with broken joints.

use super::{Piece, SIZE, Seed, TILE, Vec2, vec2};

pub(crate) struct Bond {
    seed: Seed,
    height: f32,
    /// For each course, where its pieces begin, and then where the first begins again.
    courses: Vec<Vec<i32>>,
    rounding: f32,
}

impl Bond {
    /// Equal pieces, each course shifted by half a piece.
    pub(crate) fn running(seed: Seed, width: i32, height: i32) -> Self {
        Self::new(seed, height, |row, _| {
            (0..=SIZE / width).map(|i| i * width + row % 2 * width / 2).collect()
        })
    }

    /// Equal pieces in a square grid.
    pub(crate) fn stacked(seed: Seed, side: i32) -> Self {
        Self::new(seed, side, |_, _| (0..=SIZE / side).map(|i| i * side).collect())
    }

    /// `count` pieces a course, of uneven widths, with joints kept away from those of the course above.
    pub(crate) fn random(seed: Seed, count: i32, height: i32) -> Self {
        let width = TILE / count as f32;
        Self::new(seed, height, |row, above| {
            let attempt = |attempt: i32| {
                let course = seed.of("course").nth(row).nth(attempt);
                let joint = |i: i32| (i as f32 + course.unit() + 0.24 * course.nth(i).signed()) * width;
                (0..=count).map(|i| joint(i % count).round() as i32 + i / count * SIZE).collect::<Vec<_>>()
            };
            let clearance = |joints: &Vec<i32>| {
                let gaps = joints.iter().flat_map(|a| above.iter().map(move |b| (a - b).rem_euclid(SIZE)));
                gaps.map(|gap| gap.min(SIZE - gap)).min()
            };
            (0..6).map(attempt).max_by_key(clearance).expect("there are attempts")
        })
    }

    fn new(seed: Seed, height: i32, lay: impl Fn(i32, &[i32]) -> Vec<i32>) -> Self {
        let mut courses: Vec<Vec<i32>> = Vec::new();
        for row in 0..SIZE / height {
            courses.push(lay(row, courses.last().map_or(&[], Vec::as_slice)));
        }
        Self { seed, height: height as f32, courses, rounding: 0.0 }
    }

    /// Wears each corner down by its own radius, up to this one.
    pub(crate) fn rounded(self, rounding: f32) -> Self {
        Self { rounding, ..self }
    }

    /// The piece at `p`. Its last column and its last row are the joint.
    pub(crate) fn at(&self, p: Vec2) -> Piece {
        let y = p.y.rem_euclid(TILE);
        let row = (y / self.height) as usize % self.courses.len();
        let joints = &self.courses[row];
        let x = (p.x - joints[0] as f32).rem_euclid(TILE) + joints[0] as f32;
        let column = joints[1..joints.len() - 1].partition_point(|&joint| joint as f32 <= x);

        let seed = self.seed.nth(row as i32).nth(column as i32);
        let half = (vec2((joints[column + 1] - joints[column]) as f32, self.height) - 1.0) / 2.0;
        let offset = vec2(x - joints[column] as f32, y - row as f32 * self.height) - half;

        let side = offset.signum();
        let radius = self.rounding * seed.of("corner").nth((side.x + 2.0 * side.y) as i32).between(0.3, 1.0);
        let past = offset.abs() - half + radius;
        let (beyond, outward) = match past {
            _ if past.min_element() > 0.0 => (past.length(), past.normalize()),
            Vec2 { x, y } if x > y => (x, Vec2::X),
            Vec2 { y, .. } => (y, Vec2::Y),
        };
        Piece { seed, offset, half, inset: radius - beyond, outward: outward * side }
    }
}
