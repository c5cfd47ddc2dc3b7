//! Prints the public API in one of rustdoc's JSON files, a promise a line. `scripts/api` compares them.
//!
//! A `path` line says that a name can be imported. All other lines call the engine's items by their bare names,
//! so an item can move to another file or crate as long as it is re-exported.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use public_api::PublicItem;
use regex_lite::Regex;
use rustdoc_types::{Crate, Id, ItemEnum};

/// Marker traits that the compiler decides, and that no program of a user's asks for.
const UNPROMISED: [&str; 6] =
    ["impl !", "Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for", "TrivialClone for"];

/// The line of the `impl` says as much.
const STANDARD_METHODS: [&str; 9] = [
    "::clone(",
    "::fmt(",
    "::eq(",
    "::cmp(",
    "::partial_cmp(",
    "::hash<",
    "::default(",
    "::source(",
    "::from(",
];

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a JSON file that rustdoc wrote")?;
    let documented: Crate = serde_json::from_slice(&std::fs::read(&path)?)?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let engine_path = Regex::new(r"\btetravox[\w:]*")?;
    // The modules before an engine's item, and the fields of a tuple struct that are all private.
    let unpromised_part = Regex::new(r"\btetravox\w*::([a-z_\d]+::)*|\(_(, _)*\)$")?;

    let mut lines = BTreeSet::new();
    for item in api.items() {
        let line = item.to_string();
        if is_in_module(&documented, item) {
            lines.extend(
                engine_path.find(&line).map(|path| format!("path {}", path.as_str().trim_end_matches(':'))),
            );
        }
        let is_only_a_path = line.starts_with("pub use ") || line.starts_with("pub mod ");
        if !is_only_a_path && !UNPROMISED.iter().chain(&STANDARD_METHODS).any(|words| line.contains(words)) {
            lines.insert(unpromised_part.replace_all(&line, "").into_owned());
        }
        lines.extend(required_methods(&documented, item.id()));
    }
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn is_in_module(documented: &Crate, item: &PublicItem) -> bool {
    let parent = item.parent_id().and_then(|parent| documented.index.get(&parent));
    parent.is_some_and(|parent| matches!(parent.inner, ItemEnum::Module(_)))
}

/// One line for all of a trait's, so that one more is a change and not an addition.
fn required_methods(documented: &Crate, id: Id) -> Option<String> {
    let item = documented.index.get(&id)?;
    let ItemEnum::Trait(definition) = &item.inner else { return None };
    let members = definition.items.iter().filter_map(|member| documented.index.get(member));
    let required =
        members.filter(|member| matches!(&member.inner, ItemEnum::Function(method) if !method.has_body));
    let names = BTreeSet::from_iter(required.filter_map(|method| method.name.as_deref()));
    Some(format!("required by {}: [{}]", item.name.as_ref()?, Vec::from_iter(names).join(", ")))
}
