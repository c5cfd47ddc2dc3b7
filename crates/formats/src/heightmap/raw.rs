//! RAW heightmaps, as Unity, Unreal and World Machine write them. They have no header, so the width and the kind of
//! sample are those under which the ground is smoothest.

use glam::UVec2;

use super::elevations::Elevations;
use crate::error::Result;
use crate::warnings::Warnings;
use crate::{FormatError, limits};

/// The most times that a map may be longer than it is wide.
const LONGEST_ASPECT: usize = 16;
const PROBES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sample {
    Short,
    BigEndianShort,
    Byte,
    Float,
}

/// The samples that a file may have, by the ending of its name and the likeliest first. Other endings have none.
fn samples_of(ending: &str) -> &'static [Sample] {
    match ending {
        "r16" => &[Sample::Short, Sample::BigEndianShort],
        "r32" => &[Sample::Float],
        "r8" => &[Sample::Byte],
        "raw" => &[Sample::Short, Sample::BigEndianShort, Sample::Byte, Sample::Float],
        _ => &[],
    }
}

/// Takes the ending of a file's name in lower case.
pub(crate) fn is_raw_name(ending: &str) -> bool {
    !samples_of(ending).is_empty()
}

impl Sample {
    fn count_in(self, file: &[u8]) -> Option<usize> {
        let bytes = match self {
            Self::Byte => 1,
            Self::Short | Self::BigEndianShort => 2,
            Self::Float => 4,
        };
        file.len().is_multiple_of(bytes).then_some(file.len() / bytes)
    }

    fn read(self, file: &[u8], index: usize) -> f32 {
        match self {
            Self::Short => f32::from(u16::from_le_bytes(file.as_chunks().0[index])) / 65535.0,
            Self::BigEndianShort => f32::from(u16::from_be_bytes(file.as_chunks().0[index])) / 65535.0,
            Self::Byte => f32::from(file[index]) / 255.0,
            Self::Float => f32::from_le_bytes(file.as_chunks().0[index]),
        }
    }
}

#[derive(Clone, Copy)]
struct Layout {
    sample: Sample,
    width: usize,
    depth: usize,
}

impl Layout {
    /// How much neighbours differ, as a share of how much far pixels do: near 0 for ground, and 1 for noise.
    fn roughness(self, file: &[u8]) -> f64 {
        let count = self.width * self.depth;
        let at = |index: usize| f64::from(self.sample.read(file, index % count));
        let probes = || (0..PROBES as u64).map(|probe| (probe * 0x9e37_79b1 % count as u64) as usize);
        let near = probes()
            .map(|index| (at(index) - at(index + 1)).abs() + (at(index) - at(index + self.width)).abs());
        let far = probes().zip(probes().skip(1)).map(|(one, other)| 2.0 * (at(one) - at(other)).abs());
        let roughness = near.sum::<f64>() / far.sum::<f64>();
        if roughness.is_finite() { roughness } else { 1.0 }
    }
}

pub(super) fn read(file: &[u8], ending: &str, warnings: &mut Warnings) -> Result<Elevations> {
    let samples = samples_of(ending);
    let mut layouts = Vec::new();
    for (sample, count) in samples.iter().filter_map(|&sample| Some((sample, sample.count_in(file)?))) {
        let widths = (count / LONGEST_ASPECT).isqrt().max(2)..=count.saturating_mul(LONGEST_ASPECT).isqrt();
        let widths = widths.filter(|&width| count.is_multiple_of(width) && count / width >= 2);
        layouts.extend(widths.map(|width| Layout { sample, width, depth: count / width }));
    }
    // Most maps are square and of the likeliest kind, so another must be clearly smoother.
    let doubt = |layout: &Layout| {
        let oddities = i32::from(layout.width != layout.depth) + i32::from(layout.sample != samples[0]);
        (layout.roughness(file) + 1e-3) * 1.5_f64.powi(oddities)
    };
    let best = layouts.iter().map(|layout| (doubt(layout), *layout)).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, Layout { sample, width, depth })) = best else {
        return Err(FormatError::unsupported(
            format!("a RAW heightmap of {} bytes, which make no rectangle", file.len()),
            "save it as PNG",
        ));
    };
    limits::IMAGE_BYTES.check(4 * (width * depth) as u64)?;
    if width != depth {
        warnings.add(format!("a RAW file does not say its size, and {width} × {depth} pixels is a guess"));
    }
    let values = (0..width * depth).map(|index| sample.read(file, index)).collect();
    Ok(Elevations::new(UVec2::new(width as u32, depth as u32), values))
}
