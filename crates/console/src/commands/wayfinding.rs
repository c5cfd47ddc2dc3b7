//! Where the player is, named places, and the hour.

use serde_json::{Value, json};
use tetravox_chunk::internal::suggestion;
use tetravox_chunk::nearest_name;

use crate::call::{Call, Command};
use crate::error::Result;
use crate::player::{self, EYE};
use crate::words::excerpt;
use crate::{ConsoleError, Outcome, Places};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "tp",
        parameters: "X Y Z",
        help: "Moves the player's eye to a point, where ~ is where it is now. `tp PLACE` goes to a named place.",
        run: teleport,
    },
    Command {
        name: "mark",
        parameters: "NAME [X Y Z]",
        help: "Names a place: where the player stands, unless told.",
        run: mark,
    },
    Command { name: "unmark", parameters: "PLACE", help: "Forgets a named place.", run: unmark },
    Command { name: "marks", parameters: "", help: "Lists the named places.", run: marks },
    Command {
        name: "time",
        parameters: "[HOUR]",
        help: "Tells the hour, or sets it: from 0 to 24, as 17:30, or dawn, day, noon, dusk, night or midnight.",
        run: time,
    },
];

/// The hour of a world that has not been played.
const FIRST_HOUR: f64 = 15.0;
const HOURS: &[(&str, f64)] =
    &[("dawn", 6.5), ("day", 10.0), ("noon", 12.0), ("dusk", 17.75), ("night", 22.0), ("midnight", 0.0)];

fn teleport(call: &mut Call<'_>) -> Result {
    let eye = if call.words.is_at_name() && call.words.clone().count() == 1 {
        let (places, name) = (Places::load(call.world)?, call.words.required("PLACE")?);
        places.get(name).ok_or_else(|| unknown_place(&places, name))? + EYE
    } else {
        call.words.origin += EYE;
        call.words.point()?
    };
    call.words.end()?;
    player::set_field(call.world, "position", json!(eye.to_array()))?;
    call.outcome = Outcome::Teleport(eye);
    Ok(())
}

fn mark(call: &mut Call<'_>) -> Result {
    let name = call.words.required("NAME")?;
    let point =
        if call.words.is_empty() { call.console.origin_in(call.world)? } else { call.words.point()? };
    call.words.end()?;
    let mut places = Places::load(call.world)?;
    places.set(name, (point * 1000.0).round() / 1000.0 + 0.0).map(|()| places.store(call.world))
}

fn unmark(call: &mut Call<'_>) -> Result {
    let (name, mut places) = (call.words.required("PLACE")?, Places::load(call.world)?);
    call.words.end()?;
    places.remove(name).then(|| places.store(call.world)).ok_or_else(|| unknown_place(&places, name))
}

fn marks(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    Places::load(call.world)?
        .iter()
        .try_for_each(|(name, point)| call.answer(json!({ "place": name, "at": point.to_array() })))
}

fn unknown_place(places: &Places, name: &str) -> ConsoleError {
    let nearest = nearest_name(name, places.iter().map(|(known, _)| known)).unwrap_or_default();
    ConsoleError::Refused(format!("there is no place {:?}{}", excerpt(name), suggestion(nearest)))
}

fn time(call: &mut Call<'_>) -> Result {
    if call.words.is_empty() {
        let hour = player::fields(call.world)?.get("hour").and_then(Value::as_f64).unwrap_or(FIRST_HOUR);
        return call.answer(json!({ "hour": (hour * 1000.0).round() / 1000.0 }));
    }
    let hour = call.words.option(HOURS).or_else(|| {
        let word = call.words.next()?;
        let (hours, minutes) = word.split_once(':').unwrap_or((word, "0"));
        Some(
            hours.parse::<f64>().ok()?
                + f64::from(minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60)?) / 60.0,
        )
    });
    let hour = hour.filter(|hour| (0.0..=24.0).contains(hour));
    let hour = hour.ok_or_else(|| {
        call.words.misuse("HOUR must be from 0 to 24, such as 17.5 or 17:30, or a word such as noon or night")
    })? % 24.0;
    call.words.end()?;
    player::set_field(call.world, "hour", json!(hour))?;
    call.outcome = Outcome::Time(hour);
    Ok(())
}
