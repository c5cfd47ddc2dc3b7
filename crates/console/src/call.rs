use std::fmt::Display;
use std::io::Write;

use tetravox_chunk::{Block, Material};
use tetravox_edit::Action;
use tetravox_shape::Shape;
use tetravox_world::{Change, World};

use crate::error::Result;
use crate::words::Words;
use crate::{Console, ConsoleError, Outcome, parse_shape};

/// One run of a command. The command reads all its words, and acts only once the line has ended.
pub(crate) struct Call<'a> {
    pub world: &'a mut World,
    pub console: &'a mut Console,
    pub words: Words<'a>,
    pub answers: &'a mut dyn Write,
    pub outcome: Outcome,
}

impl Call<'_> {
    pub(crate) fn material(&mut self) -> Result<Material> {
        Ok(self.world.material(self.words.required("the material")?)?)
    }

    /// Reads `MATERIAL [SHAPE [FILL]]`.
    pub(crate) fn block(&mut self) -> Result<Block> {
        let material = self.material()?;
        let shape = self.words.next().map_or(Ok(Shape::CUBE), parse_shape)?;
        let fill = self.words.next().map_or(Ok(Material::AIR), |name| self.world.material(name))?;
        Ok(Block::filled(shape, material, fill))
    }

    /// Checks that no words are left, and performs an action without forcing an undo step.
    pub(crate) fn perform(&mut self, action: Action) -> Result<Change> {
        self.words.end()?;
        Ok(self.console.editor.perform(self.world, &action)?)
    }

    /// The same for an action that builds. It adds an undo step even if nothing changed, so that a script can
    /// count its steps.
    pub(crate) fn build(&mut self, action: Action) -> Result {
        let change = self.perform(action)?;
        if change.is_empty() {
            self.console.history_mut().push_step(change);
        }
        Ok(())
    }

    pub(crate) fn answer(&mut self, line: impl Display) -> Result {
        writeln!(self.answers, "{line}").map_err(ConsoleError::Output)
    }
}
