/// The solid itself, or the cavity in it when it is hollow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Outside,
    Inside,
}

impl Layer {
    /// The wall's thickness. The cavity keeps a whole cell from the outside along each axis, so that no cell
    /// needs both surfaces.
    pub(crate) fn wall(self) -> f64 {
        f64::from(self == Self::Inside)
    }
}
