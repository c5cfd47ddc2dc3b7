use std::fmt;

/// The light in a cell: sky, red, green and blue levels, each from 0 to 15.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Light(u16);

/// The index of a channel: 0 is the sky, then come red, green and blue.
pub(crate) type Channel = usize;

pub(crate) const SKY: Channel = 0;

impl Light {
    /// The highest level.
    pub const MAX: u8 = 15;
    /// How many cells away a change of one block can alter the light, unless it opens or closes a way
    /// down for the sky.
    pub const REACH: u16 = Self::MAX as u16 - 1;
    /// No light at all.
    pub const DARK: Self = Self(0);
    /// Open sky and no lamp.
    pub const OPEN_SKY: Self = Self(Self::MAX as u16);
    /// No sky, and the white lamp light in which a surface shows about its own colour.
    pub const GLOW: Self = Self(0xccc0);

    /// The sky's level.
    pub const fn sky(self) -> u8 {
        self.level(SKY)
    }

    /// The red, green and blue levels from lamps.
    pub const fn rgb(self) -> [u8; 3] {
        [self.level(1), self.level(2), self.level(3)]
    }

    const fn level(self, channel: Channel) -> u8 {
        (self.0 >> (4 * channel)) as u8 & Self::MAX
    }

    /// Lights a channel that is still dark.
    pub(crate) fn add(&mut self, channel: Channel, level: u8) {
        self.0 |= u16::from(level) << (4 * channel);
    }
}

impl fmt::Debug for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Light(sky {}, rgb {:?})", self.sky(), self.rgb())
    }
}
