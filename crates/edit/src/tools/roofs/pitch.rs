//! The steepness and the style of a roof.

use std::fmt;

/// How steep a roof is: from 1:4 through 1:1, the default, to 4:1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pitch {
    rise: u8,
    run: u8,
}

/// How a roof ends. Over an odd span, `ridge` props close it.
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

    /// Also how many cells thick a hollow roof is.
    pub(super) fn rise(self) -> i64 {
        self.rise.into()
    }

    /// The height in quarters at a distance from the eaves.
    pub(super) fn height(self, cells: i64) -> i64 {
        (8 * cells * self.rise() + i64::from(self.run)) / (2 * i64::from(self.run))
    }

    /// How far a roof rises over half a cell, in eighths.
    pub(super) fn ridge_rise(self) -> i64 {
        4 * self.rise() / i64::from(self.run)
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
