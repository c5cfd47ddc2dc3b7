//! Heights that are plain numbers, as in RAW files and in the TIFF files of surveys.

use std::io::Cursor;

use glam::UVec2;
use tiff::decoder::{Decoder, DecodingResult};

/// Surveys mark a pixel without data by a number that no place on Earth has, or by this one.
const NO_DATA: f32 = -9999.0;
const EARTHLY: std::ops::Range<f32> = -12_000.0..1e9;

/// A number for each pixel, row by row.
pub(super) struct Elevations {
    pub size: UVec2,
    pub values: Vec<f32>,
    /// How many pixels had no data, and have been given the lowest value.
    pub voids: usize,
}

impl Elevations {
    pub(super) fn new(size: UVec2, mut values: Vec<f32>) -> Self {
        let is_known = |value: &f32| EARTHLY.contains(value) && *value != NO_DATA;
        let lowest = values.iter().copied().filter(is_known).reduce(f32::min).unwrap_or(0.0);
        let voids = values.iter_mut().filter(|value| !is_known(value)).map(|void| *void = lowest).count();
        Self { size, values, voids }
    }

    /// Reads one channel of signed or floating-point samples, which the `image` crate has no type for.
    pub(super) fn from_tiff(file: &[u8]) -> Option<Self> {
        let mut decoder = Decoder::new(Cursor::new(file)).ok()?;
        let size = UVec2::from(decoder.dimensions().ok()?);
        let values = match decoder.read_image().ok()? {
            DecodingResult::I16(samples) => samples.into_iter().map(f32::from).collect(),
            DecodingResult::I32(samples) => samples.into_iter().map(|sample| sample as f32).collect(),
            DecodingResult::U32(samples) => {
                samples.into_iter().map(|sample| sample as f32 / u32::MAX as f32).collect()
            }
            DecodingResult::F32(samples) => samples,
            DecodingResult::F64(samples) => samples.into_iter().map(|sample| sample as f32).collect(),
            _ => return None,
        };
        let is_one_channel = Some(values.len()) == (size.x as usize).checked_mul(size.y as usize);
        (is_one_channel && !values.is_empty()).then(|| Self::new(size, values))
    }

    #[inline]
    pub(super) fn at(&self, pixel: UVec2) -> f32 {
        self.values[pixel.x as usize + pixel.y as usize * self.size.x as usize]
    }
}
