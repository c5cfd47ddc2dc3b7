//! Running one line.

use std::io::Write;

use tetravox_world::World;

use crate::call::Call;
use crate::words::command_text;
use crate::{Console, ConsoleError, Outcome, commands};

impl Console {
    /// Runs a line, and writes each answer as a line of its own as soon as it is known. A blank line or a
    /// comment does nothing. To watch or cancel a long one, call this within [`World::with_progress`].
    ///
    /// # Errors
    /// When the line is not a command, the command fails, or `answers` does.
    pub fn run(
        &mut self,
        world: &mut World,
        line: &str,
        answers: &mut dyn Write,
    ) -> Result<Outcome, ConsoleError> {
        let Some((name, arguments)) = command_text(line) else { return Ok(Outcome::Done) };
        let command = commands::find(name)?;
        let words = self.words(world, command.syntax(), arguments)?;
        let mut call = Call { world, console: self, words, answers, outcome: Outcome::Done };
        (command.run)(&mut call)?;
        Ok(call.outcome)
    }
}
