//! Pitched roofs, built exactly rather than fitted.

use std::fmt;

use glam::{I64Vec3, IVec3};
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::{CellPos, Region};
use tetravox_shape::{Axis, Extent, Shape};

use super::extents::extent;
use super::layer::Layer;
use super::selection::saturate;

/// How steep a roof is: from 1:4 through 1:1, the default, to 4:1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pitch {
    rise: u8,
    run: u8,
}

/// How a roof ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RoofStyle {
    /// It slopes to all four sides. At 1:1 each hip is one smooth facet of outer and inner corners, which cuts
    /// off the corner of the rectangle; a thin deck below the eaves closes that. Shapes have such a facet at no
    /// other pitch, so those are [stepped](Self::Stepped).
    #[default]
    Hipped,
    /// It slopes to all four sides right into the corners. Each hip is a line of small ledges.
    Stepped,
    /// It slopes to the two longer sides, between upright ends.
    Gabled,
    /// It slopes to the two shorter sides, between upright ends.
    CrossGabled,
}

impl Pitch {
    /// Every pitch, gentlest first.
    pub const ALL: &[Self] = &[
        Self { rise: 1, run: 4 },
        Self { rise: 1, run: 3 },
        Self { rise: 1, run: 2 },
        Self { rise: 1, run: 1 },
        Self { rise: 2, run: 1 },
        Self { rise: 3, run: 1 },
        Self { rise: 4, run: 1 },
    ];

    /// The pitch that goes up `rise` blocks in `run`, if it is one of [`ALL`](Self::ALL).
    pub fn new(rise: u8, run: u8) -> Option<Self> {
        let same =
            |pitch: &Self| u16::from(pitch.rise) * u16::from(run) == u16::from(pitch.run) * u16::from(rise);
        Self::ALL.iter().copied().find(same).filter(|_| run > 0)
    }

    pub(crate) fn rise_and_run(self) -> (u8, u8) {
        (self.rise, self.run)
    }
}

impl Default for Pitch {
    fn default() -> Self {
        Self { rise: 1, run: 1 }
    }
}

/// `rise:run`.
impl fmt::Display for Pitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.rise, self.run)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roof {
    eaves: Region,
    style: RoofStyle,
    rise: i64,
    run: i64,
    /// Whether it slopes along x, and along z.
    slopes: [bool; 2],
    has_facets: bool,
    /// The width that it spans, in cells.
    span: i64,
}

/// A column's distance from the nearer eave along an axis, in cells, and whether that is the low one.
#[derive(Clone, Copy)]
struct Inset {
    axis: Axis,
    cells: i64,
    from_low: bool,
}

impl Wire for Roof {
    fn write(&self, writer: &mut Writer) {
        (self.eaves, (Pitch { rise: self.rise as u8, run: self.run as u8 }, self.style)).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Ok(Self::new(Wire::read(reader)?, Wire::read(reader)?, Wire::read(reader)?))
    }
}

impl Roof {
    pub(crate) fn new(eaves: Region, pitch: Pitch, style: RoofStyle) -> Self {
        let size = eaves.size();
        let (slopes, span) = match style {
            RoofStyle::Hipped | RoofStyle::Stepped => ([true; 2], size.x.min(size.z)),
            RoofStyle::Gabled => ([size.x < size.z, size.x >= size.z], size.x.min(size.z)),
            RoofStyle::CrossGabled => ([size.x >= size.z, size.x < size.z], size.x.max(size.z)),
        };
        let has_facets = style == RoofStyle::Hipped && pitch == Pitch::default();
        Self { eaves, style, rise: pitch.rise.into(), run: pitch.run.into(), slopes, has_facets, span }
    }

    pub(crate) fn region(&self) -> Region {
        let top = if self.span % 2 == 1 { self.cap() } else { self.height(self.span / 2) };
        let low = self.eaves.min();
        let high = low.to_ivec3().as_i64vec3() + self.eaves.size().with_y((top + 3) / 4) - I64Vec3::ONE;
        Region::new(low + IVec3::NEG_Y * i32::from(self.has_facets), saturate(high))
    }

    pub(crate) fn shape(&self, cell: CellPos, layer: Layer) -> Shape {
        let (at, size) = ((cell - self.eaves.min()).as_i64vec3(), self.eaves.size());
        let insets = [(Axis::X, self.slopes[0]), (Axis::Z, self.slopes[1])].map(|(axis, slopes)| {
            let (before, after) = (at[axis.index()], size[axis.index()] - 1 - at[axis.index()]);
            Inset {
                axis,
                cells: if slopes { before.min(after) } else { self.span },
                from_low: before < after,
            }
        });
        let is_end = |axis: usize| at[axis] == 0 || at[axis] == size[axis] - 1;
        let is_gable = is_end(0) && !self.slopes[0] || is_end(2) && !self.slopes[1];
        match layer {
            Layer::Outside if at.y < 0 => self.deck(insets),
            Layer::Outside => self.surface(insets, at.y),
            Layer::Inside if is_gable || at.y < 0 => Shape::AIR,
            // A facet takes two cells of each column.
            Layer::Inside => self.surface(insets, at.y + self.rise + i64::from(self.has_facets)),
        }
    }

    /// The height in quarters at a distance from the eave.
    fn height(&self, cells: i64) -> i64 {
        (8 * cells * self.rise + self.run) / (2 * self.run)
    }

    /// No shape has a ridge down the middle of a cell, so an odd span ends in a flat cap this high.
    fn cap(&self) -> i64 {
        self.height(self.span / 2) + self.rise
    }

    fn deck(&self, insets: [Inset; 2]) -> Shape {
        let [a, b] = insets.map(|inset| inset.cells);
        let is_open = a + b < self.span / 2 || a.min(b) == 0;
        if is_open { Shape::CUBE.with_extent(Axis::Y, extent(1, 0, true)) } else { Shape::AIR }
    }

    fn surface(&self, insets: [Inset; 2], y: i64) -> Shape {
        let (half, nearest) = (self.span / 2, insets[0].cells.min(insets[1].cells));
        let quarters = |height: i64| (height - 4 * y).clamp(0, 4) as u8;
        if nearest >= half {
            return Shape::CUBE.with_extent(Axis::Y, extent(quarters(self.cap()), 0, false));
        }
        if self.has_facets && insets.iter().all(|inset| inset.cells < half) {
            let corner = tapered(insets.into_iter(), 0, 4, extent(0, 4, false));
            return match insets[0].cells + insets[1].cells + 1 - half - y {
                ..0 => Shape::AIR,
                0 => corner,
                1 => Shape::new(corner.extents().map(Extent::flipped)).inverted(),
                _ => Shape::CUBE,
            };
        }
        let (low, high) = (quarters(self.height(nearest)), quarters(self.height(nearest + 1)));
        let sloping = insets.into_iter().filter(|inset| inset.cells == nearest);
        // How far into the column the surface has come at the bottom of a layer.
        let depth =
            |y: i64| ((8 * (y - nearest * self.rise) + self.rise) / (2 * self.rise)).clamp(0, 4) as u8;
        match (low, high) {
            (4, _) => Shape::CUBE,
            (_, 0) => Shape::AIR,
            // A corner that tapers both ways has half a base, which would leave a pit.
            _ if low > 0 && insets[0].cells == insets[1].cells => {
                Shape::CUBE.with_extent(Axis::Y, extent(low, 0, false))
            }
            _ if self.rise == 1 => tapered(sloping, 0, 4, extent(low, high - low, false)),
            _ => tapered(sloping, 4 - depth(y + 1), depth(y + 1) - depth(y), extent(0, 4, false)),
        }
    }
}

/// The shape that falls towards each of these eaves.
fn tapered(eaves: impl Iterator<Item = Inset>, extrude: u8, scale: u8, upright: Extent) -> Shape {
    let fall =
        |shape: Shape, inset: Inset| shape.with_extent(inset.axis, extent(extrude, scale, inset.from_low));
    eaves.fold(Shape::CUBE.with_extent(Axis::Y, upright), fall)
}
