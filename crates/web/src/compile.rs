//! From a game's source to its WebAssembly module and bindings.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, bail};

use crate::project::Project;
use crate::tools::{self, TARGET, output_of};

/// One module serves with threads and without: any page may have shared memory, though only an isolated one may share it.
const RUST_FLAGS: &str = "-Ctarget-feature=+atomics,+simd128 -Clink-arg=--shared-memory -Clink-arg=--import-memory \
    -Clink-arg=--max-memory=4294967296 -Clink-arg=-zstack-size=4194304 -Clink-arg=--export=__heap_base \
    -Clink-arg=--export=__wasm_init_tls -Clink-arg=--export=__tls_size -Clink-arg=--export=__tls_align \
    -Clink-arg=--export=__tls_base";
/// SQLite gets threads, and loses the modules that worlds do not use.
const C_FLAGS: &str = "-matomics -mbulk-memory -USQLITE_THREADSAFE -DSQLITE_THREADSAFE=2 -USQLITE_ENABLE_FTS5 \
    -USQLITE_ENABLE_RTREE -USQLITE_ENABLE_DBSTAT_VTAB";
const CLIPPY_SETTINGS: &str = include_str!("clippy.toml");

/// Which program of the workspace is meant.
#[derive(clap::Args)]
pub(crate) struct Program {
    /// The package that has the game
    #[arg(short, long)]
    package: Option<String>,
    /// The binary that is the game
    #[arg(long, conflicts_with = "example")]
    bin: Option<String>,
    /// The example that is the game
    #[arg(long)]
    example: Option<String>,
    /// Features to turn on
    #[arg(short = 'F', long)]
    features: Option<String>,
}

fn cargo_for_web(subcommand: &str, project: &Project, program: &Program) -> Result<Command> {
    tools::install_rust_source()?;
    let Program { package, bin, example, features } = program;
    let default = project.default_program().filter(|_| package.is_none() && example.is_none());
    let choices = [
        ("--package", package.as_deref()),
        ("--bin", bin.as_deref().or(default)),
        ("--example", example.as_deref()),
        ("--features", features.as_deref()),
    ];
    let mut cargo = tools::cargo();
    cargo.args([subcommand, "-Zbuild-std=std,panic_abort", "--target", TARGET]);
    cargo.args(choices.into_iter().filter_map(|(flag, value)| Some([flag, value?])).flatten());
    // In a folder of its own, since build scripts run again when RUSTC_BOOTSTRAP changes.
    cargo.env("CARGO_TARGET_DIR", project.work_folder()).env("RUSTC_BOOTSTRAP", "1");
    cargo.env("RUSTFLAGS", format!("{RUST_FLAGS} {}", env::var("RUSTFLAGS").unwrap_or_default()));
    cargo.env("CC_wasm32_unknown_unknown", tools::clang()?).env("CFLAGS_wasm32_unknown_unknown", C_FLAGS);
    Ok(cargo)
}

pub(crate) fn check(project: &Project, program: &Program, lints: &[String]) -> Result<()> {
    let settings = project.work_folder().join("clippy.toml");
    // A newer file would have everything checked again.
    if !fs::read_to_string(&settings).is_ok_and(|text| text == CLIPPY_SETTINGS) {
        fs::create_dir_all(project.work_folder()).and_then(|()| fs::write(settings, CLIPPY_SETTINGS))?;
    }
    let mut clippy = cargo_for_web("clippy", project, program)?;
    output_of(clippy.env("CLIPPY_CONF_DIR", project.work_folder()).arg("--").args(lints)).map(drop)
}

/// Gives the module's path.
pub(crate) fn build(project: &Project, program: &Program, is_debug: bool) -> Result<PathBuf> {
    let mut cargo = cargo_for_web("build", project, program)?;
    cargo.arg("--message-format=json-render-diagnostics");
    if !is_debug {
        // A workspace may add to this profile, and need not.
        cargo.args(["--profile=web", "--config=profile.web.inherits='release'"]);
    }
    let executable =
        |line| Some(serde_json::from_str::<serde_json::Value>(line).ok()?["executable"].as_str()?.into());
    match Vec::<PathBuf>::from_iter(output_of(&mut cargo)?.lines().filter_map(executable)).as_slice() {
        [module] => Ok(module.clone()),
        [] => bail!("there is no program here: name one with --package, --bin or --example"),
        _ => bail!("there are several programs here: name one with --bin"),
    }
}

/// A module as a browser loads it.
pub(crate) struct Bindings {
    /// Has `game.js`, `game_bg.wasm`, and any snippets of JavaScript that the game's crates bring.
    pub folder: PathBuf,
}

pub(crate) fn bind(project: &Project, module: &Path, is_debug: bool) -> Result<Bindings> {
    let folder = module.with_extension("bindings");
    let mut bindgen = Command::new(tools::wasm_bindgen(project.bindgen_version()?, &project.work_folder())?);
    bindgen.args(["--target=web", "--no-typescript", "--out-name=game", "--out-dir"]).args([&folder, module]);
    output_of(bindgen.args((!is_debug).then_some("--remove-name-section")))?;
    Ok(Bindings { folder })
}
