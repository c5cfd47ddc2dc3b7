//! The engine's jobs on Bevy's task pools.

use bevy::tasks::{AsyncComputeTaskPool, ComputeTaskPool, IoTaskPool, TaskPool};
use tetravox::world::{Executor, Workers};

/// Workers that run on Bevy's task pools, for a world that you build yourself.
pub fn workers() -> Workers {
    Workers::with_executor(TaskPools)
}

/// Each pool is looked up when it is needed, so that `TaskPoolPlugin` has had its chance to size it.
struct TaskPools;

impl Executor for TaskPools {
    fn threads(&self) -> usize {
        AsyncComputeTaskPool::get_or_init(TaskPool::new).thread_num()
    }

    fn spawn(&self, task: Box<dyn FnOnce() + Send>) {
        AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(async move { task() }).detach();
    }

    fn spawn_blocking(&self, task: Box<dyn FnOnce() + Send>) {
        IoTaskPool::get_or_init(TaskPool::new).spawn(async move { task() }).detach();
    }

    fn broadcast(&self, helpers: usize, share: &(dyn Fn() + Sync)) {
        ComputeTaskPool::get_or_init(TaskPool::new).scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(async { share() }));
            share();
        });
    }
}
