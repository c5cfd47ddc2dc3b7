use glam::IVec3;

use crate::{Axis, Shape};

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
        let orders = Axis::ALL.into_iter().flat_map(|first| {
            let [u, v] = first.others();
            [[first, u, v], [first, v, u]]
        });
        orders.flat_map(|order| {
            (0..8).map(move |flips| Self { sources: [0, 1, 2].map(|i| (order[i], (flips >> i) & 1 == 1)) })
        })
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
}

impl Shape {
    /// The shape turned or mirrored about the centre of its cell. The result may not be canonical.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        let extents = symmetry
            .sources
            .map(|(axis, reversed)| if reversed { self.extent(axis).flipped() } else { self.extent(axis) });
        Self::new(extents).inverted_if(self.is_inverted())
    }
}
