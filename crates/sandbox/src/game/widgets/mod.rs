//! What every panel is made of: the theme, controls, icons and notices.

pub(crate) mod controls;
pub(crate) mod icons;
mod notices;
mod samples;
pub(crate) mod theme;

pub(crate) use icons::Icons;
pub(crate) use notices::Notices;
