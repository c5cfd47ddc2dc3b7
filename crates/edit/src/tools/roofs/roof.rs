//! A roof over a rectangle.

use glam::{I64Vec3, IVec3};
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};
use tetravox_chunk::internal::ridge_state;
use tetravox_chunk::{CellPos, PlacedProp, Prop, Region};
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Axis, Solid, Symmetry};

use super::pitch::{Pitch, RoofStyle};
use crate::tools::layer::Layer;
use crate::tools::saturate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Roof {
    eaves: Region,
    style: RoofStyle,
    pitch: Pitch,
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
        (self.eaves, (self.pitch, self.style)).write(writer);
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

        Self { eaves, style, pitch, slopes, span }
    }

    pub(crate) fn region(&self) -> Region {
        let eighths = 2 * self.pitch.height(self.span / 2) + self.span % 2 * self.pitch.ridge_rise();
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
        let floor = 4 * (at.y + if layer == Layer::Inside { self.pitch.rise() } else { 0 });
        let [low, high] = [near.cells, near.cells + 1].map(|cells| self.pitch.height(cells) - floor);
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
        let (half, eaves) = (self.span / 2, self.pitch.height(self.span / 2));
        let [x, z] = self.slopes.map(|slopes| if slopes { half as i32 } else { 0 });
        let layer = |cell: CellPos| CellPos { y: self.eaves.min().y + (eaves / 4) as i32, ..cell };
        let line = Region::new(
            layer(self.eaves.min() + IVec3::new(x, 0, z)),
            layer(self.eaves.max() + IVec3::new(-x, 0, -z)),
        );
        let state = ridge_state(eaves % 4, self.pitch.ridge_rise()).filter(|_| self.span % 2 == 1);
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
}

/// The symmetry that takes +x towards one eave, and +z towards the other.
fn facing(first: Inset, second: Inset) -> Symmetry {
    let swap = Symmetry::turn(Axis::Y).then(Symmetry::mirror(Axis::Z));
    let mirrors =
        [first, second].into_iter().filter(|inset| inset.from_low).map(|inset| Symmetry::mirror(inset.axis));
    mirrors.fold(if first.axis == Axis::X { Symmetry::IDENTITY } else { swap }, Symmetry::then)
}
