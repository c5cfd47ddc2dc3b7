//! Pitched roofs, built exactly rather than fitted.

use std::fmt;

use glam::{I64Vec3, IVec3};
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::internal::ridge_state;
use tetravox_chunk::{CellPos, PlacedProp, Prop, Region};
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Axis, Solid, Symmetry};

use super::layer::Layer;
use super::selection::saturate;

/// How steep a roof is: from 1:4 through 1:1, the default, to 4:1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pitch {
    rise: u8,
    run: u8,
}

/// How a roof ends. Over an odd span, [ridge pieces](Prop::RIDGE) close it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RoofStyle {
    /// It slopes to all four sides, in true planes that meet in hips.
    #[default]
    Hipped,
    /// The same as [`Hipped`](Self::Hipped).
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

        Self { eaves, style, rise: pitch.rise.into(), run: pitch.run.into(), slopes, span }
    }

    pub(crate) fn region(&self) -> Region {
        let eighths = 2 * self.height(self.span / 2) + self.span % 2 * self.ridge_rise();
        let low = self.eaves.min();
        Region::new(
            low,
            saturate(
                low.to_ivec3().as_i64vec3() + self.eaves.size().with_y((eighths + 7) / 8) - I64Vec3::ONE,
            ),
        )
    }

    /// The solid in a cell. It is air in those of the [ridge](Self::ridge).
    pub(crate) fn solid(&self, cell: CellPos, layer: Layer) -> Solid {
        let (at, size) = ((cell - self.eaves.min()).as_i64vec3(), self.eaves.size());
        let is_end = |axis: usize| at[axis] == 0 || at[axis] == size[axis] - 1;
        let is_gable = is_end(0) && !self.slopes[0] || is_end(2) && !self.slopes[1];
        let [near, far] = self.insets(cell);
        let floor = 4 * (at.y + if layer == Layer::Inside { self.rise } else { 0 });
        let [low, high] = [near.cells, near.cells + 1].map(|cells| self.height(cells) - floor);
        match layer {
            Layer::Inside if is_gable => Solid::AIR,
            _ if near.cells < self.span / 2 => {
                Solid::pitched(low, high, near.cells == far.cells).transformed(facing(near, far))
            }
            Layer::Inside => Solid::pitched(low, low, false),
            Layer::Outside => {
                if low >= 4 {
                    Solid::CUBE
                } else {
                    Solid::AIR
                }
            }
        }
    }

    /// The lowest cell of each piece that closes an odd span.
    pub(crate) fn ridge(&self) -> impl Iterator<Item = (CellPos, PlacedProp)> {
        let (half, eaves) = (self.span / 2, self.height(self.span / 2));
        let [x, z] = self.slopes.map(|slopes| if slopes { half as i32 } else { 0 });
        let layer = |cell: CellPos| CellPos { y: self.eaves.min().y + (eaves / 4) as i32, ..cell };
        let line = Region::new(
            layer(self.eaves.min() + IVec3::new(x, 0, z)),
            layer(self.eaves.max() + IVec3::new(-x, 0, -z)),
        );
        let state = ridge_state(eaves % 4, self.ridge_rise()).filter(|_| self.span % 2 == 1);
        let along = if line.size().x > 1 || !self.slopes[0] { Axis::X } else { Axis::Z };
        let piece = move |cell: CellPos, state: usize| {
            let mut insets = self.insets(cell);
            insets.sort_by_key(|inset| inset.axis == along);
            let prop = match insets[1].cells == half {
                true if line.volume() == 1 => Prop::PEAK,
                true => Prop::RIDGE_END,
                false => Prop::RIDGE,
            };
            (cell, PlacedProp::new(prop).in_state(state).transformed(facing(insets[0], insets[1])))
        };
        state.into_iter().flat_map(move |state| line.cells().map(move |cell| piece(cell, state)))
    }

    /// A column's distances from the eaves, the lesser first.
    fn insets(&self, cell: CellPos) -> [Inset; 2] {
        let (at, size) = ((cell - self.eaves.min()).as_i64vec3(), self.eaves.size());
        let mut insets = [(Axis::X, self.slopes[0]), (Axis::Z, self.slopes[1])].map(|(axis, slopes)| {
            let (before, after) = (at[axis.index()], size[axis.index()] - 1 - at[axis.index()]);
            Inset {
                axis,
                cells: if slopes { before.min(after) } else { self.span },
                from_low: before < after,
            }
        });
        insets.sort_by_key(|inset| inset.cells);
        insets
    }

    /// The height in quarters at a distance from the eave.
    fn height(&self, cells: i64) -> i64 {
        (8 * cells * self.rise + self.run) / (2 * self.run)
    }

    /// How far the roof rises over half a cell, in eighths.
    fn ridge_rise(&self) -> i64 {
        4 * self.rise / self.run
    }
}

/// The symmetry that takes +x towards one eave, and +z towards the other.
fn facing(first: Inset, second: Inset) -> Symmetry {
    let swap = Symmetry::turn(Axis::Y).then(Symmetry::mirror(Axis::Z));
    let mirrors =
        [first, second].into_iter().filter(|inset| inset.from_low).map(|inset| Symmetry::mirror(inset.axis));
    mirrors.fold(if first.axis == Axis::X { Symmetry::IDENTITY } else { swap }, Symmetry::then)
}
