//! The command line, tested through the real program.

mod program;
mod shapes;
