//! Names and the readable form.

use std::fmt;
use std::str::FromStr;

use crate::solid::Spelling;
use crate::steep_hip::SteepHip;
use crate::{Crease, Extent, Face, Fold, Shape, ShapeError, Solid};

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
        parse_id(&word)
            .map(Self::from_id)
            .or_else(|| parse_axes(&word))
            .or_else(|| {
                let wanted = letters(&word);
                Self::named().find(|(name, _)| letters(name) == wanted).map(|(_, shape)| Ok(shape))
            })
            .unwrap_or_else(|| Err(ShapeError::Unreadable(text.to_owned())))
    }
}

fn parse_id(word: &str) -> Option<u16> {
    word.strip_prefix("0x").map_or_else(|| word.parse(), |hex| u16::from_str_radix(hex, 16)).ok()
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

/// In the order of [`Face::ALL`].
const DIRECTIONS: [&str; 6] = ["-x", "+x", "-y", "+y", "-z", "+z"];
const CORNER_NAMES: [&str; 4] = ["a", "b", "c", "d"];

impl Solid {
    /// The solids that have a name, with it: the [named shapes](Shape::named), `hip` and `valley`.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let shapes = Shape::named().map(|(name, shape)| (name, shape.into()));
        shapes.chain([("hip", Self::HIP), ("valley", Self::VALLEY)])
    }

    /// The name of this solid in this orientation, if it has one.
    pub fn name(self) -> Option<&'static str> {
        Self::named().find(|&(_, solid)| solid == self).map(|(name, _)| name)
    }
}

/// Such as `fold/+y/4000/ac`: the direction, the heights and the crease.
impl fmt::Display for Fold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (direction, [a, b, c, d]) = (DIRECTIONS[self.direction().index()], self.heights());
        let crease = if self.crease() == Crease::Ac { "ac" } else { "bd" };
        f.pad(&format!("fold/{direction}/{a}{b}{c}{d}/{crease}"))
    }
}

impl fmt::Debug for Fold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fold({self})")
    }
}

/// The readable form of a shape or a fold, or a steep hip's, such as `hip/+y/2+2/a`: its direction, its taper
/// and its highest corner. It parses back.
impl fmt::Display for Solid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling() {
            Spelling::Shape(shape) => shape.fmt(f),
            Spelling::Fold(fold) => fold.fmt(f),
            Spelling::SteepHip(SteepHip { direction, taper, corner, is_inverted }) => {
                let (direction, corner) = (DIRECTIONS[direction.index()], CORNER_NAMES[corner]);
                f.pad(&format!("hip/{direction}/{taper}/{corner}{}", if is_inverted { "/inv" } else { "" }))
            }
        }
    }
}

impl fmt::Debug for Solid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solid({self})")
    }
}

/// Reads a name, a decimal or `0x` ID, or a readable form, in any letter case.
impl FromStr for Solid {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        // Word processors and web pages turn hyphens into minus signs and dashes.
        let word = text.trim().to_lowercase().replace(['−', '–'], "-");
        let (form, is_inverted) = strip_flag(&word, "/inv");
        let solid = match *form.split('/').collect::<Vec<_>>() {
            ["hip"] => Some(Ok(Self::HIP)),
            ["valley"] => Some(Ok(Self::VALLEY)),
            ["fold", direction, heights, crease] => parse_fold(direction, heights, crease),
            ["hip", direction, taper, corner] => parse_hip(direction, taper, corner),
            ["fold" | "hip", ..] => None,
            _ => return parse_id(&word).map_or_else(|| text.parse::<Shape>().map(Self::from), Self::from_id),
        };
        let solid = solid.ok_or_else(|| ShapeError::UnreadableSolid(text.to_owned()))??;
        Ok(if is_inverted { solid.inverted() } else { solid })
    }
}

fn parse_direction(word: &str) -> Option<Face> {
    DIRECTIONS.iter().position(|&known| known == word).map(|place| Face::ALL[place])
}

fn parse_fold(direction: &str, heights: &str, crease: &str) -> Option<Result<Solid, ShapeError>> {
    let digits = heights.chars().map(|digit| digit.to_digit(10).map(|height| height as u8));
    let heights = digits.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let (_, crease) = [("ac", Crease::Ac), ("bd", Crease::Bd)].into_iter().find(|known| known.0 == crease)?;
    Some(Fold::new(parse_direction(direction)?, heights, crease).map(Fold::solid))
}

fn parse_hip(direction: &str, taper: &str, corner: &str) -> Option<Result<Solid, ShapeError>> {
    let (extrude, scale) = taper.split_once('+')?;
    let corner = CORNER_NAMES.iter().position(|&known| known == corner)?;
    match Extent::new(extrude.parse().ok()?, scale.parse().ok()?, false) {
        Ok(taper) => Solid::hip(parse_direction(direction)?, taper, corner).map(Ok),
        Err(error) => Some(Err(error)),
    }
}
