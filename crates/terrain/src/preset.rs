use std::fmt;
use std::str::FromStr;

use tetravox_world::{Generator, Identity};

use crate::{Flat, Gallery, Hills, Void, Wilds};

/// The built-in generators by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// See [`Hills`].
    #[default]
    Hills,
    /// See [`Flat`].
    Flat,
    /// See [`Void`].
    Void,
    /// See [`Gallery`].
    Gallery,
    /// See [`Wilds`].
    Wilds,
}

/// A name that is not one of a [`Preset`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no preset named {0:?}; choose one of {all}", all = names().join(", "))]
pub struct UnknownPreset(String);

fn names() -> Vec<&'static str> {
    Preset::ALL.iter().map(|preset| preset.name()).collect()
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Hills, Self::Flat, Self::Void, Self::Gallery, Self::Wilds];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hills => "hills",
            Self::Flat => "flat",
            Self::Void => "void",
            Self::Gallery => "gallery",
            Self::Wilds => "wilds",
        }
    }

    /// Makes the generator. Only the hills and the wilds depend on the seed.
    pub fn generator(self, seed: u64) -> Box<dyn Generator> {
        match self {
            Self::Hills => Box::new(Hills::new(seed)),
            Self::Flat => Box::new(Flat::new()),
            Self::Void => Box::new(Void::new()),
            Self::Gallery => Box::new(Gallery::new()),
            Self::Wilds => Box::new(Wilds::new(seed)),
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in any letter case.
impl FromStr for Preset {
    type Err = UnknownPreset;

    fn from_str(name: &str) -> Result<Self, UnknownPreset> {
        let found = Self::ALL.iter().find(|preset| preset.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| UnknownPreset(name.to_owned()))
    }
}

/// Makes the built-in generator that a save recorded, or `None` for an unknown name, version or settings.
pub fn from_identity(identity: &Identity) -> Option<Box<dyn Generator>> {
    let generator: Box<dyn Generator> = match identity.name.parse().ok()? {
        Preset::Hills => Box::new(Hills::from_identity(identity)?),
        Preset::Wilds => Box::new(Wilds::new(identity.settings.strip_prefix("seed=")?.parse().ok()?)),
        preset => preset.generator(0),
    };
    (generator.identity() == *identity).then_some(generator)
}
