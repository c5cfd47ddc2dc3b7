//! Making a prop of a build.

use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{Grid, PropDef, PropState};
use tetravox_world::{World, WorldError};

use super::selection::Selection;

impl Selection {
    /// The selected blocks as a prop, for [`World::add_prop`]. `resolution` of them make up the side of a block,
    /// and without one they all fit in one. They stand in the middle of its floor.
    ///
    /// If the world has a prop of that name and the selection is as large as one of its states, the result is that
    /// prop with one state changed: the one named, or the first. A new name adds a state, and makes it usable.
    ///
    /// # Errors
    /// When a chunk is unavailable, or the prop would be too fine or too large.
    pub fn shrunk(
        self,
        world: &World,
        name: &str,
        resolution: Option<u8>,
        state: Option<&str>,
    ) -> Result<PropDef, WorldError> {
        let (materials, size) = (world.materials(), self.region().size().as_uvec3());
        let is_same_size = |old: &&PropDef| {
            resolution.is_none_or(|resolution| resolution == old.resolution)
                && (state.is_some() || old.size(0) * u32::from(old.resolution) == size)
        };
        let namesake = materials.find_prop(name).map(|prop| materials.prop_definition(prop));
        let old = namesake.filter(is_same_size);
        let side = resolution.or(old.map(|old| old.resolution)).map_or(size.max_element(), u32::from);
        PropDef::check_size(side.into(), size.max_element())
            .map_err(|rule| materials.invalid_prop(name, rule))?;

        let mut grid = Grid::new(size.map(|cells| cells.next_multiple_of(side)));
        grid.paste(((grid.size() - size) / 2).with_y(0).as_ivec3(), &self.copy(world)?);
        let lights = grid.blocks().map(|(_, block)| materials.light_of(block));
        let light =
            lights.fold([0; 3], |most, light| [0, 1, 2].map(|channel| most[channel].max(light[channel])));

        let mut definition = old.cloned().unwrap_or_else(|| {
            let mut new = PropDef::new(name, side as u8, grid.clone());
            // The copies that have been placed hold the old material, and it must go on meaning the same parts.
            new.material =
                namesake.map(|old| old.material).filter(|old| old.index() > 0).unwrap_or(new.material);
            (new.takes_material, new.states) = (true, Vec::new());
            new
        });
        let index = state.map_or(Some(0), |state| definition.find_state(state));
        match index.and_then(|index| definition.states.get_mut(index)) {
            Some(known) => known.grid = grid,
            None => {
                definition.usable |= !definition.states.is_empty();
                definition.states.push(PropState::new(state.unwrap_or("default"), grid));
            }
        }
        let changed = index.unwrap_or(definition.states.len() - 1);
        if light != [0; 3] {
            definition.states[changed].light = light;
        }
        Ok(definition)
    }
}
