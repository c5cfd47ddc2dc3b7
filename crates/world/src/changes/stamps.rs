//! When a change was made, and by whom.

/// How many changes a world has had since it was opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(pub u64);

/// Who made a change, as a number of the game's choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Author(pub u64);

impl Author {
    /// The author of a change for which none was [named](crate::World::with_author).
    pub const NOBODY: Self = Self(0);
}
