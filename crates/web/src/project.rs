//! What cargo knows of the workspace in the current folder.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::tools::{TARGET, cargo, output_of};

#[derive(Deserialize)]
pub(crate) struct Project {
    packages: Vec<Package>,
    workspace_default_members: Vec<String>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    version: String,
    default_run: Option<String>,
}

impl Project {
    pub(crate) fn find() -> Result<Self> {
        let json = output_of(cargo().args(["metadata", "--format-version=1", "--filter-platform", TARGET]))?;
        Ok(serde_json::from_str(&json)?)
    }

    pub(crate) fn web_folder(&self) -> PathBuf {
        self.target_directory.join("web")
    }

    /// For what is not to be published. A program's name cannot start with a dot.
    pub(crate) fn work_folder(&self) -> PathBuf {
        self.web_folder().join(".work")
    }

    /// The program that `cargo run` would prefer.
    pub(crate) fn default_program(&self) -> Option<&str> {
        let mut members =
            self.packages.iter().filter(|package| self.workspace_default_members.contains(&package.id));
        members.find_map(|package| package.default_run.as_deref())
    }

    /// The tool must have the version of the library.
    pub(crate) fn bindgen_version(&self) -> Result<&str> {
        let found = self.packages.iter().find(|package| package.name == "wasm-bindgen");
        Ok(&found.context("nothing in this workspace depends on tetravox")?.version)
    }
}
