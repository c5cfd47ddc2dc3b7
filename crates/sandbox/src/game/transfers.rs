//! Reading and writing builds in a job.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use tetravox::formats::{
    Blueprint, ExportFormat, ExportReport, Exporter, Import, ImportReport, Importer, Library, Progress,
};
use tetravox::prelude::*;
use tetravox::world::{Job, Workers};

use crate::folders;
use crate::import_options::ImportOptions;

pub(crate) enum Finished {
    Read(Import),
    /// With a message for the player, and what the format could not hold.
    Written(String, ExportReport),
}

/// Imports and exports that run in the background, one file at a time.
pub(crate) struct Transfers {
    workers: Workers,
    /// For files that are dropped on the window or chosen in the menu.
    pub options: ImportOptions,
    job: Option<Job<Result<Finished>>>,
    is_writing: bool,
}

impl Transfers {
    pub(crate) fn new(workers: &Workers) -> Self {
        Self { workers: workers.clone(), options: ImportOptions::default(), job: None, is_writing: false }
    }

    /// Imports a file with the player's options.
    pub(crate) fn import_chosen(&mut self, world: &World, path: PathBuf) -> Result<()> {
        self.import(self.options.importer(&path).materials(world.materials().clone()), path)
    }

    pub(crate) fn import(&mut self, importer: Importer, path: PathBuf) -> Result<()> {
        self.begin(false, move |progress| {
            let name = path.file_name().unwrap_or_default().display().to_string();
            Ok(Finished::Read(importer.progress(progress).open(&path).context(name)?))
        })
    }

    pub(crate) fn export(&mut self, blueprint: Blueprint, format: ExportFormat, path: PathBuf) -> Result<()> {
        self.begin(true, move |progress| {
            let report = Exporter::new(format).progress(progress).save_with_report(&blueprint, &path)?;
            Ok(Finished::Written(folders::saved_message(&path), report))
        })
    }

    /// Adds a blueprint to the player's library.
    pub(crate) fn keep(&mut self, blueprint: Blueprint, name: String) -> Result<()> {
        self.begin(true, move |_| {
            Library::new(folders::blueprints()?).save(&name, &blueprint)?;
            Ok(Finished::Written(format!("Kept {name} in the library"), ExportReport::default()))
        })
    }

    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.job.as_ref().map(Job::progress)
    }

    pub(crate) fn finished(&mut self) -> Option<Result<Finished>> {
        self.job.take_if(|job| job.is_finished()).map(|job| job.wait()?)
    }

    /// Waits for a file that is being written, which leaving the world must not cancel.
    pub(crate) fn finish_writing(&mut self) -> Option<Result<()>> {
        self.job.take_if(|_| self.is_writing).map(|job| job.wait()?.map(drop))
    }

    fn begin(
        &mut self,
        is_writing: bool,
        job: impl FnOnce(Progress) -> Result<Finished> + Send + 'static,
    ) -> Result<()> {
        ensure!(self.job.is_none(), "One file at a time: the last is not finished.");
        self.is_writing = is_writing;
        self.job = Some(self.workers.spawn_blocking(|progress| job(progress.clone())));
        Ok(())
    }
}

/// Stopping the job properly leaves no half-written file.
impl Drop for Transfers {
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            job.progress().cancel();
            drop(job.wait());
        }
    }
}

/// The notice for a build that has been read.
pub(crate) fn import_notice(report: &ImportReport) -> String {
    let ([x, y, z], blocks) = (report.size, report.placed);
    let read = format!("Read {blocks} blocks, {x} × {y} × {z}. Click where they go, then confirm.");
    let warning = match &report.warnings[..] {
        [] => String::new(),
        [only] => format!("\nNote: {only}."),
        [first, others @ ..] => format!("\nNote: {first}. The console has {} more.", others.len()),
    };
    format!("{read}{}{warning}", losses_line(&report.skipped, &report.approximated))
}

/// A further line for a notice if blocks were skipped or approximated, and otherwise nothing.
pub(crate) fn losses_line(skipped: &BTreeMap<String, u64>, approximated: &BTreeMap<String, u64>) -> String {
    match [skipped, approximated].map(|tally| tally.values().sum::<u64>()) {
        [0, 0] => String::new(),
        [skipped, near] => {
            format!("\nSkipped {skipped} and approximated {near}: the console lists them.")
        }
    }
}
