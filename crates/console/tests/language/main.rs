//! The command language, on worlds in memory.

mod commands;
mod completion;
mod errands;
mod mistakes;
mod scripts;
mod session;
mod tools;
