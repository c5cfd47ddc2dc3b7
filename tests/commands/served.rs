//! A running `tetravox serve`.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::program::{Folder, Run};

/// Dropping it kills it.
pub(crate) struct Served {
    child: Option<Child>,
    pub invite: String,
    #[cfg_attr(not(unix), allow(dead_code))]
    pub owner: String,
}

impl Served {
    pub(crate) fn start(folder: &Folder, arguments: &str) -> Self {
        let mut child = folder.start(&format!("serve {arguments}"));
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut field = |name: &str| {
            Some(serde_json::from_str::<Value>(&lines.next()?.ok()?).ok()?[name].as_str()?.to_owned())
        };
        match field("invite").zip(field("owner")) {
            Some((invite, owner)) => Self { child: Some(child), invite, owner },
            None => panic!("it has printed no invites: {:?}", Run::of(child)),
        }
    }

    /// Stops it as a service manager would.
    #[cfg(unix)]
    pub(crate) fn stop(mut self) -> Run {
        let child = self.child.take().unwrap();
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::TERM,
        )
        .unwrap();
        Run::of(child)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.iter_mut().for_each(|child| drop(child.kill().and_then(|()| child.wait())));
    }
}

/// Asks until there is an answer. Only a failing test waits as long as it may.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
