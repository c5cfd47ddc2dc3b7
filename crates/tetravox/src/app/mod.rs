//! The engine's own loop: a window, a fixed step, input and an egui interface around a [`Game`].

mod absolute_motion;
mod context;
mod driver;
mod game;
mod headless;
mod interface;
mod lean_painter;
mod pointer;
mod presenter;
mod recovery;
mod routing;
mod screen;
mod texture_copies;

cfg_select! {
    target_family = "wasm" => {
        mod page;
        use page::run;
        pub use page::Desktop;
    }
    _ => {
        mod window;
        use window::run;
        pub use window::Desktop;
    }
}

pub use context::{Context, WindowSettings};
pub use game::Game;
pub use headless::Headless;

use crate::materials::Image;
use crate::scene::View;
use crate::world::World;
use crate::{Error, Result};
use driver::Driver;

/// A world that is about to be shown. If it has a store, it is saved within 2 s of each change and on every
/// way out.
#[derive(Debug)]
#[must_use]
pub struct App {
    context: Context,
}

impl App {
    /// Starts with the eye over the generator's spawn point.
    pub fn new(world: World) -> Self {
        Self { context: Context::new(world) }
    }

    /// Sets the window's title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.context.window.title = title.into();
        self
    }

    /// Sets the window's icon on Windows and X11. macOS and Wayland take it from the installed program, and a browser from
    /// the page.
    pub fn icon(mut self, icon: Image) -> Self {
        self.context.icon = Some(icon);
        self
    }

    /// Sets all of the window's settings.
    pub fn window(mut self, settings: WindowSettings) -> Self {
        self.context.window = settings;
        self
    }

    /// Sets the first view.
    pub fn view(mut self, view: View) -> Self {
        self.context.view = view;
        self
    }

    /// Shows the world to fly around in, until the window is closed.
    ///
    /// # Errors
    /// When there is no display or adapter, the device runs out of memory or is lost again and again, or the world cannot be saved.
    pub fn run(self) -> Result<()> {
        self.play(game::FreeFlight)
    }

    /// Runs a game in a window, until it quits or the window is closed. A process can do so only once.
    ///
    /// Ctrl-C, SIGTERM, SIGHUP, and on Windows closing the console or logging off, end the game as [`Context::quit`]
    /// does. A second signal, 3 s or more later, ends the process at once.
    ///
    /// # Errors
    /// As for [`run`](Self::run), and the first that the game returns.
    pub fn play(self, game: impl Game) -> Result<()> {
        self.play_on(Desktop::connect()?, game)
    }

    /// Like [`play`](Self::play), on a desktop that has been found already.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn play_on(mut self, desktop: Desktop, game: impl Game) -> Result<()> {
        let asked = std::env::var("TETRAVOX_QUALITY").ok().map(|name| name.parse()).transpose();
        self.context.asked_quality =
            asked.map_err(|error| Error::other(format!("TETRAVOX_QUALITY: {error}")))?;
        run(desktop, Driver::new(self.context, game))
    }

    /// Runs a game with no window and no adapter, a frame at a time, for its tests.
    ///
    /// # Errors
    /// When the game's [`start`](Game::start) fails.
    pub fn headless<G: Game>(self, game: G) -> Result<Headless<G>> {
        Headless::start(Driver::new(self.context, game))
    }
}
