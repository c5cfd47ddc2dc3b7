use std::fmt::Display;
use std::io::Write;

use tetravox_chunk::{Block, Material};
use tetravox_edit::Plan;
use tetravox_shape::Shape;
use tetravox_world::{Change, World};

use crate::error::Result;
use crate::words::Words;
use crate::{Console, ConsoleError, Outcome, parse_shape};

/// One run of a command. The command reads all its words, calls [`Words::end`], and only then acts.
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

    /// Makes a change one step of the history, even an empty one: a script cannot know that it was.
    pub(crate) fn record(&mut self, change: Change) {
        self.console.history.push_step(change);
    }

    /// Applies a plan as it is.
    pub(crate) fn apply(&mut self, plan: &Plan) -> Result {
        let change = plan.apply(self.world)?;
        self.record(change);
        Ok(())
    }

    /// Applies a plan, and its copies if a mirror is set.
    pub(crate) fn build(&mut self, plan: &Plan) -> Result {
        let repeated = self.console.mirror.as_ref().map(|mirror| mirror.repeat(plan));
        self.apply(repeated.as_ref().unwrap_or(plan))
    }

    pub(crate) fn answer(&mut self, line: impl Display) -> Result {
        writeln!(self.answers, "{line}").map_err(ConsoleError::Output)
    }
}
