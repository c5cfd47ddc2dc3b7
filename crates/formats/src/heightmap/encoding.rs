//! How a pixel's colour stands for a height.

use std::fmt;
use std::str::FromStr;

use glam::{UVec2, Vec3, Vec4};

use crate::FormatError;
use crate::error::{Result, quoted};
use crate::raster::Raster;
use crate::warnings::Warnings;

/// How the pixels of a heightmap stand for heights. All but the first put the map's lowest point on the floor,
/// and its highest at the [height](crate::Importer::height).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heights {
    /// Black is the floor, and white is the full height.
    #[default]
    Gray,
    /// The map's darkest grey is the floor, and its lightest the full height. It suits a map that uses only part of
    /// the range.
    Stretch,
    /// Mapbox's Terrain-RGB: red, green and blue are the digits of a number of decimetres.
    TerrainRgb,
    /// Mapzen's Terrarium: red, green and blue are the digits of a number of 256ths of a metre.
    Terrarium,
}

const NAMES: [(&str, Heights); 5] = [
    ("grey", Heights::Gray),
    ("gray", Heights::Gray),
    ("stretch", Heights::Stretch),
    ("terrain-rgb", Heights::TerrainRgb),
    ("terrarium", Heights::Terrarium),
];

impl Heights {
    /// A share of white, or metres.
    #[inline]
    pub(super) fn decode(self, pixel: Vec4) -> f32 {
        let number = || (pixel.truncate() * 255.0).round().dot(Vec3::new(65536.0, 256.0, 1.0));
        match self {
            Self::Gray | Self::Stretch => (pixel.truncate().as_dvec3().element_sum() / 3.0) as f32,
            Self::TerrainRgb => (number() - 100_000.0) / 10.0,
            Self::Terrarium => number() / 256.0 - 32768.0,
        }
    }

    pub(super) fn needs_color(self) -> bool {
        matches!(self, Self::TerrainRgb | Self::Terrarium)
    }

    pub(super) fn lacks_color(self) -> FormatError {
        FormatError::Invalid(format!("heights in {self} need an image in colour, and this has one channel"))
    }
}

/// `grey`, `stretch`, `terrain-rgb` or `terrarium`.
impl FromStr for Heights {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text.replace('_', "-")));
        found.map(|&(_, heights)| heights).ok_or_else(|| {
            FormatError::Invalid(format!("{} is not grey, stretch, terrain-rgb or terrarium", quoted(text)))
        })
    }
}

impl fmt::Display for Heights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES.iter().find(|(_, heights)| heights == self).map_or("", |(name, _)| name))
    }
}

/// The encoding that was asked for, or grey. It warns of what the image holds that this does not read.
pub(super) fn choose(raster: &Raster, asked: Option<Heights>, warnings: &mut Warnings) -> Result<Heights> {
    let heights = asked.unwrap_or_default();
    if heights.needs_color() && !raster.has_color() {
        return Err(heights.lacks_color());
    }
    let spread = (0..64 * 64).map(|place| UVec2::new(place % 64, place / 64).as_vec2() / 63.0);
    let pixels = Vec::from_iter(spread.map(|at| raster.pixel((at * (raster.size - 1).as_vec2()).as_uvec2())));
    if pixels.iter().any(|pixel| pixel.w < 1.0) {
        warnings.add("its transparency was ignored");
    }
    let is_colored = |pixel: &Vec4| pixel.truncate().max_element() - pixel.truncate().min_element() > 0.05;
    let lies_on_earth = |encoding: &Heights| {
        let mut shown = pixels.iter().filter(|pixel| pixel.w > 0.0);
        shown.all(|&pixel| (-11_000.0..9000.0).contains(&encoding.decode(pixel)))
    };
    if heights.needs_color() || pixels.iter().any(is_colored) {
        match [Heights::TerrainRgb, Heights::Terrarium].into_iter().find(lies_on_earth) {
            Some(likely) if likely != heights => {
                warnings.add(format!("its colours look like encoded heights: try --heights {likely}"));
            }
            _ if !heights.needs_color() => warnings.add("its colours were averaged into greys"),
            _ => {}
        }
    }
    Ok(heights)
}
