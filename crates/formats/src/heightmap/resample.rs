//! Scaling a map with a triangle filter, which interpolates where it grows and averages where it shrinks.

use glam::UVec2;

use crate::Progress;
use crate::error::Result;

/// A height for each corner, row by row.
pub(super) struct HeightField {
    pub size: UVec2,
    values: Vec<f32>,
}

/// The pixels along an axis that make up one place of the result, each with its share.
fn taps(place: u32, pixels: u32, places: u32) -> impl Iterator<Item = (u32, f64)> + Clone {
    let step = f64::from(pixels) / f64::from(places);
    let (middle, reach) = ((f64::from(place) + 0.5) * step - 0.5, step.max(1.0));
    let near = (middle - reach + 1.0).floor().max(0.0) as u32..((middle + reach).ceil() as u32).min(pixels);
    let weights = near.map(move |pixel| (pixel, 1.0 - (f64::from(pixel) - middle).abs() / reach));
    let total: f64 = weights.clone().map(|(_, weight)| weight).sum();
    weights.map(move |(pixel, weight)| (pixel, weight / total))
}

impl HeightField {
    pub(super) fn resampled(
        pixels: UVec2,
        size: UVec2,
        sample: impl Fn(UVec2) -> f32,
        progress: &Progress,
    ) -> Result<Self> {
        let columns = Vec::from_iter((0..size.x).map(|x| taps(x, pixels.x, size.x)));
        let (mut values, mut row) = (Vec::new(), vec![0.0; size.x as usize]);
        for z in 0..size.y {
            progress.report("scaling", z as usize, size.y as usize)?;
            for (y, share) in taps(z, pixels.y, size.y) {
                for (sum, column) in row.iter_mut().zip(&columns) {
                    let parts = column.clone().map(|(x, share)| f64::from(sample(UVec2::new(x, y))) * share);
                    *sum += share * parts.sum::<f64>();
                }
            }
            values.extend(row.iter_mut().map(|sum| std::mem::take(sum) as f32));
        }
        Ok(Self { size, values })
    }

    pub(super) fn range(&self) -> (f32, f32) {
        let widen = |(low, high): (f32, f32), &value: &f32| (low.min(value), high.max(value));
        self.values.iter().fold((f32::MAX, f32::MIN), widen)
    }

    /// Maps a range onto that from 0 to 1.
    pub(super) fn stretch(&mut self, low: f32, high: f32) {
        self.values.iter_mut().for_each(|value| *value = (*value - low) / (high - low));
    }

    /// The height at a corner, from 0 to 1. Coordinates outside the map are clamped to its edge.
    pub(super) fn at(&self, x: f64, z: f64) -> f64 {
        let corner = UVec2::new(x as u32, z as u32).min(self.size - 1);
        let value = self.values[(corner.x + corner.y * self.size.x) as usize];
        if value.is_nan() { 0.0 } else { f64::from(value.clamp(0.0, 1.0)) }
    }
}
