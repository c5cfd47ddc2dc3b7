//! State outside a world that every save of the world must include.

/// Keys, each with its new value or `None` for its removal.
pub type DataChanges = Vec<(String, Option<Vec<u8>>)>;

/// It is asked just before each save begins, so it reaches the store in the same transaction as the blocks.
pub trait SavedWithBlocks: Send + Sync {
    /// Whether it has changes that are worth a save of their own.
    fn has_changed(&self) -> bool;

    /// What has changed since it was last `taken`.
    ///
    /// # Errors
    /// When it is in use, or cannot be written.
    fn changes(&self, taken: bool) -> Result<DataChanges, crate::BoxError>;
}
