//! Running a slow command as a background job.

use std::fmt;
use std::io::Write;

use tetravox_world::{Job, Progress, World, WorldError};

use crate::error::Result;
use crate::words::command_text;
use crate::{Console, ConsoleError, Outcome, commands};

/// A line that is running on a [fork](World::fork) of the world, and writing its answers to a `W`.
pub struct Errand<W>(Box<dyn Running<W>>);

/// The plain name of [`Errand`].
pub type BackgroundCommand<W> = Errand<W>;

struct Done<W> {
    fork: World,
    console: Console,
    answers: W,
    outcome: Result<Outcome>,
}

/// A [`Job`] as a trait object, which keeps the handle `Send` and `Sync` whatever `W` is.
trait Running<W>: Send + Sync {
    fn is_finished(&self) -> bool;
    fn progress(&self) -> &Progress;
    fn wait(self: Box<Self>) -> Result<Done<W>, WorldError>;
}

impl<W: Send> Running<W> for Job<Done<W>> {
    fn is_finished(&self) -> bool {
        Job::is_finished(self)
    }

    fn progress(&self) -> &Progress {
        Job::progress(self)
    }

    fn wait(self: Box<Self>) -> Result<Done<W>, WorldError> {
        Job::wait(*self)
    }
}

impl<W> Errand<W> {
    /// Whether [`Console::finish`] would not have to wait.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished() || self.progress().is_cancelled()
    }

    /// The job's progress. Once that is cancelled, [`Console::finish`] returns at once and changes nothing.
    pub fn progress(&self) -> &Progress {
        self.0.progress()
    }
}

impl<W: fmt::Debug> fmt::Debug for Errand<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Errand").field(self.progress()).finish()
    }
}

impl Console {
    /// Starts a line in a job if its command can take long, so that a game goes on drawing.
    /// `None` means that the line is one to [`run`](Self::run).
    ///
    /// # Errors
    /// When the line is not a command.
    pub fn start<W: Write + Default + Send + 'static>(
        &self,
        world: &World,
        line: &str,
    ) -> Result<Option<Errand<W>>, ConsoleError> {
        let Some((name, _)) = command_text(line) else { return Ok(None) };
        if !commands::find(name)?.is_slow() {
            return Ok(None);
        }
        // A fork has no player.
        let origin = Some(self.origin_in(world)?);
        let mut console = Self {
            editor: self.editor.fork(),
            origin,
            simulation: Default::default(),
            deferred_import: None,
            warning: None,
            ..*self
        };
        let (mut fork, line) = (world.fork()?, line.to_owned());
        Ok(Some(Errand(Box::new(world.workers().spawn_blocking(move |progress| {
            let mut answers = W::default();
            let outcome = fork.with_progress(progress, |fork| console.run(fork, &line, &mut answers));
            Done { fork, console, answers, outcome }
        })))))
    }

    /// Waits for a line that was [started](Self::start) and makes its change, as [`run`](Self::run) would have.
    /// Cells that it did not change stay as they have become meanwhile. Gives its answers too.
    pub fn finish<W: Default>(
        &mut self,
        world: &mut World,
        errand: Errand<W>,
    ) -> (W, Result<Outcome, ConsoleError>) {
        let done =
            if errand.progress().is_cancelled() { Err(WorldError::Cancelled) } else { errand.0.wait() };
        match done {
            Ok(Done { fork, console, answers, outcome }) => {
                (answers, outcome.and_then(|outcome| self.adopt(world, &fork, console).map(|()| outcome)))
            }
            Err(error) => (W::default(), Err(error.into())),
        }
    }

    fn adopt(&mut self, world: &mut World, fork: &World, forked: Self) -> Result {
        let change = self.editor.adopt(world, &forked.editor, fork)?;
        if change.is_empty() && forked.history().undo_count() > 0 {
            self.history_mut().push_step(change);
        }
        (self.deferred_import, self.warning) = (forked.deferred_import, forked.warning);
        Ok(())
    }
}
