//! The window, with the state that exists only while it is open.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use glam::DVec2;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window, WindowAttributes};

use super::events::Translator;
use crate::Result;
use crate::app::driver::Driver;
use crate::app::pointer::GrabState;
use crate::app::presenter::Presenter;
use crate::app::routing::{Event, Router};
use crate::app::screen::{Screen, window_error};
use crate::app::{Context, Game, WindowSettings};

pub(super) struct OpenWindow {
    pub window: Arc<Window>,
    presenter: Presenter,
    egui_input: egui_winit::State,
    translator: Translator,
    router: Router<Option<WindowEvent>>,
    /// `None` where the system does not let them be read. The game goes on without.
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::input::Gamepads>,
    settings: WindowSettings,
    /// A grab from before the window had the focus may have done nothing.
    must_grab_again: bool,
    last_start: Instant,
    pub last_end: Instant,
    pub was_drawn: bool,
}

fn attributes(context: &Context) -> WindowAttributes {
    let icon = context.icon.as_ref().and_then(|image| {
        Icon::from_rgba(image.pixels().as_flattened().to_vec(), image.width(), image.height()).ok()
    });
    let attributes = Window::default_attributes()
        .with_title(&context.window.title)
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_window_icon(icon);
    // By this name a Wayland desktop finds the program's `.desktop` file, and its icon.
    #[cfg(target_os = "linux")]
    let attributes = {
        let program = std::env::current_exe().unwrap_or_default();
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &*name, &*name)
    };
    attributes
}

impl OpenWindow {
    pub(super) fn new<G: Game>(event_loop: &ActiveEventLoop, driver: &mut Driver<G>) -> Result<Self> {
        let window = Arc::new(event_loop.create_window(attributes(&driver.context)).map_err(window_error)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let shown = window.clone();
        let screen = Screen::new(instance, Rc::new(move || shown.clone().into()))?;
        let (presenter, egui) = (Presenter::new(screen, &mut driver.context)?, driver.egui.clone());
        Ok(Self {
            egui_input: egui_winit::State::new(egui, egui::ViewportId::ROOT, &window, None, None, None),
            translator: Translator::default(),
            router: Router::new(),
            #[cfg(feature = "gamepad")]
            gamepads: crate::input::Gamepads::new().ok(),
            settings: WindowSettings { fullscreen: false, ..driver.context.window.clone() },
            must_grab_again: false,
            last_start: Instant::now(),
            last_end: Instant::now(),
            was_drawn: true,
            window,
            presenter,
        })
    }

    pub(super) fn receive(&mut self, event: WindowEvent) {
        self.must_grab_again |= event == WindowEvent::Focused(true);
        let translated = self.translator.translate(&event, self.window.scale_factor());
        // Windows ignores the release of a grab by a window that has lost the focus.
        if cfg!(windows) && Translator::leads_to_another_window(&event) {
            drop(self.window.set_cursor_grab(CursorGrabMode::None));
            self.router.push(Event::FocusLost, None);
        }
        self.router.push(translated, Some(event));
    }

    pub(super) fn receive_motion(&mut self, motion: DVec2) {
        self.router.push(Event::RawMotion(motion), None);
    }

    pub(super) fn frame<G: Game>(&mut self, driver: &mut Driver<G>, draws: bool) -> Result<()> {
        let (started, size) = (Instant::now(), <[u32; 2]>::from(self.window.inner_size()));
        let vsync = driver.context.window.vsync;
        let texture = if draws { self.presenter.screen.next_texture(size, vsync)? } else { None };
        if !size.contains(&0) {
            driver.context.size = size;
        }
        self.router.route(&mut driver.context, &driver.egui, |event| {
            event.inspect(|event| _ = self.egui_input.on_window_event(&self.window, event));
        });
        #[cfg(feature = "gamepad")]
        self.poll_gamepads(&mut driver.context.input);

        let seconds = started.duration_since(self.last_start).as_secs_f64();
        self.last_start = started;
        self.egui_input.set_max_texture_side(self.presenter.longest_side());
        let mut output = driver.frame(seconds, self.egui_input.take_egui_input(&self.window))?;
        if self.router.pointer.grab_state() == GrabState::Grabbed {
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui_input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.apply_settings(&driver.context.window);
        self.apply_pointer_wish(&mut driver.context);

        self.was_drawn = texture.is_some();
        let shown = self.presenter.present(&mut driver.context, (&driver.egui, output), texture, || {
            // On Wayland this makes the next redraw wait for the screen.
            if vsync {
                self.window.pre_present_notify();
            }
        });
        self.last_end = Instant::now();
        shown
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

    fn apply_settings(&mut self, wanted: &WindowSettings) {
        if wanted.title != self.settings.title {
            self.window.set_title(&wanted.title);
        }
        if wanted.fullscreen != self.settings.fullscreen {
            self.window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.settings.clone_from(wanted);
    }

    fn apply_pointer_wish(&mut self, context: &mut Context) {
        let (pointer, must_grab_again) = (&self.router.pointer, std::mem::take(&mut self.must_grab_again));
        let grab_state = match (context.wants_pointer, pointer.grab_state()) {
            (false, GrabState::Free) => return,
            (false, _) => GrabState::Free,
            (true, GrabState::Refused) if pointer.is_absolute() => return,
            (true, _) if pointer.is_absolute() => GrabState::Refused,
            (true, GrabState::Grabbed | GrabState::Refused) if !must_grab_again => return,
            (true, _) if self.grab() => GrabState::Grabbed,
            (true, _) => GrabState::Refused,
        };
        if grab_state != GrabState::Grabbed {
            drop(self.window.set_cursor_grab(CursorGrabMode::None));
        }
        self.window.set_cursor_visible(grab_state != GrabState::Grabbed);
        if grab_state != self.router.pointer.grab_state() {
            self.router.set_grab_state(grab_state, &mut context.input);
            self.egui_input.egui_input_mut().events.push(egui::Event::PointerGone);
        }
    }

    fn grab(&self) -> bool {
        // These lock the cursor where it is, even over another program. On macOS a move afterwards would undo the lock.
        if cfg!(any(windows, target_os = "macos")) {
            let size = self.window.inner_size();
            drop(self.window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2)));
        }
        // Some systems have only one of the two, and some have neither.
        [CursorGrabMode::Locked, CursorGrabMode::Confined]
            .into_iter()
            .any(|mode| self.window.set_cursor_grab(mode).is_ok())
    }
}
