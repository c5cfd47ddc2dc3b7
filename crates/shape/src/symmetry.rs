use glam::{DVec3, IVec3};

use crate::{Axis, Face};

/// One of the 48 ways to turn and mirror a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// For each axis of the result, the axis that it comes from and whether that is reversed.
    sources: [(Axis, bool); 3],
}

impl Symmetry {
    /// Leaves everything as it is.
    pub const IDENTITY: Self = Self { sources: [(Axis::X, false), (Axis::Y, false), (Axis::Z, false)] };

    /// All 48, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..48).filter_map(Self::from_index)
    }

    /// A quarter turn about an axis, anticlockwise when the axis points at the viewer.
    pub fn turn(axis: Axis) -> Self {
        let [u, v] = axis.others();
        let mut sources = Self::IDENTITY.sources;
        sources[u.index()] = (v, true);
        sources[v.index()] = (u, false);
        Self { sources }
    }

    /// The mirror that reverses an axis.
    pub fn mirror(axis: Axis) -> Self {
        let mut sources = Self::IDENTITY.sources;
        sources[axis.index()] = (axis, true);
        Self { sources }
    }

    /// This symmetry followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let through = |(axis, reversed): (Axis, bool)| {
            let (source, first_reversed) = self.sources[axis.index()];
            (source, reversed != first_reversed)
        };
        Self { sources: next.sources.map(through) }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let mut sources = self.sources;
        for (axis, (source, reversed)) in Axis::ALL.into_iter().zip(self.sources) {
            sources[source.index()] = (axis, reversed);
        }
        Self { sources }
    }

    /// Transforms a vector.
    pub fn apply(self, vector: IVec3) -> IVec3 {
        IVec3::from_array(
            self.sources.map(|(axis, reversed)| vector[axis.index()] * if reversed { -1 } else { 1 }),
        )
    }

    /// The face that a face becomes.
    pub fn face(self, face: Face) -> Face {
        let turned = self.apply(face.normal());
        Axis::ALL[turned.abs().max_position()].faces()[usize::from(turned.element_sum() > 0)]
    }

    /// Whether it turns a left hand into a right one.
    pub fn is_reflection(self) -> bool {
        self.apply(IVec3::X).cross(self.apply(IVec3::Y)) != self.apply(IVec3::Z)
    }

    /// Moves an ID's three codes to their new axes, and toggles the flip bits of those that are reversed.
    pub(crate) fn permute_codes(self, id: u16) -> u16 {
        let code = |(axis, reversed): (Axis, bool)| (id >> (5 * axis.index())) & 31 ^ u16::from(reversed);
        let [x, y, z] = self.sources.map(code);
        x | y << 5 | z << 10 | id & 1 << 15
    }
}

/// Engine-internal methods of [`Symmetry`].
#[easy_ext::ext(SymmetryExt)]
#[doc(hidden)]
pub impl Symmetry
where
    Self: Sized,
{
    /// Its place in [`all`](Symmetry::all). Files hold it, so the order never changes.
    #[inline]
    fn index(self) -> u8 {
        let [(first, x), (second, y), (_, z)] = self.sources;
        let order = 2 * first as u8 + u8::from(second != first.others()[0]);
        8 * order + u8::from(x) + 2 * u8::from(y) + 4 * u8::from(z)
    }

    /// The symmetry with an [index](Self::index).
    #[inline]
    fn from_index(index: u8) -> Option<Self> {
        let first = *Axis::ALL.get(usize::from(index / 16))?;
        let [u, v] = first.others();
        let order = if index & 8 == 0 { [first, u, v] } else { [first, v, u] };
        Some(Self { sources: [0, 1, 2].map(|place| (order[place], (index >> place) & 1 == 1)) })
    }

    /// A number of [quarter turns](Symmetry::turn) about an axis.
    #[inline]
    fn quarter_turns(axis: Axis, count: usize) -> Symmetry {
        (0..count).fold(Symmetry::IDENTITY, |turn, _| turn.then(Symmetry::turn(axis)))
    }

    /// Transforms a vector of floats.
    #[inline]
    fn apply_f64(self, vector: DVec3) -> DVec3 {
        let along = |(axis, reversed): (Axis, bool)| vector[axis.index()] * if reversed { -1.0 } else { 1.0 };
        DVec3::from_array(self.sources.map(along))
    }
}
