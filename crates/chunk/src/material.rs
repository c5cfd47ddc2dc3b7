use std::fmt;

use crate::{MaterialDef, Opacity};

/// A handle to one entry of a [`Materials`](crate::Materials) list.
///
/// It carries the flags that meshing, light and collisions test for every cell, so that they need no look-up.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(u32);

const INDEX_BITS: u32 = 14;
const OPAQUE: u32 = 1 << INDEX_BITS;
const CUTOUT: u32 = OPAQUE << 1;
const LIQUID: u32 = OPAQUE << 2;
const GLOWS: u32 = OPAQUE << 3;
const PASSABLE: u32 = OPAQUE << 4;
const GRAIN: u32 = OPAQUE << 5;
/// The remaining bits are a generation counter: it goes up when the entry is recycled, which exposes stale handles.
const GENERATION_SHIFT: u32 = INDEX_BITS + 6;

impl Material {
    /// Nothing at all. Every list starts with it.
    pub const AIR: Self = Self(0);
    /// The most materials that one list can hold.
    pub const LIMIT: usize = 1 << INDEX_BITS;

    pub(crate) fn new(index: usize, generation: usize, definition: &MaterialDef) -> Self {
        let flags = [
            (OPAQUE, definition.opacity == Opacity::Opaque),
            (CUTOUT, definition.opacity == Opacity::Cutout),
            (LIQUID, definition.liquid),
            (GLOWS, definition.light != [0; 3]),
            (PASSABLE, definition.liquid || !definition.solid),
            (GRAIN, definition.grain),
        ];
        let place = index as u32 | (generation as u32) << GENERATION_SHIFT;
        Self(flags.into_iter().filter(|&(_, set)| set).fold(place, |bits, (flag, _)| bits | flag))
    }

    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The material's index in its list. It differs from run to run, so saves hold names.
    pub const fn index(self) -> usize {
        self.0 as usize % Self::LIMIT
    }

    /// Whether this is [`Material::AIR`].
    pub const fn is_air(self) -> bool {
        self.0 == 0
    }

    /// Whether it hides what is behind it and stops light.
    pub const fn is_opaque(self) -> bool {
        self.0 & OPAQUE != 0
    }

    /// Whether it has holes, as leaves do.
    pub const fn is_cutout(self) -> bool {
        self.0 & CUTOUT != 0
    }

    /// Whether it tints what is behind it, as glass and water do.
    pub const fn is_translucent(self) -> bool {
        !self.is_air() && self.0 & (OPAQUE | CUTOUT) == 0
    }

    /// Whether bodies swim in it.
    pub const fn is_liquid(self) -> bool {
        self.0 & LIQUID != 0
    }

    /// Whether bodies and rays stop at it: everything but air, liquids and what is [not solid](MaterialDef::solid).
    pub const fn is_solid(self) -> bool {
        !self.is_air() && self.0 & PASSABLE == 0
    }

    /// Whether its textures [turn with its block](MaterialDef::grain).
    pub const fn has_grain(self) -> bool {
        self.0 & GRAIN != 0
    }

    /// Whether it gives light.
    pub const fn glows(self) -> bool {
        self.0 & GLOWS != 0
    }
}

/// Engine-internal methods of [`Material`].
#[easy_ext::ext(MaterialExt)]
#[doc(hidden)]
pub impl Material {
    /// The most times that one entry can be recycled.
    const LAST_GENERATION: usize = (u32::MAX >> GENERATION_SHIFT) as usize;

    /// In a prop, it stands for the material of the cell. It shares air's index, and is in no list.
    const STAND_IN: Material = Material(OPAQUE);
    /// The same for a cell whose material is not opaque.
    const CLEAR_STAND_IN: Material = Material(CUTOUT);

    /// Whether it is one of the two stand-ins.
    #[inline]
    fn stands_in(self) -> bool {
        self.index() == 0 && !self.is_air()
    }

    /// How many other materials had its entry before it.
    fn generation(self) -> usize {
        (self.0 >> GENERATION_SHIFT) as usize
    }

    /// The same material flagged as opaque, for distant seas and forests. It is for meshing: no world accepts it
    /// unless it was opaque already. Air stays air.
    fn to_opaque(self) -> Self {
        if self.is_air() { self } else { Self(self.0 & !CUTOUT | OPAQUE) }
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation() {
            0 => write!(f, "Material({})", self.index()),
            generation => write!(f, "Material({}, generation {generation})", self.index()),
        }
    }
}
