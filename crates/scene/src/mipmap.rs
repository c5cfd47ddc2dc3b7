use glam::{DVec2, Vec4};
use tetravox_materials::Image;

use crate::color;

/// A square texture and its mip levels, down to one pixel. Pixels are sRGB with alpha.
#[derive(Clone, Debug)]
pub struct Mipmap {
    levels: Vec<Vec<[u8; 4]>>,
}

impl Mipmap {
    /// The longest side that is kept. Larger textures are scaled down.
    pub const MAX_SIDE: u32 = 512;

    /// Stretches an image to a square whose side is a power of two, and halves that down to one pixel.
    pub fn new(image: &Image) -> Self {
        let mut side = image.width().max(image.height()).next_power_of_two();
        let nearest = |at: u32| {
            let (x, y) = (at % side * image.width() / side, at / side * image.height() / side);
            image.pixels()[(x + y * image.width()) as usize]
        };
        let mut levels = vec![(0..side * side).map(nearest).collect::<Vec<_>>()];
        while side > 1 {
            levels.push(downsample(&levels[levels.len() - 1], side as usize));
            side /= 2;
        }
        levels.retain(|level| level.len() <= Self::MAX_SIDE.pow(2) as usize);
        Self { levels }
    }

    /// The side of the largest level, a power of two.
    pub fn side(&self) -> u32 {
        1 << (self.levels.len() - 1)
    }

    /// The rows of the texture at some side, which is rounded up to a power of two of at most
    /// [`MAX_SIDE`](Self::MAX_SIDE). Above its own side, pixels are repeated.
    pub fn pixels(&self, side: u32) -> Vec<[u8; 4]> {
        let side = side.min(Self::MAX_SIDE).next_power_of_two();
        let stored = side.clamp(1, self.side());
        let level = &self.levels[(self.side() / stored).ilog2() as usize];
        let scale = side / stored;
        (0..side * side).map(|at| level[(at % side / scale + at / side / scale * stored) as usize]).collect()
    }

    /// The linear colour at a point of the repeating texture, with the mip level chosen by the pixel's footprint.
    /// Both are in UV units.
    pub(crate) fn sample(&self, at: DVec2, footprint: f32) -> Vec4 {
        let level = (footprint * self.side() as f32).log2().clamp(0.0, (self.levels.len() - 1) as f32);
        let nearest = |level: usize| {
            let side = self.side() >> level;
            let pixel = ((at - at.floor()) * f64::from(side)).as_uvec2() % side;
            color::decode(self.levels[level][(pixel.x + pixel.y * side) as usize])
        };
        nearest(level as usize).lerp(nearest(level.ceil() as usize), level.fract())
    }
}

/// Averages in linear light, weighted by alpha so that the colour of holes does not show.
fn downsample(pixels: &[[u8; 4]], side: usize) -> Vec<[u8; 4]> {
    let half = side / 2;
    let mean = |at: usize| {
        let corner = 2 * (at % half + at / half * side);
        let four = [0, 1, side, side + 1].map(|offset| color::decode(pixels[corner + offset]));
        let weighted: Vec4 = four.iter().map(|pixel| pixel.with_w(1.0) * (pixel.w + 1e-3)).sum();
        color::encode((weighted / weighted.w).with_w(four.iter().sum::<Vec4>().w / 4.0))
    };
    (0..half * half).map(mean).collect()
}
