pub(crate) mod check;
pub(crate) mod edit;
pub(crate) mod info;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod render;
pub(crate) mod shapes;
