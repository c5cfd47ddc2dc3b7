//! Choosing the weather. Showing it is left to the game.

use serde_json::{Value, json};

use super::Command;
use crate::call::Call;
use crate::error::Result;
use crate::{Outcome, player};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "weather",
    parameters: "[clear|rain|snow|automatic]",
    help: "Tells the weather that has been chosen for this world, or chooses one.",
    run: weather,
}];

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

    /// The choice with a name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name().eq_ignore_ascii_case(name.trim()))
    }
}

fn weather(call: &mut Call<'_>) -> Result {
    let Some(word) = call.words.next() else {
        let fields = player::fields(call.world)?;
        let chosen = fields.get("weather").and_then(Value::as_str).and_then(WeatherChoice::from_name);
        return call.answer(json!({ "weather": chosen.unwrap_or_default().name() }));
    };
    let choice = WeatherChoice::from_name(word)
        .ok_or_else(|| call.words.misuse("the weather is clear, rain, snow or automatic"))?;
    call.words.end()?;
    player::set_field(call.world, "weather", json!(choice.name()))?;
    call.outcome = Outcome::Weather(choice);
    Ok(())
}
