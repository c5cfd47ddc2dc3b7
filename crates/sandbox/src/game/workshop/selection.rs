//! What can be done with a selection, and with the clipboard.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use tetravox::console::Console;
use tetravox::edit::Selection;
use tetravox::formats::Blueprint;
use tetravox::prelude::*;

use super::draft::{Cargo, Draft};
use super::order::check_size;
use super::{Drag, Tool, Workshop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Copy,
    Cut,
    Clear,
    Move,
    Stack,
}

impl Workshop {
    pub(crate) fn selection(&self) -> Option<Region> {
        self.draft.as_ref().filter(|_| self.tool == Tool::Select).map(|draft| draft.region)
    }

    pub(crate) fn selected_blocks(&self, world: &World) -> Result<Blueprint> {
        let region = self.selection().context("Select something first.")?;
        check_size(region)?;
        Ok(Blueprint::copy(world, region)?)
    }

    pub(crate) fn run(&mut self, command: Command, world: &mut World, console: &mut Console) -> Result<()> {
        let grid = self.selected_blocks(world)?.grid().clone();
        let Some(draft) = &mut self.draft else { return Ok(()) };
        let region = draft.region;
        if matches!(command, Command::Cut | Command::Clear) {
            console.history_mut().push(Selection::new(region)?.fill(Block::AIR).apply(world)?);
        }
        match command {
            Command::Clear => {}
            Command::Copy | Command::Cut => {
                console.set_clipboard(grid);
                self.take_up(console);
            }
            Command::Move => {
                (draft.source, draft.cargo) =
                    (Some(region), Some((Cargo(Arc::new(grid)), Symmetry::IDENTITY)));
                self.tool = Tool::Move;
            }
            Command::Stack => (draft.source, self.tool) = (Some(region), Tool::Stack),
        }
        Ok(())
    }

    /// Hangs the clipboard on the cursor.
    pub(crate) fn take_up(&mut self, console: &Console) {
        self.cancel();
        self.tool = Tool::Paste;
        let Some((grid, overview)) = console.clipboard().zip(self.overview.as_mut()) else { return };
        overview.make_room(grid.size().max_element().into());
        let cargo = Some((Cargo(Arc::new(grid.clone())), Symmetry::IDENTITY));
        let mut draft = Draft { cargo, ..Draft::new(grid.region(), Face::PosY) };
        draft.stand_on(CellPos::containing(overview.pivot() + DVec3::Y * 0.5));
        (self.draft, self.drag) = (Some(draft), Some(Drag::Carrying));
    }
}
