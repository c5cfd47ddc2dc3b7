//! Finding, installing and running the programs that a build needs.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

pub(crate) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs a program, and gives its standard output. Its messages go to the terminal.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let name = Path::new(command.get_program()).file_stem().unwrap_or_default().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} has failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// For threads, the standard library has to be built again from its source.
pub(crate) fn install_rust_source() -> Result<()> {
    let sysroot = output_of(Command::new("rustc").args(["--print", "sysroot"]))?;
    if !Path::new(sysroot.trim_end()).join("lib/rustlib/src/rust/library").is_dir() {
        output_of(Command::new("rustup").args(["component", "add", "rust-src"]))
            .context("the standard library's source is missing: install Rust's component rust-src")?;
    }
    Ok(())
}

/// One that is on the path, or else one that is built into a folder.
pub(crate) fn wasm_bindgen(version: &str, folder: &Path) -> Result<PathBuf> {
    let own = folder.join(format!("bin/wasm-bindgen{EXE_SUFFIX}"));
    let fits = |program: &PathBuf| {
        output_of(Command::new(program).arg("--version"))
            .is_ok_and(|line| line.split_whitespace().nth(1) == Some(version))
    };
    if let Some(found) = [own.clone(), "wasm-bindgen".into()].into_iter().find(fits) {
        return Ok(found);
    }
    let install =
        ["install", "--debug", "--force", "--bin=wasm-bindgen", "wasm-bindgen-cli", "--version", version];
    output_of(cargo().args(install).arg("--root").arg(folder))?;
    Ok(own)
}

/// SQLite and zstd are C, and only clang compiles that to WebAssembly. Apple's does not.
pub(crate) fn clang() -> Result<String> {
    let numbered = (19..=30).rev().map(|version| format!("clang-{version}"));
    let knows_wasm = |name: &String| {
        output_of(Command::new(name).arg("--print-targets")).is_ok_and(|targets| targets.contains("wasm32"))
    };
    let chosen = env::var("CC_wasm32_unknown_unknown").ok();
    chosen.or_else(|| numbered.chain(["clang".into()]).find(knows_wasm)).context(
        "there is no clang for WebAssembly on the path. Install it with `sudo apt install clang-19`, `brew install llvm` \
         or `winget install LLVM.LLVM`",
    )
}
