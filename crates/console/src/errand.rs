//! Running a slow line on another thread.

use std::io::Write;
use std::thread::JoinHandle;

use tetravox_world::{Progress, World, WorldError};

use crate::error::Result;
use crate::words::command_text;
use crate::{Console, ConsoleError, Outcome, commands};

/// A line that is running on a [fork](World::fork) of the world, and writing its answers to a `W`.
#[derive(Debug)]
pub struct Errand<W>(JoinHandle<Done<W>>, Progress);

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
        self.0.is_finished() || self.1.is_cancelled()
    }

    /// How far it has come. Once that is cancelled, [`Console::finish`] returns at once and changes nothing.
    pub fn progress(&self) -> &Progress {
        &self.1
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
        let progress = Progress::new();
        let reported = progress.clone();
        let thread = std::thread::Builder::new().spawn(move || {
            let mut answers = W::default();
            let outcome = fork.with_progress(&reported, |fork| console.run(fork, &line, &mut answers));
            Done { fork, console, answers, outcome }
        });
        Ok(Some(Errand(thread.map_err(|error| ConsoleError::Refused(error.to_string()))?, progress)))
    }

    /// Waits for an errand and makes its change, as [`run`](Self::run) would have. Cells that it did not
    /// change stay as they have become meanwhile. Gives its answers too.
    pub fn finish<W: Default>(
        &mut self,
        world: &mut World,
        errand: Errand<W>,
    ) -> (W, Result<Outcome, ConsoleError>) {
        if errand.1.is_cancelled() {
            return (W::default(), Err(WorldError::Cancelled.into()));
        }
        match errand.0.join() {
            Ok(Done { fork, console, answers, outcome }) => {
                (answers, outcome.and_then(|outcome| self.adopt(world, &fork, console).map(|()| outcome)))
            }
            Err(_) => (W::default(), Err(ConsoleError::Refused("the command broke off".into()))),
        }
    }

    fn adopt(&mut self, world: &mut World, fork: &World, other: Self) -> Result {
        let copied = other.clipboard.filter(|_| other.has_new_clipboard);
        let copied = copied.map(|grid| world.grid_from_fork(fork, &grid)).transpose()?;
        if let Some(change) = other.history.last() {
            self.history.push_step(world.apply_from_fork(fork, change)?);
        }
        self.clipboard = copied.or(self.clipboard.take());
        self.deferred_import = other.deferred_import;
        Ok(())
    }
}
