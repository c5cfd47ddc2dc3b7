//! Choosing the weather. Showing it is left to the game.

use serde_json::{Value, json};

use crate::call::{Call, Command};
use crate::error::Result;
use crate::{Outcome, WeatherChoice, player};

pub(super) const COMMANDS: &[Command] = &[Command {
    name: "weather",
    parameters: "[clear|rain|snow|automatic]",
    help: "Tells the weather that has been chosen for this world, or chooses one.",
    run: weather,
}];

fn weather(call: &mut Call<'_>) -> Result {
    let Some(word) = call.words.next() else {
        let fields = player::fields(call.world)?;
        let chosen =
            fields.get("weather").and_then(Value::as_str).and_then(|name| name.parse::<WeatherChoice>().ok());
        return call.answer(json!({ "weather": chosen.unwrap_or_default().name() }));
    };
    let choice = word
        .parse::<WeatherChoice>()
        .map_err(|_| call.words.misuse("the weather is clear, rain, snow or automatic"))?;
    call.words.end()?;
    player::set_field(call.world, "weather", json!(choice.name()))?;
    call.outcome = Outcome::Weather(choice);
    Ok(())
}
