//! Running a slow line on another thread.

use std::io::Write;
use std::thread::JoinHandle;

use tetravox_world::World;

use crate::error::Result;
use crate::words::command_text;
use crate::{Console, ConsoleError, Outcome, commands};

/// A line that is running on a [fork](World::fork) of the world, and writing its answers to a `W`.
#[derive(Debug)]
pub struct Errand<W>(JoinHandle<Done<W>>);

#[derive(Debug)]
struct Done<W> {
    fork: World,
    console: Console,
    answers: W,
    outcome: Result<Outcome>,
}

impl<W> Errand<W> {
    /// Whether [`Console::finish`] would not have to wait.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}

impl Console {
    /// Starts a line on another thread if its command can take long, so that a game goes on drawing.
    /// `None` means that the line is one to [`run`](Self::run).
    ///
    /// # Errors
    /// When the line is not a command, or no thread can be started.
    pub fn start<W: Write + Default + Send + 'static>(
        &self,
        world: &World,
        line: &str,
    ) -> Result<Option<Errand<W>>, ConsoleError> {
        let Some((name, _)) = command_text(line) else { return Ok(None) };
        if !commands::find(name)?.works_on_regions() {
            return Ok(None);
        }
        let mut console = Self {
            clipboard: self.clipboard.clone(),
            mirror: self.mirror.clone(),
            is_interactive: self.is_interactive,
            defers_imports: self.defers_imports,
            ..Self::default()
        };
        let (mut fork, line) = (world.fork()?, line.to_owned());
        let thread = std::thread::Builder::new().spawn(move || {
            let mut answers = W::default();
            let outcome = console.run(&mut fork, &line, &mut answers);
            Done { fork, console, answers, outcome }
        });
        Ok(Some(Errand(thread.map_err(|error| ConsoleError::Refused(error.to_string()))?)))
    }

    /// Waits for an errand and makes its change, as [`run`](Self::run) would have. Cells that it did not
    /// change stay as they have become meanwhile. Gives its answers too.
    pub fn finish<W: Default>(
        &mut self,
        world: &mut World,
        errand: Errand<W>,
    ) -> (W, Result<Outcome, ConsoleError>) {
        match errand.0.join() {
            Ok(Done { fork, console, answers, outcome }) => {
                (answers, outcome.and_then(|outcome| self.adopt(world, &fork, console).map(|()| outcome)))
            }
            Err(_) => (W::default(), Err(ConsoleError::Refused("the command broke off".into()))),
        }
    }

    fn adopt(&mut self, world: &mut World, fork: &World, other: Self) -> Result {
        // Blocks hold materials by their place in the list, so the two lists must not have grown apart.
        let (ours, theirs) = (world.materials().clone(), fork.materials());
        if ours.iter().zip(theirs.iter()).any(|(ours, theirs)| ours != theirs) {
            return Err(ConsoleError::Refused("a material was added meanwhile: run it again".into()));
        }
        for (_, definition) in theirs.iter().skip(ours.iter().len()) {
            world.add_material(definition.clone())?;
        }
        if let Some(change) = other.history.last() {
            world.apply(change)?;
            self.history.push_step(change.clone());
        }
        if other.has_new_clipboard {
            self.clipboard = other.clipboard;
        }
        self.deferred_import = other.deferred_import;
        Ok(())
    }
}
