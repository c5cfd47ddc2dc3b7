use std::str::FromStr;

use crate::ConsoleError;
use crate::words::unknown;

/// The weather that a player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WeatherChoice {
    /// Whatever the game would have.
    #[default]
    Automatic,
    /// Always clear.
    Clear,
    /// Always rain.
    Rain,
    /// Always snow.
    Snow,
}

impl WeatherChoice {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Automatic, Self::Clear, Self::Rain, Self::Snow];

    /// The name in lower case, as the command takes it and the saved player holds it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Clear => "clear",
            Self::Rain => "rain",
            Self::Snow => "snow",
        }
    }
}

/// A [name](WeatherChoice::name), in any letter case.
impl FromStr for WeatherChoice {
    type Err = ConsoleError;

    fn from_str(name: &str) -> Result<Self, ConsoleError> {
        let found = Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| unknown("weather", name, Self::ALL.iter().map(|choice| choice.name())))
    }
}
