use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tetravox::store::{self, CheckReport, Damage, FilePart};

use crate::output;

/// Read all of a world, and name what is damaged
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The world's file
    world: PathBuf,
    /// Keep a copy of a damaged file, then rebuild it from what is sound
    #[arg(long)]
    repair: bool,
}

pub(crate) fn run(Arguments { world, repair }: Arguments) -> Result<()> {
    let report = if repair { store::repair(&world) } else { store::check(&world) }?;
    let written = output::results(|out| write_report(out, &report));
    ensure!(
        report.damage.is_empty() || repair,
        "{} is damaged: `tetravox check --repair` keeps a copy, then mends what it can",
        world.display()
    );
    Ok(written?)
}

fn write_report(out: &mut dyn Write, report: &CheckReport) -> io::Result<()> {
    for damage in &report.damage {
        writeln!(out, "{damage}; a repair {}", remedy(damage))?;
    }
    match &report.backup {
        Some(backup) => writeln!(out, "repaired; the file as it was is kept as {}", backup.display())?,
        None if report.damage.is_empty() => writeln!(out, "ok")?,
        None => {}
    }
    writeln!(out, "intact saved chunks: {}", report.chunks)
}

fn remedy(damage: &Damage) -> &'static str {
    match damage.part {
        _ if !damage.is_lost => "mends it",
        FilePart::Chunk(_) => "gives it back to the generator",
        FilePart::Material(_) => "keeps its blocks, and drops any look of its own",
        _ => "drops it",
    }
}
