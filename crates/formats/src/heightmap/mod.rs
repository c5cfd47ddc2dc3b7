//! Heightmaps: from the pixels of a file to heights, and from those to ground.

mod elevations;
mod encoding;
mod ground;
mod raw;
mod resample;

use glam::{I64Vec3, UVec2};
use image::ImageFormat;
use tetravox_chunk::CHUNK_SIZE;

use self::elevations::Elevations;
pub use self::encoding::Heights;
pub(crate) use self::raw::is_raw_name;
use self::resample::HeightField;
use crate::error::Result;
use crate::raster::Raster;
use crate::warnings::Warnings;
use crate::{Blueprint, FormatError, Importer, limits};

const DEFAULT_HEIGHT: u32 = 64;
/// The longest side of a map that is too large as it is, and is given no size.
const SHRUNK_SIZE: u32 = 1024;
/// A grey map that uses less of its range than this looks flat.
const NARROW: f32 = 1.0 / 8.0;

pub(crate) fn read_image(
    file: &[u8],
    format: ImageFormat,
    importer: &Importer,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    let raster = match Raster::decode(file, format) {
        Err(error @ FormatError::Unsupported { .. }) if format == ImageFormat::Tiff => {
            return from_elevations(&Elevations::from_tiff(file).ok_or(error)?, importer, warnings);
        }
        decoded => decoded?,
    };
    let heights = encoding::choose(&raster, importer.heights, warnings)?;
    build(raster.size, |at| heights.decode(raster.pixel(at)), heights, importer, warnings)
}

/// `ending` is that of the file's name, if it has one.
pub(crate) fn read_raw(
    file: &[u8],
    ending: &str,
    importer: &Importer,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    from_elevations(&raw::read(file, ending, warnings)?, importer, warnings)
}

fn from_elevations(
    elevations: &Elevations,
    importer: &Importer,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    let is_fraction = elevations.values.iter().all(|value| (0.0..=1.0).contains(value));
    let heights = match importer.heights {
        Some(heights) if heights.needs_color() => return Err(heights.lacks_color()),
        Some(Heights::Gray) | None if is_fraction => Heights::Gray,
        Some(Heights::Gray) => {
            warnings.add("its heights have no white, so the lowest and the highest were taken");
            Heights::Stretch
        }
        _ => Heights::Stretch,
    };
    warnings.count("pixels without a height were taken for the lowest", elevations.voids);
    build(elevations.size, |at| elevations.at(at), heights, importer, warnings)
}

fn build(
    pixels: UVec2,
    sample: impl Fn(UVec2) -> f32,
    heights: Heights,
    importer: &Importer,
    warnings: &mut Warnings,
) -> Result<Blueprint> {
    let height = importer.height.unwrap_or(DEFAULT_HEIGHT);
    let size = footprint(pixels, height, importer.size, warnings)?;
    let mut field = HeightField::resampled(pixels, size, sample, &importer.progress)?;
    let (low, high) = field.range();
    if heights != Heights::Gray {
        field.stretch(low, high);
    } else if importer.heights.is_none() && low < high && high - low < NARROW {
        let share = 100.0 * (high - low);
        warnings.add(format!("it uses {share:.1}% of the range from black to white: try --heights stretch"));
    }
    ground::build(&field, height, importer)
}

/// The width and the depth in blocks.
fn footprint(pixels: UVec2, height: u32, asked: Option<u32>, warnings: &mut Warnings) -> Result<UVec2> {
    let within_limits = |longest: u32| {
        let size = pixels.as_dvec2() * f64::from(longest) / f64::from(pixels.max_element());
        let size = size.round().as_uvec2().max(UVec2::ONE);
        let cells = I64Vec3::new(size.x.into(), height.into(), size.y.into());
        limits::checked_volume(cells)?;
        limits::CHUNKS.check(((cells - 1) / i64::from(CHUNK_SIZE) + 1).element_product()).map(|()| size)
    };
    match within_limits(asked.unwrap_or(pixels.max_element())) {
        Err(_) if asked.is_none() && pixels.max_element() > SHRUNK_SIZE => {
            let size = within_limits(SHRUNK_SIZE).or_else(|_| within_limits(SHRUNK_SIZE / 2))?;
            warnings.add(format!(
                "its {} × {} pixels were scaled down to {} × {} blocks: --size chooses another size",
                pixels.x, pixels.y, size.x, size.y
            ));
            Ok(size)
        }
        size => size,
    }
}
