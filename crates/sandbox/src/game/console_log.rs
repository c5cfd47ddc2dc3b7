//! The lines typed into the console, and their answers. They run in order, the slow ones in a job.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Write};

use tetravox::console::{BackgroundCommand, Console, ConsoleError, Outcome};
use tetravox::prelude::*;
use tetravox::world::Progress;

use crate::sharing::commands::{self, Request};

const LINES_KEPT: usize = 400;
/// A query is stopped once it has written this many bytes.
const LONGEST_ANSWER: usize = 24_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    Typed,
    Answer,
    Mistake,
}

#[derive(Default)]
pub(crate) struct ConsoleLog {
    log: VecDeque<(String, LineKind)>,
    waiting: VecDeque<String>,
    running: Option<(String, BackgroundCommand<LimitedBuffer>)>,
}

#[derive(Default)]
struct LimitedBuffer(Vec<u8>);

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() > LONGEST_ANSWER {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ConsoleLog {
    pub(crate) fn log(&self) -> impl Iterator<Item = &(String, LineKind)> {
        self.log.iter()
    }

    pub(crate) fn note(&mut self, text: impl Display, kind: LineKind) {
        self.log.extend(text.to_string().lines().map(|line| (line.into(), kind)));
        self.log.drain(..self.log.len().saturating_sub(LINES_KEPT));
    }

    pub(crate) fn send(&mut self, line: String) {
        self.waiting.push_back(line);
    }

    /// Takes the next line if it is one for a shared world's server, and nothing else is running.
    pub(crate) fn take_request(
        &mut self,
        world: &World,
        console: &Console,
    ) -> Option<anyhow::Result<Request>> {
        let request =
            commands::parse(self.waiting.front().filter(|_| self.running.is_none())?, console, world)?;
        if let Some(line) = self.waiting.pop_front() {
            self.note(format_args!("> {line}"), LineKind::Typed);
        }
        Some(request)
    }

    /// If the next line asks for help, answers for a shared world's commands.
    pub(crate) fn add_shared_help(&mut self) {
        let Some(line) = self.waiting.front().filter(|_| self.running.is_none()) else { return };
        let (lines, is_all) = commands::help(line, true);
        self.note(lines.join("\n"), LineKind::Answer);
        self.waiting.pop_front_if(|_| is_all);
    }

    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The line that is in a job, and how far it has come.
    pub(crate) fn running(&self) -> Option<(&str, &Progress)> {
        self.running.as_ref().map(|(line, command)| (line.as_str(), command.progress()))
    }

    /// Cancels the line that is running, and those after it, which may depend on it.
    pub(crate) fn cancel(&mut self) {
        self.waiting.clear();
        self.running.iter().for_each(|(_, command)| command.progress().cancel());
    }

    /// Goes on with the next line, and gives its outcome once it has one.
    pub(crate) fn advance(
        &mut self,
        world: &mut World,
        console: &mut Console,
    ) -> Option<Result<Outcome, ConsoleError>> {
        if self.running.is_none() {
            let line = self.waiting.pop_front()?;
            self.note(format_args!("> {line}"), LineKind::Typed);
            let mut answers = LimitedBuffer::default();
            let command = match console.start(world, &line) {
                Ok(Some(command)) => command,
                Ok(None) => {
                    let outcome = console.run(world, &line, &mut answers);
                    return Some(self.report(answers, outcome));
                }
                Err(error) => return Some(self.report(answers, Err(error))),
            };
            self.running = Some((line, command));
        }
        self.running.as_ref().filter(|(_, command)| command.is_finished())?;
        self.finish(world, console)
    }

    /// Waits for the line that is in a job.
    pub(crate) fn finish(
        &mut self,
        world: &mut World,
        console: &mut Console,
    ) -> Option<Result<Outcome, ConsoleError>> {
        let (answers, outcome) = console.finish(world, self.running.take()?.1);
        Some(self.report(answers, outcome))
    }

    fn report(
        &mut self,
        answers: LimitedBuffer,
        outcome: Result<Outcome, ConsoleError>,
    ) -> Result<Outcome, ConsoleError> {
        self.note(String::from_utf8_lossy(&answers.0), LineKind::Answer);
        if let Err(ConsoleError::Output(_)) = outcome {
            self.note("There is more: `tetravox edit` prints it all.", LineKind::Answer);
            return Ok(Outcome::Done);
        }
        outcome.inspect_err(|error| self.note(error, LineKind::Mistake))
    }
}
