//! Showing what the engine logs, when the environment asks for it.

use std::fs::File;
use std::io::IsTerminal;

use anyhow::{Context as _, Result};
use tracing_chrome::{ChromeLayerBuilder, FlushGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

/// `TETRAVOX_LOG` is a filter such as `debug`, for lines on standard error. `TETRAVOX_TRACE` names a file for
/// every span, which is complete once the guard is dropped.
pub(crate) fn start(default_filter: Option<&str>) -> Result<Option<FlushGuard>> {
    let filter = std::env::var("TETRAVOX_LOG")
        .ok()
        .or(default_filter.map(Into::into))
        .map(|filter| filter.parse::<Targets>());
    let filter = filter.transpose().context("TETRAVOX_LOG")?;
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_span_events(FmtSpan::CLOSE);
    let lines = filter.map(|filter| lines.with_ansi(std::io::stderr().is_terminal()).with_filter(filter));
    let file = std::env::var_os("TETRAVOX_TRACE").map(File::create).transpose().context("TETRAVOX_TRACE")?;
    let (trace, guard) =
        file.map(|file| ChromeLayerBuilder::new().writer(file).include_args(true).build()).unzip();
    if lines.is_some() || trace.is_some() {
        tracing_subscriber::registry().with(lines).with(trace).init();
    }
    Ok(guard)
}
