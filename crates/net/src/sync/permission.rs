//! Which cells a role may change. The server decides by this, and a client foresees it.

use tetravox_chunk::{Block, Materials};
use tetravox_world::internal::ChangeExt;
use tetravox_world::{CellChange, Change};

use crate::command::ProtectedRegion;
use crate::error::{NetError, Result};
use crate::players::Role;

pub(crate) const VISITORS_DO_NOT_BUILD: &str = "visitors may not build: ask an owner to make you a builder";

/// The regions that a change may reach into.
pub(crate) fn touched<'a>(
    regions: impl IntoIterator<Item = &'a ProtectedRegion>,
    change: &Change,
) -> Vec<&'a ProtectedRegion> {
    let meets = |protected: &&ProtectedRegion| {
        change.regions().any(|part| part.intersection(protected.region).is_some())
    };
    regions.into_iter().filter(meets).collect()
}

/// Whether only the state of a usable prop has changed, as when a door is opened.
fn is_use(CellChange { before, after, .. }: CellChange, materials: &Materials) -> bool {
    before.prop().zip(after.prop()).is_some_and(|(old, new)| {
        let definition = materials.prop_definition(old.prop());
        let used = Block::from_prop(old.in_state(new.state()), before.material(), before.fill());
        definition.usable && new.state() < definition.states.len() && used == after
    })
}

/// Refuses the first cell that a role may not change.
pub(crate) fn check<'a>(
    role: Role,
    regions: impl Iterator<Item = &'a ProtectedRegion> + Clone,
    materials: &Materials,
    cells: impl Iterator<Item = CellChange>,
) -> Result {
    if role == Role::Owner || role == Role::Builder && regions.clone().next().is_none() {
        return Ok(());
    }
    for changed in cells.filter(|&changed| !is_use(changed, materials)) {
        if role == Role::Visitor {
            return Err(NetError::Refused(VISITORS_DO_NOT_BUILD.into()));
        } else if let Some(protected) =
            regions.clone().find(|protected| protected.region.contains(changed.cell))
        {
            return Err(NetError::Refused(format!(
                "{} is in the protected region {:?}",
                changed.cell, protected.name
            )));
        }
    }
    Ok(())
}
