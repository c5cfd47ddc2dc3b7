//! The command line, tested through the real program.

mod bad_arguments;
mod completions;
mod edit;
mod import_export;
mod kills;
mod memory;
mod old_saves;
#[cfg(all(unix, feature = "postgres"))]
mod postgres;
mod program;
mod render;
mod serve;
mod served;
mod shapes;
mod worlds;
