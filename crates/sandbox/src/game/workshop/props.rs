//! Shrinking a selection into a prop, and expanding a prop to change it.

use std::sync::{Arc, Weak};

use anyhow::{Context as _, Result};
use tetravox::edit::{Action, Editor};
use tetravox::prelude::*;

use super::{Tool, Workshop};
use crate::game::hands::Hand;
use crate::game::slot::Slot;

/// One state of a prop, as blocks in the world.
#[derive(Clone, Debug)]
pub(crate) struct FullSize {
    pub name: String,
    pub resolution: Option<u8>,
    pub state: Option<String>,
    /// `None` until the blocks have been put down.
    pub region: Option<Region>,
    /// The clipboard that carries them there.
    blocks: Weak<Grid>,
}

impl FullSize {
    pub(crate) fn new(name: String, resolution: Option<u8>, state: Option<String>, region: Region) -> Self {
        Self { name, resolution, state, region: Some(region), blocks: Weak::new() }
    }
}

impl Workshop {
    /// Defines a prop as the blocks, and gives a slot that holds it.
    pub(crate) fn shrink(&mut self, build: FullSize, world: &mut World, editor: &mut Editor) -> Result<Slot> {
        let FullSize { name, resolution, state, region, .. } = build.clone();
        let region = region.context("Put the blocks down first.")?;
        editor.perform(world, &Action::Shrink { region, name, resolution, state })?;
        let prop = world.prop(&build.name)?;
        self.full_size = Some(build);
        self.choose(Tool::Hand(Hand::Place), editor);
        Ok(Slot::of_prop(prop, world.materials()))
    }

    /// Hands the blocks of a slot's prop to the cursor.
    pub(crate) fn expand(&mut self, slot: Slot, world: &World, editor: &mut Editor) -> Result<()> {
        let blocks =
            world.materials().expand_prop(slot.block()).filter(|grid| grid.blocks().next().is_some());
        let (placed, blocks) =
            slot.prop().zip(blocks.map(Arc::new)).context("That prop is not made of blocks.")?;
        let definition = world.materials().prop_definition(placed.prop());
        self.full_size = Some(FullSize {
            name: definition.base_name().into(),
            resolution: Some(definition.resolution),
            state: Some(definition.state(placed.state()).name.clone()),
            region: None,
            blocks: Arc::downgrade(&blocks),
        });
        editor.set_clipboard(blocks);
        self.begin_paste(editor);
        Ok(())
    }

    /// Whether the cursor carries a prop's blocks. They are not turned, or every copy of the prop would be.
    pub(super) fn is_expanding(&self) -> bool {
        let is_carried = |build: &FullSize| build.region.is_none() && build.blocks.ptr_eq(&self.carried);
        self.tool == Tool::Paste && self.full_size.as_ref().is_some_and(is_carried)
    }

    pub(super) fn put_down_expanded(&mut self, region: Region) {
        self.full_size.iter_mut().for_each(|build| build.region = Some(region));
        self.tool = Tool::Hand(Hand::Place);
    }
}
