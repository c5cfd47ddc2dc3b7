//! A game in a desktop's window: winit's events, and a frame for each redraw.

mod desktop;
mod events;
mod open_window;
mod signals;

use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

pub use desktop::Desktop;

use crate::app::Game;
use crate::app::driver::Driver;
use crate::app::screen::window_error;
use crate::{Error, Result};
use open_window::OpenWindow;
use signals::QuitSignals;

/// A hidden window gets no redraws, but its game must go on, and save.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);

pub(crate) fn run<G: Game>(desktop: Desktop, driver: Driver<G>) -> Result<()> {
    let signals = QuitSignals::catch().map_err(Error::other)?;
    let mut handler = Handler { driver, open_window: None, outcome: Ok(()), signals };
    let looped = desktop.0.run_app(&mut handler).map_err(window_error);
    handler.driver.finish(handler.outcome.and(looped))
}

struct Handler<G: Game> {
    driver: Driver<G>,
    open_window: Option<OpenWindow>,
    outcome: Result<()>,
    /// Dropped last, so that a save during a panic is not cut off.
    signals: QuitSignals,
}

impl<G: Game> Handler<G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        // The workers can load while the graphics start.
        self.driver.context.update_world();
        let open_window = OpenWindow::new(event_loop, &mut self.driver)?;
        self.open_window = Some(open_window);
        self.driver.start()
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop, draws: bool) {
        if let Some(open_window) = self.open_window.as_mut().filter(|_| !event_loop.exiting()) {
            self.outcome = open_window.frame(&mut self.driver, draws);
        }
        if self.outcome.is_err() || self.driver.context.wants_to_quit {
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Handler<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open_window.is_none() {
            self.outcome = self.open(event_loop).inspect_err(|_| event_loop.exit());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Driver { context, game, .. } = &mut self.driver;
        match (event, &mut self.open_window) {
            (WindowEvent::RedrawRequested, _) => self.frame(event_loop, true),
            (WindowEvent::CloseRequested, _) if !game.may_close(context) => {}
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (event, Some(open_window)) => open_window.receive(event),
            (_, None) => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(open_window)) = (event, &mut self.open_window) {
            open_window.receive_motion(delta.into());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.signals.was_received() {
            return event_loop.exit();
        }
        let Some(open_window) = &self.open_window else { return };
        let (idle, was_drawn) = (open_window.last_end.elapsed(), open_window.was_drawn);
        if was_drawn || idle >= HIDDEN_FRAME {
            open_window.window.request_redraw();
        }
        if idle >= 2 * HIDDEN_FRAME {
            self.frame(event_loop, false);
        }
        event_loop.set_control_flow(ControlFlow::wait_duration(HIDDEN_FRAME));
    }

    /// Some systems end the process without returning from the loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.outcome = self.driver.stop().and(std::mem::replace(&mut self.outcome, Ok(())));
        self.driver.context.graphics = None;
        self.open_window = None;
    }
}
