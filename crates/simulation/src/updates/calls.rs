//! Calling a game's callbacks. They run on a fork in a job, so one that never returns can be left behind.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tetravox_chunk::CellPos;
use tetravox_world::internal::panic_message;
use tetravox_world::{Progress, World, WorldError};

use super::rule::Rule;
use super::update::{Effects, Update};
use crate::SimulationError;
use crate::seed::random_at;

/// A rule's place in the list, and the cell that it is due for.
pub(super) type Call = (usize, CellPos);

pub(super) enum Outcome {
    /// With the first failure.
    Done(Effects, Option<SimulationError>),
    /// The time ran out in this call, and nothing counts.
    TimedOut(Call),
}

#[allow(clippy::disallowed_methods, reason = "a browser does not get to the timed wait")]
pub(super) fn run(
    world: &World,
    rules: &[Rule],
    calls: Vec<Call>,
    tick: u64,
    limit: Duration,
) -> Result<Outcome, WorldError> {
    let (calls, current) = (Arc::new(calls), Arc::new(AtomicUsize::new(0)));
    let (mut fork, rules, (finished, has_finished)) = (world.fork()?, rules.to_vec(), mpsc::channel::<()>());
    let job = world.workers().spawn_blocking({
        let (calls, current) = (calls.clone(), current.clone());
        move |progress| {
            let _finished = finished;
            call_each(&mut fork, &rules, &calls, tick, &current, progress)
        }
    });
    // In a browser, the standard library has no clock to time the wait with.
    if world.workers().threads() > 0
        && !tetravox_platform::IS_BROWSER
        && has_finished.recv_timeout(limit) == Err(mpsc::RecvTimeoutError::Timeout)
    {
        job.progress().cancel();
        return Ok(Outcome::TimedOut(calls[current.load(Ordering::Relaxed)]));
    }
    job.wait()
}

fn call_each(
    world: &mut World,
    rules: &[Rule],
    calls: &[Call],
    tick: u64,
    current: &AtomicUsize,
    progress: &Progress,
) -> Outcome {
    let (mut all, mut failure) = (Effects::default(), None);
    for (number, &(rule, cell)) in calls.iter().enumerate().take_while(|_| !progress.is_cancelled()) {
        current.store(number, Ordering::Relaxed);
        // An earlier call may have changed the block.
        let Some(block) = world.block(cell).filter(|&block| rules[rule].subject.is_in(block)) else {
            continue;
        };
        let random = random_at(cell.to_ivec3(), tick ^ (rule as u64) << 48);
        let mut update = Update { world, cell, block, tick, random, effects: Effects::default() };
        let outcome = catch_unwind(AssertUnwindSafe(|| (rules[rule].callback)(&mut update)))
            .unwrap_or_else(|panic| Err(format!("it panicked: {}", panic_message(&*panic)).into()));
        let Effects { cells, scheduled } = update.effects;
        match outcome {
            Ok(()) => {
                all.cells.extend(cells);
                all.scheduled.extend(scheduled);
            }
            Err(cause) => {
                cells.iter().rev().for_each(|change| drop(world.set(change.cell, change.before)));
                failure.get_or_insert(SimulationError::Callback { cell, cause: cause.into() });
            }
        }
    }
    Outcome::Done(all, failure)
}
