//! Showing on standard error how far long work has come, and cancelling it on an interruption.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tetravox::world::Progress;

use crate::interruption::{GLANCE, Interruption};

/// Quick work shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
/// A log gets whole lines, and fewer.
const LOG_PAUSE: Duration = Duration::from_secs(2);

/// One thread that watches any number of tasks in turn, since a script may have a million lines.
pub(crate) struct Watcher {
    task: Arc<Mutex<Option<Task>>>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

struct Task {
    label: &'static str,
    progress: Progress,
    due: Instant,
    is_drawn: bool,
}

impl Watcher {
    pub(crate) fn new(interruption: &Interruption) -> io::Result<Self> {
        let (task, (alive, dropped)) = (Arc::default(), channel());
        let (watched, interruption) = (Arc::clone(&task), interruption.clone());
        std::thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                let Some(task) = &mut *lock(&watched) else { continue };
                if interruption.has_come() {
                    task.progress.cancel();
                }
                task.show();
            }
        })?;
        Ok(Self { task, _alive: alive })
    }

    /// Runs work and shows its progress meanwhile. `label` stands in until the work names a stage.
    pub(crate) fn watch<T>(&self, label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = Progress::new();
        *lock(&self.task) =
            Some(Task { label, progress: progress.clone(), due: Instant::now() + PATIENCE, is_drawn: false });
        let outcome = work(&progress);
        lock(&self.task).take().iter_mut().for_each(Task::erase);
        outcome
    }

    /// Takes the meter off the terminal for a while, so that something else can be written there.
    pub(crate) fn make_way(&self) {
        lock(&self.task).iter_mut().for_each(Task::erase);
    }
}

fn lock(task: &Mutex<Option<Task>>) -> MutexGuard<'_, Option<Task>> {
    task.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Task {
    fn show(&mut self) {
        let text = match self.progress.stage() {
            "" => self.label.to_owned(),
            stage => format!("{stage} {:.0}%", self.progress.fraction() * 100.0),
        };
        if Instant::now() < self.due || text.is_empty() {
            return;
        }
        self.is_drawn = io::stderr().is_terminal();
        self.due = Instant::now() + if self.is_drawn { REDRAW } else { LOG_PAUSE };
        drop(if self.is_drawn {
            write!(io::stderr(), "\r{text:40}")
        } else {
            writeln!(io::stderr(), "{text}")
        });
    }

    fn erase(&mut self) {
        self.due = self.due.max(Instant::now() + PATIENCE);
        if std::mem::take(&mut self.is_drawn) {
            drop(write!(io::stderr(), "\r{:40}\r", ""));
        }
    }
}
