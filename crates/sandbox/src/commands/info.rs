use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tetravox::store::{Info, info};
use tetravox::terrain::from_identity;
use tetravox::world::Identity;

use crate::output;

/// Describe a world, without changing it
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The world's file
    world: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Arguments { world, json }: Arguments) -> Result<()> {
    let info = info(world)?;
    Ok(output::results(
        |out| if json { output::json_line(out, &to_json(&info)) } else { write_list(out, &info) },
    )?)
}

fn to_json(info: &Info) -> Value {
    let Identity { name, version, settings, .. } = &info.generator;
    let known = from_identity(&info.generator).is_some();
    json!({
        "format": info.format,
        "bytes": info.bytes,
        "generator": { "name": name, "version": version, "settings": settings, "known": known },
        "chunks": info.chunks,
        "min": info.bounds.map(|bounds| bounds.min().to_array()),
        "max": info.bounds.map(|bounds| bounds.max().to_array()),
        "materials": info.materials,
        "custom_materials": info.custom_materials,
        "custom_props": info.custom_props,
        "data_keys": info.data_keys,
    })
}

fn write_list(out: &mut dyn Write, info: &Info) -> io::Result<()> {
    let Identity { name, version, settings, .. } = &info.generator;
    let unknown = from_identity(&info.generator).map_or(" (unknown here: only saved chunks open)", |_| "");
    let rows = [
        ("format", info.format.to_string()),
        ("bytes", info.bytes.to_string()),
        ("generator", format!("{name}, version {version}{unknown}")),
        ("settings", settings.clone()),
        ("saved chunks", info.chunks.to_string()),
        ("within", info.bounds.map(|bounds| bounds.to_string()).unwrap_or_default()),
        ("materials", info.materials.join(" ")),
        ("custom materials", info.custom_materials.join(" ")),
        ("custom props", info.custom_props.join(" ")),
        ("data keys", info.data_keys.join(" ")),
    ];
    for (label, value) in rows.iter().filter(|(_, value)| !value.is_empty()) {
        // Text from a file must not send escape sequences to the terminal.
        writeln!(out, "{label:<18}{}", value.replace(char::is_control, "\u{fffd}"))?;
    }
    Ok(())
}
