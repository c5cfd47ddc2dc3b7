//! State and entities that last only as long as one world does.

use std::sync::{Arc, Weak};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::world::VoxelWorld;

/// The world, and a system's own state for it, which is made anew when another world takes its place.
#[derive(SystemParam)]
pub(crate) struct PerWorld<'w, 's, T: Send + 'static> {
    world: Option<ResMut<'w, VoxelWorld>>,
    state: Local<'s, Option<(Arc<()>, T)>>,
}

impl<T: Send> PerWorld<'_, '_, T> {
    pub(crate) fn get(&mut self, new: impl FnOnce(&mut VoxelWorld) -> T) -> Option<(&VoxelWorld, &mut T)> {
        let world = self.world.as_deref_mut();
        self.state
            .take_if(|(known, _)| world.as_ref().is_none_or(|world| !Arc::ptr_eq(known, &world.identity)));
        let world = world?;
        let (_, state) = self.state.get_or_insert_with(|| (world.identity.clone(), new(world)));
        Some((world, state))
    }
}

/// Dropping it despawns the entities that it has marked.
#[derive(Default)]
pub(crate) struct Owner(Arc<()>);

impl Owner {
    pub(crate) fn mark(&self) -> Owned {
        Owned(Arc::downgrade(&self.0))
    }
}

#[derive(Component)]
pub(crate) struct Owned(Weak<()>);

pub(crate) fn despawn_orphans(mut commands: Commands, entities: Query<(Entity, &Owned)>) {
    for (entity, _) in entities.iter().filter(|(_, owned)| owned.0.strong_count() == 0) {
        commands.entity(entity).try_despawn();
    }
}
