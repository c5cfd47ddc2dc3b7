//! Clocks and memory.

use std::time::{Duration, Instant};

/// How long something took.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub elapsed: Duration,
    /// This thread's CPU time, or the elapsed time where the system does not report that.
    pub own: Duration,
}

pub(super) fn timed(work: impl FnOnce()) -> Timing {
    let (start, own_start) = (Instant::now(), thread_time());
    work();
    let elapsed = start.elapsed();
    Timing { elapsed, own: thread_time().zip(own_start).map_or(elapsed, |(now, start)| now - start) }
}

#[cfg(unix)]
fn thread_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(unix))]
fn thread_time() -> Option<Duration> {
    None
}

/// The process's peak resident set size. It is known only on Linux.
pub(super) fn peak_memory_mib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix("kB")?.trim().parse::<u64>().ok()? / 1024)
}
