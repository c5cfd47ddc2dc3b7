//! `tetravox-web`: builds a game into a folder of static files, and serves that on loopback.

mod compile;
mod project;
mod serve;
mod site;
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use compile::Program;
use project::Project;
use serve::Hosting;
use site::Page;

/// Builds a Tetravox game for the web. Run it where you would run cargo
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build the page, and serve it to this computer
    Serve {
        #[command(flatten)]
        build: Build,
        #[command(flatten)]
        hosting: Hosting,
    },
    /// Build the page into a folder, for any static host
    Build(Build),
    /// Serve a folder that has been built
    Host {
        folder: PathBuf,
        #[command(flatten)]
        hosting: Hosting,
    },
    /// Run clippy on the game as it is built for the web, and find calls that would fail there
    Check {
        #[command(flatten)]
        program: Program,
        /// Arguments for clippy
        #[arg(last = true)]
        lints: Vec<String>,
    },
}

#[derive(Args)]
struct Build {
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    page: Page,
    /// Build without optimising, and keep the names of functions
    #[arg(long)]
    debug: bool,
    /// The folder to write [default: target/web/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Build {
    fn run(self) -> Result<PathBuf> {
        self.page.check()?;
        let project = Project::find()?;
        let module = compile::build(&project, &self.program, self.debug)?;
        let name = module.file_stem().unwrap_or_default().to_string_lossy();
        let folder = self.out.unwrap_or_else(|| project.web_folder().join(&*name));
        let bindings = compile::bind(&project, &module, self.debug)?;
        let bytes = site::write(&folder, &name, &bindings, &self.page)?;
        eprintln!("Built {}: {:.1} MB to download", folder.display(), bytes as f64 / 1e6);
        Ok(folder)
    }
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        // A port that is taken is better found before a long build.
        Command::Serve { build, hosting } => hosting.listen().and_then(|server| server.serve(&build.run()?)),
        Command::Build(build) => build.run().map(drop),
        Command::Host { folder, hosting } => hosting.listen().and_then(|server| server.serve(&folder)),
        Command::Check { program, lints } => {
            Project::find().and_then(|project| compile::check(&project, &program, &lints))
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
