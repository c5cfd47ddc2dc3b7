//! The repeating noise that waves, rough ground, the borders between materials and clouds are made of.

use std::sync::LazyLock;

use crate::device::texture_holding;

const SIDE: usize = 512;

/// Octaves of value noise: how many cells each has along a side, and its weight.
const ROUGHNESS: [(usize, f32); 4] = [(9, 0.4), (19, 0.3), (41, 0.17), (83, 0.07)];
const GRAIN: [(usize, f32); 3] = [(29, 0.4), (71, 0.33), (173, 0.27)];
const CLOUDS: [(usize, f32); 6] = [(4, 0.2), (11, 0.38), (23, 0.22), (47, 0.11), (97, 0.06), (199, 0.03)];

/// Every mip level, with the channels that `noise.wgsl` describes.
static PIXELS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let [heights, grain, clouds] = [&ROUGHNESS[..], &GRAIN, &CLOUDS].map(fractal);
    let height = |x: usize, y: usize| heights[x % SIDE + y % SIDE * SIDE];
    let pixel = |at: usize| {
        let (x, y) = (at % SIDE + SIDE, at / SIDE + SIDE);
        let [across, down] = [height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1)];
        [0.5 + 6.0 * across, 0.5 + 6.0 * down, 0.5 + 1.7 * (grain[at] - 0.5), clouds[at]]
            .map(|value| (value * 255.0 + 0.5) as u8)
    };
    let mut pixels = Vec::from_iter((0..SIDE * SIDE).map(pixel));
    for side in (0..SIDE.ilog2()).rev().map(|power| 1 << power) {
        let larger = pixels.len() - 4 * side * side;
        for corner in (0..side * side).map(|at| larger + 2 * (at % side) + 4 * side * (at / side)) {
            let four = [0, 1, 2 * side, 2 * side + 1].map(|offset| pixels[corner + offset].map(u16::from));
            let sum = |channel: usize| four.iter().map(|pixel| pixel[channel]).sum::<u16>();
            // Rounding half to even keeps the mean slope level through all the levels.
            pixels.push([0, 1, 2, 3].map(|channel| ((sum(channel) + 1 + (sum(channel) >> 2 & 1)) / 4) as u8));
        }
    }
    pixels
});

pub(crate) fn texture(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let format = wgpu::TextureFormat::Rgba8Unorm;
    texture_holding(device, queue, [SIDE as u32; 2], format, SIDE.ilog2() + 1, PIXELS.as_flattened())
}

fn fractal(octaves: &[(usize, f32)]) -> Vec<f32> {
    let mut sum = vec![0.0; SIDE * SIDE];
    for &(cells, weight) in octaves {
        // For each pixel along a side, the lattice points around it and the share of the second.
        let steps: [_; SIDE] = std::array::from_fn(|pixel| {
            let (cell, within) = (pixel * cells / SIDE, (pixel * cells % SIDE) as f32 / SIDE as f32);
            (cell, (cell + 1) % cells, within * within * (3.0 - 2.0 * within))
        });
        for (row, (above, below, down)) in sum.chunks_mut(SIDE).zip(steps) {
            let line =
                Vec::from_iter((0..cells).map(|x| mix(hash(x, above, cells), hash(x, below, cells), down)));
            for (pixel, (left, right, across)) in row.iter_mut().zip(steps) {
                *pixel += weight * mix(line[left], line[right], across);
            }
        }
    }
    sum
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

fn hash(x: usize, y: usize, octave: usize) -> f32 {
    let mixed = ((x | y << 8 | octave << 16) as u32).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35) as f32 / u32::MAX as f32
}
