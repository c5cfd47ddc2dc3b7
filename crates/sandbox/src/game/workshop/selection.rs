//! The commands on a selection, and pasting the clipboard.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use tetravox::edit::{Action, Editor};
use tetravox::formats::Blueprint;
use tetravox::prelude::*;

use super::draft::{Draft, check_size};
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

    pub(crate) fn run(&mut self, command: Command, world: &mut World, editor: &mut Editor) -> Result<()> {
        let region = self.selection().context("Select something first.")?;
        check_size(region)?;
        let Some(draft) = &mut self.draft else { return Ok(()) };
        match command {
            Command::Clear => drop(editor.perform(world, &Action::Clear(region))?),
            Command::Copy | Command::Cut => {
                editor.perform(
                    world,
                    &if command == Command::Cut { Action::Cut(region) } else { Action::Copy(region) },
                )?;
                self.begin_paste(editor);
            }
            Command::Move => {
                (draft.source, draft.symmetry, self.tool) =
                    (Some(region), Some(Symmetry::IDENTITY), Tool::Move)
            }
            Command::Stack => (draft.source, self.tool) = (Some(region), Tool::Stack),
        }
        Ok(())
    }

    /// Switches to the paste tool, with the clipboard following the cursor.
    pub(crate) fn begin_paste(&mut self, editor: &Editor) {
        self.cancel();
        self.tool = Tool::Paste;
        let Some((grid, build_camera)) = editor.clipboard().zip(self.build_camera.as_mut()) else { return };
        build_camera.make_room(grid.size().max_element().into());
        let mut draft = Draft { symmetry: Some(Symmetry::IDENTITY), ..Draft::new(grid.region(), Face::PosY) };
        draft.stand_on(CellPos::containing(build_camera.pivot() + DVec3::Y * 0.5));
        self.carried = Arc::downgrade(grid);
        (self.draft, self.drag) = (Some(draft), Some(Drag::Carrying));
    }
}
