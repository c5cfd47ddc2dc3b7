//! Prints the public items in one of rustdoc's JSON files, a line each. `scripts/api` compares them.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

/// Marker traits that the compiler decides, and that no program of a user's asks for.
const UNPROMISED: [&str; 5] =
    ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for", "TrivialClone for"];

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
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let lines: BTreeSet<String> = api.items().map(|item| item.to_string()).collect();
    for line in lines {
        if !UNPROMISED.iter().chain(&STANDARD_METHODS).any(|words| line.contains(words)) {
            println!("{line}");
        }
    }
    Ok(())
}
