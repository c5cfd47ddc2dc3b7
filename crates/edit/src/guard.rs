//! A game's hook that can refuse an action.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tetravox_world::internal::panic_message;
use tetravox_world::{CellChange, World};

use crate::action::Action;
use crate::error::ActionError;

type Hook = dyn Fn(&World, &Action, CellChange) -> Result<(), String> + Send + Sync;

/// The wrapper keeps an editor unwind safe, as it is without one.
pub(crate) struct Guard(pub AssertUnwindSafe<Arc<Hook>>);

impl Guard {
    /// Asks about each cell that would change, until one is refused.
    pub(crate) fn check(
        &self,
        world: &World,
        action: &Action,
        cells: impl Iterator<Item = CellChange>,
    ) -> Result<(), ActionError> {
        let mut changed = cells.filter(|cell| cell.before != cell.after);
        catch_unwind(AssertUnwindSafe(|| changed.try_for_each(|cell| self.0(world, action, cell))))
            .unwrap_or_else(|panic| Err(format!("the editor's guard panicked: {}", panic_message(&*panic))))
            .map_err(ActionError::Refused)
    }
}

impl Clone for Guard {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

impl fmt::Debug for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Guard")
    }
}
