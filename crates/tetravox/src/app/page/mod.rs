//! A game on a web page: a loop that asks the page for each frame's input, and tells it what to show.

mod events;
mod pacing;
mod wishes;

use std::rc::Rc;
use std::time::Duration;

use serde::Deserialize;
use tetravox_platform::browser::page;
use tetravox_platform::{Instant, sleep};
use wasm_bindgen::JsCast;

use crate::Result;
use crate::app::Game;
use crate::app::driver::Driver;
use crate::app::pointer::GrabState;
use crate::app::presenter::Presenter;
use crate::app::routing::Router;
use crate::app::screen::{Screen, window_error};
use events::PageEvent;
use pacing::Pacing;
use wishes::Wishes;

/// A hidden tab draws nothing, but its game must go on, and save.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);

/// The page that a game is shown on.
#[derive(Debug)]
pub struct Desktop(());

impl Desktop {
    /// Connects to the page, which is always there.
    ///
    /// # Errors
    /// None in a browser.
    pub fn connect() -> Result<Self> {
        Ok(Self(()))
    }
}

/// What the page says before each frame.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageState {
    events: Vec<PageEvent>,
    /// In the screen's pixels.
    size: [u32; 2],
    /// The screen's pixels in a CSS pixel.
    scale: f32,
    is_hidden: bool,
    has_focus: bool,
    refuses_pointer_lock: bool,
}

struct OpenPage {
    presenter: Presenter,
    router: Router<Option<egui::Event>>,
    pacing: Pacing,
    wishes: Wishes,
    /// For the next frame's interface.
    egui_events: Vec<egui::Event>,
    opened: Instant,
    last_start: Instant,
}

pub(crate) fn run<G: Game>(_: Desktop, mut driver: Driver<G>) -> Result<()> {
    let outcome = OpenPage::new(&mut driver).and_then(|mut open_page| {
        driver.start()?;
        while !driver.context.wants_to_quit {
            open_page.frame(&mut driver)?;
        }
        Ok(())
    });
    driver.finish(outcome)
}

impl OpenPage {
    fn new<G: Game>(driver: &mut Driver<G>) -> Result<Self> {
        // The workers can load while the graphics start.
        driver.context.update_world();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let canvas = || wgpu::SurfaceTarget::OffscreenCanvas(page::canvas().unchecked_into());
        let presenter = Presenter::new(Screen::new(instance, Rc::new(canvas))?, &mut driver.context)?;
        // The browser zooms the whole page at those keys.
        driver.egui.options_mut(|options| options.zoom_with_keyboard = false);
        let (pacing, wishes, egui_events) = Default::default();
        let (opened, last_start) = (Instant::now(), Instant::now());
        Ok(Self { presenter, router: Router::new(), pacing, wishes, egui_events, opened, last_start })
    }

    fn frame<G: Game>(&mut self, driver: &mut Driver<G>) -> Result<()> {
        let mut state: PageState = self.pacing.next_frame(&driver.context.world).map_err(window_error)?;
        if !state.size.contains(&0) {
            driver.context.size = state.size;
        }
        let pixels_per_point = state.scale * driver.egui.zoom_factor();
        for event in state.events.drain(..) {
            let (for_game, for_interface) = event.translate(pixels_per_point);
            self.router.push(for_game, for_interface);
        }
        self.router.route(&mut driver.context, &driver.egui, |event| self.egui_events.extend(event));

        let seconds = std::mem::replace(&mut self.last_start, Instant::now()).elapsed().as_secs_f64();
        let input = self.interface_input(&state, driver.context.size, pixels_per_point);
        let output = driver.frame(seconds, input)?;
        let grab_state = match (driver.context.wants_pointer, state.refuses_pointer_lock) {
            (false, _) => GrabState::Free,
            (true, false) => GrabState::Grabbed,
            (true, true) => GrabState::Refused,
        };
        if grab_state != self.router.pointer.grab_state() {
            self.router.set_grab_state(grab_state, &mut driver.context.input);
            self.egui_events.push(egui::Event::PointerGone);
        }

        // A canvas takes its texture back at the next wait, and the game may have waited, so it is asked for late.
        let texture =
            self.presenter.screen.next_texture(if state.is_hidden { [0; 2] } else { state.size }, true)?;
        self.wishes.update(&driver.context, &output.platform_output);
        self.presenter.present(&mut driver.context, (&driver.egui, output), texture, || ())?;
        self.pacing.note_submission(&self.presenter.screen.gpu, &driver.context);
        if state.is_hidden {
            sleep(HIDDEN_FRAME);
        }
        Ok(())
    }

    fn interface_input(
        &mut self,
        state: &PageState,
        size: [u32; 2],
        pixels_per_point: f32,
    ) -> egui::RawInput {
        let size = egui::Vec2::from(size.map(|pixels| pixels as f32)) / pixels_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(self.presenter.longest_side()),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: std::mem::take(&mut self.egui_events),
            focused: state.has_focus,
            ..Default::default()
        };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(state.scale);
        input
    }
}
