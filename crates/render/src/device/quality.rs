use std::fmt;
use std::str::FromStr;

/// How much a picture may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// No shadow maps, anti-aliasing, bloom or reflections: for software adapters.
    Low,
    /// Shadow maps of 1,024 texels, 4× anti-aliasing and 4× anisotropy.
    Medium,
    /// Shadow maps of 2,048 texels, 4× anti-aliasing and 16× anisotropy.
    High,
}

/// A name that is not one of a [`Quality`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no quality named {0:?}; choose low, medium or high")]
pub struct UnknownQuality(String);

impl Quality {
    /// Every quality, lowest first.
    pub const ALL: &[Self] = &[Self::Low, Self::Medium, Self::High];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }

    pub(crate) fn shadow_side(self) -> Option<u32> {
        match self {
            Self::Low => None,
            Self::Medium => Some(1024),
            Self::High => Some(2048),
        }
    }

    pub(crate) fn samples(self) -> u32 {
        if self == Self::Low { 1 } else { 4 }
    }

    /// How many steps a ray takes, for reflections and sun shafts.
    pub(crate) fn ray_steps(self) -> u32 {
        if self == Self::High { 20 } else { 10 }
    }

    /// How many drops or flakes are around the eye when it rains or snows hardest.
    pub(crate) fn drops(self) -> u32 {
        if self == Self::Low { 6000 } else { 16_000 }
    }

    /// Where plants have shrunk to nothing, in blocks. At low quality, that is where a block spans 8 pixels.
    pub(crate) fn plant_distance(self, pixel_angle: f32) -> f32 {
        if self == Self::Low { (8.0 * pixel_angle).recip().clamp(40.0, 96.0) } else { 96.0 }
    }

    pub(crate) fn anisotropy(self) -> u16 {
        match self {
            Self::Low => 1,
            Self::Medium => 4,
            Self::High => 16,
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case.
impl FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(name: &str) -> Result<Self, UnknownQuality> {
        let found = Self::ALL.iter().find(|quality| quality.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| UnknownQuality(name.to_owned()))
    }
}
