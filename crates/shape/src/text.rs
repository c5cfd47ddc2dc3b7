//! Names and the readable form.

use std::fmt;
use std::str::FromStr;

use crate::{Extent, Shape, ShapeError};

const NAMED: [(&str, Shape); 11] = [
    ("air", Shape::AIR),
    ("cube", Shape::CUBE),
    ("slab", Shape::SLAB),
    ("slope", Shape::SLOPE),
    ("ramp", Shape::RAMP),
    ("outer_corner", Shape::OUTER_CORNER),
    ("inner_corner", Shape::INNER_CORNER),
    ("stairs", Shape::STAIRS),
    ("chamfer", Shape::CHAMFER),
    ("post", Shape::POST),
    ("panel", Shape::PANEL),
];

impl Shape {
    /// The shapes that have a name, with it.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        NAMED.into_iter()
    }

    /// The name of this solid in this orientation, if it has one.
    pub fn name(self) -> Option<&'static str> {
        Self::named().find(|&(_, shape)| shape == self.canonical()).map(|(name, _)| name)
    }
}

/// `extrude+scale`, then `f` if flipped.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}{}", self.extrude(), self.scale(), if self.is_flipped() { "f" } else { "" })
    }
}

/// The readable form, such as `x2+0f/y2+0f/z4+0/inv`. It is one word to a shell, and parses back.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.extents();
        f.pad(&format!("x{x}/y{y}/z{z}{}", if self.is_inverted() { "/inv" } else { "" }))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

/// Reads a name, a decimal or `0x` ID, or the readable form, in any letter case.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let word = text.trim().to_lowercase();
        let letters = |name: &str| name.replace(['_', '-', ' '], "");
        let id = word.strip_prefix("0x").map_or_else(|| word.parse(), |hex| u16::from_str_radix(hex, 16));
        id.ok()
            .map(Self::from_id)
            .or_else(|| parse_axes(&word))
            .or_else(|| {
                let wanted = letters(&word);
                Self::named().find(|(name, _)| letters(name) == wanted).map(|(_, shape)| Ok(shape))
            })
            .unwrap_or_else(|| Err(ShapeError::Unreadable(text.to_owned())))
    }
}

fn parse_axes(word: &str) -> Option<Result<Shape, ShapeError>> {
    let (axes, inverted) = strip_flag(word, "/inv");
    let [x, y, z] = *axes.split('/').collect::<Vec<_>>() else { return None };
    let (x, y, z) = (parse_extent(x, 'x')?, parse_extent(y, 'y')?, parse_extent(z, 'z')?);
    Some(x.and_then(|x| Ok(Shape::new([x, y?, z?]).inverted_if(inverted))))
}

fn parse_extent(text: &str, axis: char) -> Option<Result<Extent, ShapeError>> {
    let (lengths, flipped) = strip_flag(text.strip_prefix(axis)?, "f");
    let (extrude, scale) = lengths.split_once('+').unwrap_or((lengths, "0"));
    Some(Extent::new(extrude.parse().ok()?, scale.parse().ok()?, flipped))
}

fn strip_flag<'a>(text: &'a str, mark: &str) -> (&'a str, bool) {
    text.strip_suffix(mark).map_or((text, false), |rest| (rest, true))
}
