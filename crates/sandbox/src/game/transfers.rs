//! Reading and writing builds on another thread.

use std::path::PathBuf;
use std::thread::JoinHandle;

use anyhow::{Context as _, Result, anyhow, ensure};
use tetravox::formats::{Blueprint, ExportFormat, Exporter, Import, Importer, Library, Progress, Smoothing};
use tetravox::prelude::*;

use crate::folders;

pub(crate) enum Finished {
    Read(Import),
    /// With what to tell the player.
    Written(String),
}

/// One file at a time.
#[derive(Default)]
pub(crate) struct Transfers {
    /// Of the files that are dropped on the window or named in the menu.
    pub smoothing: Smoothing,
    job: Option<(Progress, JoinHandle<Result<Finished>>)>,
    is_writing: bool,
}

impl Transfers {
    pub(crate) fn importer(&self, world: &World) -> Importer {
        Importer::new().materials(world.materials().clone()).smoothing(self.smoothing)
    }

    pub(crate) fn import(&mut self, importer: Importer, path: PathBuf) -> Result<()> {
        self.begin(false, move |progress| {
            let name = path.file_name().unwrap_or_default().display().to_string();
            Ok(Finished::Read(importer.progress(progress).open(&path).context(name)?))
        })
    }

    pub(crate) fn export(&mut self, blueprint: Blueprint, format: ExportFormat, path: PathBuf) -> Result<()> {
        self.begin(true, move |progress| {
            Exporter::new(format).progress(progress).save(&blueprint, &path)?;
            Ok(Finished::Written(format!("Saved {}", path.display())))
        })
    }

    /// Adds a blueprint to the player's library.
    pub(crate) fn keep(&mut self, blueprint: Blueprint, name: String) -> Result<()> {
        self.begin(true, move |_| {
            Library::new(folders::blueprints()?).save(&name, &blueprint)?;
            Ok(Finished::Written(format!("Kept {name} in the library")))
        })
    }

    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.job.as_ref().map(|(progress, _)| progress)
    }

    pub(crate) fn finished(&mut self) -> Option<Result<Finished>> {
        self.job.take_if(|(_, thread)| thread.is_finished()).map(|(_, thread)| join(thread))
    }

    /// Waits for a file that is being written, which leaving the world must not cancel.
    pub(crate) fn finish_writing(&mut self) -> Option<Result<()>> {
        self.job.take_if(|_| self.is_writing).map(|(_, thread)| join(thread).map(drop))
    }

    fn begin(
        &mut self,
        is_writing: bool,
        job: impl FnOnce(Progress) -> Result<Finished> + Send + 'static,
    ) -> Result<()> {
        ensure!(self.job.is_none(), "One file at a time: the last is not finished.");
        self.is_writing = is_writing;
        let progress = Progress::new();
        self.job = Some((progress.clone(), std::thread::Builder::new().spawn(|| job(progress))?));
        Ok(())
    }
}

fn join(thread: JoinHandle<Result<Finished>>) -> Result<Finished> {
    thread.join().unwrap_or_else(|_| Err(anyhow!("the work on the file broke off")))
}

/// Stopping the job properly leaves no half-written file.
impl Drop for Transfers {
    fn drop(&mut self) {
        if let Some((progress, thread)) = self.job.take() {
            progress.cancel();
            drop(thread.join());
        }
    }
}
