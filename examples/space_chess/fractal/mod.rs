//! Fractal chess: every square is itself a board.

mod rules;
mod view;
mod zoom;

pub(crate) use rules::Fractal;
pub(crate) use view::Nest;
