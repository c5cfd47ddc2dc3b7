use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tetravox_world::{Area, Executor, JobSet, Priority, Workers, World, WorldError};

use crate::Ground;

/// How long a test waits for what should come at once.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Workers whose one thread is busy until the sender is dropped.
fn busy_worker() -> (Workers, Sender<()>) {
    let (workers, (release, released), (begin, begun)) = (Workers::new(1).unwrap(), channel(), channel());
    workers.spawn(Priority::IDLE, move |_| (begin.send(()), released.recv()));
    begun.recv_timeout(TIMEOUT).unwrap();
    (workers, release)
}

#[test]
fn jobs_run_by_priority_and_then_in_order_and_a_cancelled_one_never() {
    let ((workers, release), (sender, ran)) = (busy_worker(), channel());
    let priorities = [Priority::IDLE, Priority::at_distance(90.0), Priority::at_distance(5.0)];
    let jobs = [0, 1, 2, 1, 2].into_iter().enumerate().map(|(number, priority)| {
        let sender = sender.clone();
        workers.spawn(priorities[priority], move |_| sender.send(number).unwrap())
    });
    let cancelled = Vec::from_iter(jobs).pop().unwrap();
    cancelled.progress().cancel();
    drop((release, sender));
    assert_eq!(Vec::from_iter(ran), [2, 1, 3, 0]);
    assert!(matches!(cancelled.wait(), Err(WorldError::Cancelled)));
}

#[test]
fn urgent_and_blocking_jobs_maps_and_waits_get_past_a_busy_worker() {
    let ((workers, _release), (sender, ran)) = (busy_worker(), channel());
    let other = sender.clone();
    workers.spawn(Priority::URGENT, move |_| sender.send(()));
    workers.spawn_blocking(move |_| other.send(()));
    assert_eq!([ran.recv_timeout(TIMEOUT), ran.recv_timeout(TIMEOUT)], [Ok(()); 2]);
    assert_eq!(workers.spawn(Priority::IDLE, |_| 7).wait().unwrap(), 7);
    assert_eq!(workers.map(vec![1; 100], |one| one + 1), [2; 100]);
}

#[test]
fn a_map_keeps_the_order_for_any_length_and_threads() {
    for workers in [1, 3, 8].map(|threads| Workers::new(threads).unwrap()) {
        for length in [0, 1, 15, 16, 17, 1000] {
            assert!(
                workers
                    .map(Vec::from_iter(0..length), |item| 2 * item)
                    .into_iter()
                    .eq((0..length).map(|item| 2 * item))
            );
        }
    }
}

#[test]
fn a_panic_is_the_error_of_its_job_and_the_worker_goes_on() {
    let (workers, (sender, ran)) = (Workers::new(1).unwrap(), channel());
    let failing = workers.spawn(Priority::IDLE, |_| panic!("out of {}", "gravel"));
    workers.spawn(Priority::IDLE, move |_| sender.send(()));
    ran.recv_timeout(TIMEOUT).unwrap();
    assert!(
        matches!(failing.wait(), Err::<(), _>(WorldError::JobPanicked(message)) if message == "out of gravel")
    );
}

#[test]
fn a_set_gives_only_the_latest_result_even_if_an_earlier_job_ends_last() {
    let (mut jobs, (release, released), (begin, begun)) =
        (JobSet::new(&Workers::new(2).unwrap()), channel::<()>(), channel());
    jobs.spawn("chunk", Priority::IDLE, move |progress| {
        _ = (begin.send(false), released.recv());
        begin.send(progress.is_cancelled()).map_or(0, |()| 1)
    });
    begun.recv_timeout(TIMEOUT).unwrap();
    jobs.spawn("chunk", Priority::IDLE, |_| 2);
    jobs.wait();
    drop(release);
    assert_eq!(begun.recv_timeout(TIMEOUT), Ok(true));
    assert_eq!(
        Vec::from_iter(jobs.take_finished().map(|(key, result)| (key, result.unwrap()))),
        [("chunk", 2)]
    );
    assert!(jobs.is_empty());
}

/// Runs its tasks only when it is told to.
#[derive(Clone, Default)]
struct Host(Arc<Mutex<Vec<Task>>>);

type Task = Box<dyn FnOnce() + Send>;

impl Host {
    /// Says whether there was a task.
    fn run_one(&self) -> bool {
        let task = self.0.lock().unwrap().pop();
        task.map(|task| task()).is_some()
    }
}

impl Executor for Host {
    fn threads(&self) -> usize {
        2
    }

    fn spawn(&self, task: Task) {
        self.0.lock().unwrap().push(task);
    }
}

#[test]
fn a_world_loads_on_a_hosts_executor_and_on_nothing_else() {
    let host = Host::default();
    let mut world =
        World::builder(Ground::default()).workers(Workers::with_executor(host.clone())).build().unwrap();
    world.add_viewer(Area::sphere([0.0; 3], 0.0));
    (0..3).for_each(|_| world.update());
    assert_eq!((world.chunks().len(), host.0.lock().unwrap().len()), (0, 2));
    while host.run_one() {}
    world.update();
    assert!(world.pending_columns() == 0 && world.chunks().len() >= 27);
}

#[test]
fn a_host_gets_its_thread_back_after_each_job() {
    let host = Host::default();
    let workers = Workers::with_executor(host.clone());
    let jobs = Vec::from_iter((0..5).map(|_| workers.spawn(Priority::IDLE, |_| ())));
    for done in 1..=5 {
        assert!(host.run_one());
        assert_eq!(jobs.iter().filter(|job| job.is_finished()).count(), done);
    }
    assert!(!host.run_one());
}

#[test]
fn without_threads_and_time_an_update_runs_one_job_the_nearest_first() {
    let workers = Workers::without_threads(Duration::ZERO);
    let mut world = World::builder(Ground::default()).workers(workers).build().unwrap();
    world.add_viewer(Area::sphere([16.0; 3], 64.0));
    (0..2).for_each(|_| world.update());
    assert!(
        world.chunks().len() > 0 && world.chunks().all(|(position, _)| (position.x, position.z) == (0, 0))
    );
}
