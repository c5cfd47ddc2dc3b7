//! Showing on standard error how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use tetravox::formats::Progress;

use crate::interruption::{GLANCE, Interruption};

/// Quick work shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);
/// A log gets whole lines, and fewer.
const LOG_PAUSE: Duration = Duration::from_secs(2);

/// Runs work, shows its progress meanwhile, and cancels it on an interruption. `label` stands in until the
/// work names a stage.
pub(crate) fn watch<T>(label: &str, interruption: &Interruption, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::new();
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut meter = Meter { due: Instant::now() + PATIENCE, is_drawn: false };
            while finished.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                if interruption.has_come() {
                    progress.cancel();
                }
                meter.show(label, progress);
            }
            if meter.is_drawn {
                drop(write!(io::stderr(), "\r{:40}\r", ""));
            }
        });
        let _working = working;
        work(progress)
    })
}

struct Meter {
    due: Instant,
    is_drawn: bool,
}

impl Meter {
    fn show(&mut self, label: &str, progress: &Progress) {
        if Instant::now() < self.due {
            return;
        }
        let text = match progress.stage() {
            "" => label.to_owned(),
            stage => format!("{stage} {:.0}%", progress.fraction() * 100.0),
        };
        self.is_drawn = io::stderr().is_terminal();
        self.due = Instant::now() + if self.is_drawn { REDRAW } else { LOG_PAUSE };
        drop(if self.is_drawn {
            write!(io::stderr(), "\r{text:40}")
        } else {
            writeln!(io::stderr(), "{text}")
        });
    }
}
