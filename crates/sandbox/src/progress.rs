//! Showing on standard error how far long work has come, and cancelling it on an interruption.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tetravox::world::Progress;

use crate::interruption::{Interruption, POLL_INTERVAL};
use crate::output;

/// Quick work shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(500);
const STEPS: f32 = 1000.0;
/// The time between lines of progress when standard error is not a terminal.
const LOG_PAUSE: Duration = Duration::from_secs(2);

/// One thread that watches any number of tasks in turn, since a script may have a million lines.
pub(crate) struct ProgressReporter {
    task: Arc<Mutex<Option<Task>>>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

struct Task {
    label: &'static str,
    progress: Progress,
    due: Instant,
    /// The progress bar, while it is on the terminal.
    bar: Option<ProgressBar>,
}

impl ProgressReporter {
    pub(crate) fn new(interruption: &Interruption) -> io::Result<Self> {
        let (task, (alive, dropped)) = (Arc::default(), channel());
        let (watched, interruption) = (Arc::clone(&task), interruption.clone());
        std::thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let Some(task) = &mut *lock(&watched) else { continue };
                if interruption.is_requested() {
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
            Some(Task { label, progress: progress.clone(), due: Instant::now() + QUIET_TIME, bar: None });
        let outcome = work(&progress);
        lock(&self.task).take().iter_mut().for_each(Task::erase);
        outcome
    }

    /// Takes the bar off the terminal for a while, so that something else can be written there.
    pub(crate) fn hide(&self) {
        lock(&self.task).iter_mut().for_each(Task::erase);
    }
}

fn lock(task: &Mutex<Option<Task>>) -> MutexGuard<'_, Option<Task>> {
    task.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Task {
    fn show(&mut self) {
        let (stage, fraction) = (self.progress.stage(), self.progress.fraction());
        let name = if stage.is_empty() { self.label } else { stage };
        if Instant::now() < self.due || name.is_empty() {
            return;
        }
        if io::stderr().is_terminal() {
            let template = if stage.is_empty() { "{spinner} {msg}" } else { "{msg:12} {bar:40} {percent}%" };
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
            bar.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
            bar.set_message(name);
            bar.set_position((fraction * STEPS) as u64);
        } else {
            self.due = Instant::now() + LOG_PAUSE;
            output::tell(if stage.is_empty() {
                name.to_owned()
            } else {
                format!("{stage} {:.0}%", fraction * 100.0)
            });
        }
    }

    fn erase(&mut self) {
        self.due = self.due.max(Instant::now() + QUIET_TIME);
        self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
    }
}
