//! Chess on an 8 × 8 × 8 board.

mod rules;
mod stack;
mod view;

pub(crate) use rules::Cube;
pub(crate) use stack::Stack;
