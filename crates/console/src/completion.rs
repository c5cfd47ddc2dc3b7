use tetravox_chunk::Materials;
use tetravox_edit::Family;
use tetravox_materials::builtin_props;
use tetravox_shape::Solid;
use tetravox_world::World;

use crate::words::{Words, command_text, is_separator};
use crate::{Console, Places, Starter, commands};

/// The ways to finish the last word of a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The whole words that fit, in order.
    pub candidates: Vec<String>,
    /// The line with as much added as they all share, and a space if there is only one.
    pub line: String,
    /// How the line's command is written, once it has one.
    pub usage: Option<String>,
}

impl Console {
    /// Completes the name of a command, a material, a shape or a prop at the end of a line.
    pub fn complete(&self, world: &World, line: &str) -> Completion {
        let before = line.trim_end_matches(|letter| !is_separator(letter));
        let (parameter, usage) = match command_text(before).map(|(name, rest)| (commands::find(name), rest)) {
            Some((Ok(command), rest)) => {
                let given = Words::new(command.syntax(), rest).count();
                let parameter = command.parameters.split(' ').nth(given).unwrap_or_default();
                (parameter.trim_matches(['[', ']', '…']), Some(command.syntax().usage()))
            }
            None if before.chars().all(is_separator) => ("COMMAND", None),
            _ => ("", None),
        };
        let typed = line[before.len()..].trim_start_matches('/').to_lowercase();
        let builtin = matches!(parameter, "PROP" | "PLANT").then(builtin_props);
        let places =
            (parameter == "PLACE").then(|| Places::load(world)).and_then(Result::ok).unwrap_or_default();
        let mut candidates: Vec<String> = choices(world, builtin.as_ref(), parameter)
            .into_iter()
            .chain(places.iter().map(|(name, _)| name))
            .filter(|word| word.to_lowercase().starts_with(&typed))
            .map(Into::into)
            .collect();
        candidates.sort_unstable();
        candidates.dedup();
        let line = match candidates.as_slice() {
            [] => line.to_owned(),
            [only] => format!("{before}{only} "),
            [first, .., last] => {
                let shared = first.chars().zip(last.chars()).map_while(|(a, b)| (a == b).then_some(a));
                before.chars().chain(shared).collect()
            }
        };
        Completion { candidates, line, usage }
    }
}

/// The words that can stand for a parameter of a usage. A parameter in lower case, such as `x|y|z`, lists its
/// own choices.
fn choices<'a>(world: &'a World, builtin: Option<&'a Materials>, parameter: &'static str) -> Vec<&'a str> {
    match parameter {
        "COMMAND" => commands::all().map(|command| command.name).collect(),
        "FAMILY" => Family::ALL.iter().map(|family| family.name()).collect(),
        "SHAPE" => Solid::named().map(|(name, _)| name).collect(),
        "STARTER" => Starter::all().map(Starter::name).collect(),
        "PLANT" => ["PROP", "STARTER"].into_iter().flat_map(|kind| choices(world, builtin, kind)).collect(),
        "PROP" => builtin
            .into_iter()
            .chain([&**world.materials()])
            .flat_map(Materials::props)
            .map(|(_, definition)| definition.base_name())
            .collect(),
        "MATERIAL" | "FILL" | "OLD" | "NEW" => {
            world.materials().iter().map(|(_, definition)| &*definition.name).collect()
        }
        _ => parameter.split('|').filter(|word| word.starts_with(char::is_lowercase)).collect(),
    }
}
