//! A square of pixels whose edges join, and the marks that can be made on it.

use super::{Color, LIGHT, Ramp, SIZE, Vec2, vec2, when};

pub(crate) struct Canvas(Vec<Color>);

impl Canvas {
    /// Asks `paint` for the colour at the centre of each pixel.
    pub(crate) fn paint(paint: impl FnMut(Vec2) -> Color) -> Self {
        Self(centres().map(paint).collect())
    }

    /// Gives `paint` each pixel's centre and its colour so far.
    pub(crate) fn glaze(self, mut paint: impl FnMut(Vec2, Color) -> Color) -> Self {
        Self::paint(|p| paint(p, self.get(p)))
    }

    /// Takes out blotches larger than a block. From afar they are all that shows, and they betray the tiling.
    pub(crate) fn evened(self) -> Self {
        let blur = |canvas: &Self, axis: Vec2| {
            Self::paint(|p| Color::mean((-12..13).map(|step| canvas.get(p + axis * step as f32))))
        };
        let blotches = blur(&blur(&self, Vec2::X), Vec2::Y);
        let mean = Color::mean(self.0.iter().copied());
        self.glaze(|p, color| color.shifted(blotches.get(p), mean))
    }

    pub(crate) fn pixels(&self) -> &[Color] {
        &self.0
    }

    pub(crate) fn get(&self, p: Vec2) -> Color {
        self.0[index(p)]
    }

    pub(crate) fn put(&mut self, p: Vec2, color: Color) {
        self.0[index(p)] = color;
    }

    pub(crate) fn shadow(&mut self, p: Vec2, depth: f32) {
        self.put(p, self.get(p).shadowed(depth));
    }

    /// A line one pixel wide that veers by `bend` towards its end. `paint` is given the way along, 0 to 1.
    pub(crate) fn stroke(&mut self, from: Vec2, step: Vec2, bend: Vec2, paint: impl Fn(f32) -> Color) {
        let count = (step + bend).abs().max_element().round().max(1.0);
        for along in (0..=count as i32).map(|i| i as f32 / count) {
            self.put(from.floor() + 0.5 + step * along + bend * along * along, paint(along));
        }
    }

    /// A shape within `reach` of `centre`, which casts a shadow of the given depth one pixel down.
    /// `paint` is given the offset from the centre, and answers `None` outside the shape.
    pub(crate) fn stamp(
        &mut self,
        centre: Vec2,
        reach: f32,
        depth: f32,
        paint: impl Fn(Vec2) -> Option<Color>,
    ) {
        let reach = reach.ceil() as i32 + 1;
        for y in -reach..=reach {
            for x in -reach..=reach {
                let p = centre.floor() + 0.5 + vec2(x as f32, y as f32);
                if let Some(color) = paint(p - centre) {
                    self.put(p, color);
                    self.shadow(p + Vec2::Y, depth);
                }
            }
        }
    }

    /// A blade of grass or a needle: a stroke that is two pixels wide for its first half.
    pub(crate) fn blade(&mut self, from: Vec2, step: Vec2, bend: Vec2, ramp: Ramp, [root, tip]: [f32; 2]) {
        let tone = |along: f32| root + (tip - root) * along;
        self.stroke(from + Vec2::X, step * 0.55, bend * 0.3, |along| ramp.at(tone(along * 0.55) - 0.1));
        self.stroke(from, step, bend, |along| ramp.at(tone(along)));
    }

    /// A rounded stone, lit from above.
    pub(crate) fn pebble(&mut self, centre: Vec2, radii: Vec2, ramp: Ramp, tone: f32) {
        self.stamp(centre, radii.max_element(), 0.16, |offset| {
            let out = offset / radii;
            let lit = out.dot(LIGHT);
            (out.length() < 1.0).then(|| ramp.at(tone + when(lit > 0.3, 0.3) - when(lit < -0.4, 0.25)))
        });
    }

    /// A pointed leaf that grows from `stalk` by `step`, with one half turned to the light.
    pub(crate) fn leaf(&mut self, stalk: Vec2, step: Vec2, width: f32, ramp: Ramp, tone: f32) {
        let (axis, half) = (step.normalize(), step.length() / 2.0);
        self.stamp(stalk + step / 2.0, half, 0.22, |offset| {
            let (along, across) = (offset.dot(axis) / half, offset.perp_dot(axis));
            let lit = (offset - axis * offset.dot(axis)).dot(LIGHT) > 0.0;
            let inside = across.abs() < width / 2.0 * (1.0 - along * along);
            inside.then(|| ramp.at(tone + when(lit, 0.22) + when(along > 0.2, 0.1)))
        });
    }
}

fn centres() -> impl Iterator<Item = Vec2> {
    (0..SIZE * SIZE).map(|i| vec2((i % SIZE) as f32, (i / SIZE) as f32) + 0.5)
}

fn index(p: Vec2) -> usize {
    let wrap = |coordinate: f32| (coordinate.floor() as i32).rem_euclid(SIZE);
    (wrap(p.y) * SIZE + wrap(p.x)) as usize
}
