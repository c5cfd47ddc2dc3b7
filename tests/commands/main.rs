//! The command line, tested through the real program.

mod edit;
mod kills;
mod old_saves;
mod program;
mod render;
mod shapes;
mod worlds;
