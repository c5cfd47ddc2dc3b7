use crate::{QUARTERS, ShapeError};

/// How a shape extends along one axis, in quarters of a block.
///
/// ```text
///  0        extrude      reach      4
///  |───────────|╲          |        |      a flipped extent measures from 4 towards 0
///  |   solid      ╲        |  empty |
///  |────────────────╲──────|────────|
///              ← scale →
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    extrude: u8,
    scale: u8,
    flipped: bool,
}

impl Extent {
    /// All 30 extents, in the order of their codes.
    pub const ALL: [Self; 30] = {
        let mut all = [Self::FULL; 30];
        let mut choice = 0;
        while choice < 5 * 5 * 2 {
            let extent = Self { extrude: choice / 10, scale: choice / 2 % 5, flipped: choice % 2 == 1 };
            if extent.reach() <= 4 {
                all[extent.code() as usize] = extent;
            }
            choice += 1;
        }
        all
    };

    /// Solid from one side of the cell to the other.
    pub const FULL: Self = Self { extrude: 4, scale: 0, flipped: false };

    /// An extent that is solid for `extrude` quarters and then tapers over `scale` more.
    ///
    /// # Errors
    /// When the two together exceed 4.
    pub const fn new(extrude: u8, scale: u8, flipped: bool) -> Result<Self, ShapeError> {
        if extrude.saturating_add(scale) > 4 {
            return Err(ShapeError::TooLong { extrude, scale });
        }
        Ok(Self { extrude, scale, flipped })
    }

    /// For lengths that are known to fit.
    pub(crate) const fn of(extrude: u8, scale: u8, flipped: bool) -> Self {
        debug_assert!(extrude + scale <= 4);
        Self { extrude, scale, flipped }
    }

    /// The 5 bits that stand for this extent in a shape ID.
    pub const fn code(self) -> u8 {
        let reach = self.reach();
        2 * (reach * (reach + 1) / 2 + self.scale) + self.flipped as u8
    }

    /// The length of the part that does not taper.
    pub const fn extrude(self) -> u8 {
        self.extrude
    }

    /// The length of the part that tapers.
    pub const fn scale(self) -> u8 {
        self.scale
    }

    /// Extrude and scale together.
    pub const fn reach(self) -> u8 {
        self.extrude + self.scale
    }

    /// Whether the shape starts from the high side of the cell.
    pub const fn is_flipped(self) -> bool {
        self.flipped
    }

    /// The same extent from the other side of the cell.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { flipped: !self.flipped, ..self }
    }

    /// The extent without its tapering part.
    pub(crate) const fn extrusion(self) -> Self {
        Self { scale: 0, ..self }
    }

    /// The cell coordinate that lies `distance` quarters from the side this extent starts at.
    pub(crate) const fn coordinate(self, distance: u8) -> i32 {
        if self.flipped { QUARTERS - distance as i32 } else { distance as i32 }
    }

    /// +1 or −1: the direction in which the extent grows.
    pub(crate) const fn sign(self) -> i32 {
        if self.flipped { -1 } else { 1 }
    }

    /// The normal form of three extents, which is the same for all that describe one solid, or `None` if the
    /// solid has no volume.
    pub(crate) fn normalized(extents: [Self; 3]) -> Option<[Self; 3]> {
        if extents.iter().any(|extent| extent.reach() == 0) {
            return None;
        }
        // A slope takes two axes with a scale. On one axis alone, a scale acts as more extrusion.
        let tapers = extents.iter().filter(|extent| extent.scale > 0).count() > 1;
        Some(extents.map(|extent| {
            let extent = if tapers { extent } else { Self { extrude: extent.reach(), scale: 0, ..extent } };
            if extent.extrude == 4 { Self::FULL } else { extent }
        }))
    }
}
