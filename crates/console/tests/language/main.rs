//! The command language, on worlds in memory.

mod background;
mod commands;
mod completion;
mod drawing;
mod living;
mod mistakes;
mod odd_arguments;
mod scripts;
mod session;
mod tools;
mod wayfinding;
