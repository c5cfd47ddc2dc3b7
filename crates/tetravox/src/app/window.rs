//! The window's events, and a frame for each redraw.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use crate::app::driver::Driver;
use crate::app::interface::InterfacePainter;
use crate::app::pointer::{GrabState, Pointer};
use crate::app::recovery::Recovery;
use crate::app::routing::{QueuedEvent, covers};
use crate::app::screen::{Screen, refused};
use crate::app::signals::QuitSignals;
use crate::app::{Context, Desktop, Game, WindowSettings};
use crate::input::Button;
use crate::render::{Gpu, RenderError, Target};
use crate::{Error, Result};

/// A hidden window gets no redraws, but its game must go on, and save.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);

pub(crate) fn run<G: Game>(desktop: Desktop, driver: Driver<G>) -> Result<()> {
    let signals = QuitSignals::catch().map_err(Error::other)?;
    let mut handler = Handler { driver, open_window: None, outcome: Ok(()), signals };
    let looped = desktop.0.run_app(&mut handler).map_err(refused);
    // A failed save matters more than what ended the game.
    match handler.driver.stop().and(handler.outcome).and(looped) {
        Err(Error::Render(RenderError::Device(cause))) if handler.driver.context.world.can_save() => {
            Err(RenderError::Device(format!("{cause}. The world is saved")).into())
        }
        outcome => outcome,
    }
}

struct Handler<G: Game> {
    driver: Driver<G>,
    open_window: Option<OpenWindow>,
    outcome: Result<()>,
    /// Dropped last, so that a save during a panic is not cut off.
    signals: QuitSignals,
}

/// The window, with the state that exists only while it is open.
pub(crate) struct OpenWindow {
    pub window: Arc<Window>,
    screen: Screen,
    painter: InterfacePainter,
    recovery: Recovery,
    pub egui_input: egui_winit::State,
    pub pointer: Pointer,
    pub queued_events: VecDeque<QueuedEvent>,
    /// `None` where the system does not let them be read. The game goes on without.
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::input::Gamepads>,
    settings: WindowSettings,
    last_start: Instant,
    last_end: Instant,
    was_drawn: bool,
}

impl<G: Game> Handler<G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let context = &mut self.driver.context;
        // The workers can load while the graphics start.
        context.update_world();
        let attributes = Window::default_attributes()
            .with_title(&context.window.title)
            .with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(event_loop.create_window(attributes).map_err(refused)?);
        let screen = Screen::new(event_loop, window.clone())?;
        context.start_graphics(screen.gpu.clone());
        let longest_side = screen.gpu.device().limits().max_texture_dimension_2d as usize;
        let egui = self.driver.egui.clone();
        self.open_window = Some(OpenWindow {
            painter: InterfacePainter::new(&screen.gpu, screen.format)?,
            recovery: Recovery::default(),
            egui_input: egui_winit::State::new(
                egui,
                egui::ViewportId::ROOT,
                &window,
                None,
                None,
                Some(longest_side),
            ),
            pointer: Pointer::default(),
            queued_events: VecDeque::new(),
            #[cfg(feature = "gamepad")]
            gamepads: crate::input::Gamepads::new().ok(),
            settings: WindowSettings { fullscreen: false, ..context.window.clone() },
            last_start: Instant::now(),
            last_end: Instant::now(),
            was_drawn: true,
            window,
            screen,
        });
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
            (event, Some(open_window)) => open_window.queued_events.push_back(QueuedEvent::Window(event)),
            (_, None) => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(open_window)) = (event, &mut self.open_window) {
            open_window.queued_events.push_back(QueuedEvent::RawMotion(delta.into()));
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

impl OpenWindow {
    fn frame<G: Game>(&mut self, driver: &mut Driver<G>, draws: bool) -> Result<()> {
        let started = Instant::now();
        let texture = if draws { self.screen.next_texture(driver.context.window.vsync)? } else { None };
        self.route_queued_events(&mut driver.context);
        #[cfg(feature = "gamepad")]
        self.poll_gamepads(&mut driver.context.input);
        let size = <[u32; 2]>::from(self.window.inner_size());
        if !size.contains(&0) {
            driver.context.size = size;
        }
        let over_world = self.pointer.position().filter(|&at| !covers(&driver.egui, at));
        driver.context.input.set_cursor(
            over_world.map(|position| position / DVec2::from(driver.context.size.map(f64::from))),
        );

        let seconds = started.duration_since(self.last_start).as_secs_f64();
        self.last_start = started;
        let mut output = driver.frame(seconds, self.egui_input.take_egui_input(&self.window))?;
        if self.pointer.grab_state() == GrabState::Grabbed {
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui_input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.apply_window_requests(&mut driver.context);

        let drawn =
            self.draw(driver, output, texture).or_else(|failure| self.recover(&mut driver.context, failure));
        self.last_end = Instant::now();
        Ok(drawn?)
    }

    fn draw<G: Game>(
        &mut self,
        driver: &mut Driver<G>,
        output: egui::FullOutput,
        texture: Option<wgpu::SurfaceTexture>,
    ) -> Result<(), RenderError> {
        let Context { world, view, extras, graphics, .. } = &mut driver.context;
        let color = texture.as_ref().map(|frame| frame.texture.create_view(&Default::default()));
        if let Some((color, (_, renderer))) = color.as_ref().zip(graphics.as_mut()) {
            renderer.draw(world, view, extras, &Target::new(color));
        }
        self.painter.paint(&self.screen.gpu, &driver.egui, output, color.as_ref())?;
        self.was_drawn = texture.is_some();
        match texture {
            Some(texture) => {
                self.window.pre_present_notify();
                self.screen.gpu.queue().present(texture);
            }
            // Uploads pile up until something is submitted.
            None => drop(self.screen.gpu.queue().submit([])),
        }
        self.screen.gpu.check()
    }

    /// Replaces a lost device, and all that was made on it. Any other failure would only happen again.
    fn recover(&mut self, context: &mut Context, failure: RenderError) -> Result<(), RenderError> {
        let renew = || {
            self.screen.renew()?;
            Ok(self.painter.move_to(&self.screen.gpu, self.screen.format)?)
        };
        if !context.gpu().is_some_and(Gpu::is_lost) || !self.recovery.retry(renew) {
            return Err(failure);
        }
        context.start_graphics(self.screen.gpu.clone());
        self.egui_input
            .set_max_texture_side(self.screen.gpu.device().limits().max_texture_dimension_2d as usize);
        Ok(())
    }

    /// A pad reports to every program, so what it does while another has the focus is dropped.
    #[cfg(feature = "gamepad")]
    fn poll_gamepads(&mut self, input: &mut crate::input::Input) {
        match &mut self.gamepads {
            Some(gamepads) if self.window.has_focus() => gamepads.poll(input),
            Some(gamepads) => gamepads.poll(&mut Default::default()),
            None => {}
        }
    }

    fn apply_window_requests(&mut self, context: &mut Context) {
        if context.window.title != self.settings.title {
            self.window.set_title(&context.window.title);
        }
        if context.window.fullscreen != self.settings.fullscreen {
            self.window.set_fullscreen(context.window.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.settings.clone_from(&context.window);
        if context.wants_pointer == (self.pointer.grab_state() != GrabState::Free) {
            return;
        }
        let grab = |mode| self.window.set_cursor_grab(mode).is_ok();
        let grab_state = match context.wants_pointer {
            // Each platform has only one of the two, and some have neither.
            true if grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined) => GrabState::Grabbed,
            true => GrabState::Refused,
            false => {
                grab(CursorGrabMode::None);
                GrabState::Free
            }
        };
        self.window.set_cursor_visible(grab_state != GrabState::Grabbed);
        self.pointer.set_grab_state(grab_state);
        self.egui_input.egui_input_mut().events.push(egui::Event::PointerGone);
        // The click that took the pointer must not act on the world too, and no key may stick under a menu.
        match grab_state {
            GrabState::Free => context.input.release_all(),
            _ => Button::ALL
                .iter()
                .filter(|button| button.is_mouse())
                .for_each(|&button| context.input.release(button)),
        }
    }
}
