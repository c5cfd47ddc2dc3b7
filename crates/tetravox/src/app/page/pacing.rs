//! Waiting for the next frame. Without threads, the world's jobs run meanwhile.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::de::DeserializeOwned;
use tetravox_platform::browser::page;
use tetravox_platform::{block_on, sleep};

use crate::render::Gpu;
use crate::world::World;
use crate::world::internal::WorldExt;

const POLL_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Pacing {
    submitted: u64,
    finished: Arc<AtomicU64>,
    /// How many frames may be unfinished when the next begins.
    overlap: u64,
    has_drawn_world: bool,
}

impl Pacing {
    pub(super) fn note_submission(&mut self, gpu: &Gpu, context: &crate::app::Context) {
        // The page keeps its cover on until there is more than sky to see, or will not be.
        let figures = context.figures();
        let has_world = figures.faces > 0 || figures.meshing == 0 && context.world.pending_columns() == 0;
        if has_world && !std::mem::replace(&mut self.has_drawn_world, true) {
            gpu.queue().on_submitted_work_done(|| page::notify("shown", &()));
        }
        // A software adapter needs the same cores as the game, so an overlap would only delay the input.
        self.overlap = (gpu.adapter().get_info().device_type != wgpu::DeviceType::Cpu).into();
        self.submitted += 1;
        let finished = self.finished.clone();
        gpu.queue().on_submitted_work_done(move || _ = finished.fetch_add(1, Relaxed));
    }

    /// Gives the page's answer, which comes when the screen is ready.
    pub(super) fn next_frame<T: DeserializeOwned>(&self, world: &World) -> io::Result<T> {
        // A browser would let frames pile up in the queue of a slow GPU.
        while self.submitted - self.finished.load(Relaxed) > self.overlap {
            sleep(if world.run_jobs() { Duration::ZERO } else { POLL_INTERVAL });
        }
        let mut answer = Box::pin(page::start("frame", &(), &[]));
        loop {
            if let Poll::Ready(answer) = answer.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return Ok(answer?.0);
            } else if !world.run_jobs() {
                return Ok(block_on(answer)?.0);
            }
            sleep(Duration::ZERO);
        }
    }
}
