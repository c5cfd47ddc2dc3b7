use crate::table::{Coverage, TABLE};
use crate::{Plane, Shape};

/// The part of a cell's face that a shape presses against: one of 738 outlines.
///
/// Both faces of an axis share one unmirrored frame, [`Axis::others`](crate::Axis::others), so the
/// sections of two neighbours compare directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Section(u16);

impl Section {
    /// No contact.
    pub const EMPTY: Self = Self(0);
    /// The whole face.
    pub const FULL: Self = Self(1);
    pub(crate) fn numbered(number: usize) -> Self {
        debug_assert!(number < Self::COUNT);
        Self(number as u16)
    }

    /// Every section, in the order of its [index](Self::index).
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.prisms.len()).map(Self::numbered)
    }

    /// The rest of the face.
    #[must_use]
    pub const fn complement(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Whether all of `other` lies within this section.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        Coverage::get().covers(self, other)
    }

    /// Whether the two sections together leave no part of the face open.
    #[inline]
    pub fn seals_with(self, other: Self) -> bool {
        self.covers(other.complement())
    }

    /// The area in 32nds of a face.
    pub fn area(self) -> u32 {
        self.prism().volume() / 12
    }

    /// The shape that shows this section along z and is full on that axis.
    pub fn prism(self) -> Shape {
        TABLE.prisms[self.index()]
    }
}

/// Engine-internal methods of [`Section`].
#[easy_ext::ext(SectionExt)]
#[doc(hidden)]
pub impl Section
where
    Self: Sized,
{
    /// How many sections there are.
    const COUNT: usize = 738;

    /// A number below [`Section::COUNT`], for look-up tables. It may change between releases, so do not save it.
    fn index(self) -> usize {
        self.0 as usize
    }

    /// The section with this [index](Self::index).
    fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u16)) } else { None }
    }

    /// The lines that bound the uninverted [prism](Section::prism) within the face, at most three, in the
    /// x and y of each plane. `None` for the empty section.
    fn lines(self) -> Option<impl Iterator<Item = Plane>> {
        self.prism().planes().map(IntoIterator::into_iter)
    }
}
