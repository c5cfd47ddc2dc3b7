//! The command line, tested through the real program.

mod bad_arguments;
mod completions;
mod edit;
mod import_export;
mod kills;
mod memory;
mod old_saves;
mod program;
mod render;
mod shapes;
mod worlds;
