use std::fmt;

use crate::Result;
use crate::app::driver::Driver;
use crate::app::{Context, Game};
use crate::input::Button;
use crate::render::Gpu;

/// A game that runs without a window, on a clock that the caller turns. Each frame lasts one fixed step and
/// waits for the world around the camera, so a script plays out the same every time.
pub struct Headless<G: Game> {
    driver: Driver<G>,
}

impl<G: Game> Headless<G> {
    pub(crate) fn start(mut driver: Driver<G>) -> Result<Self> {
        driver.start()?;
        Ok(Self { driver })
    }

    /// Lets [`Context::picture`] draw all that a window would show of the world, instead of casting rays at
    /// its blocks alone.
    #[must_use]
    pub fn with_gpu(mut self, gpu: Gpu) -> Self {
        self.driver.context.start_graphics(gpu);
        self
    }

    /// Runs one frame.
    ///
    /// # Errors
    /// The game's own.
    pub fn frame(&mut self) -> Result<()> {
        let context = &mut self.driver.context;
        context.update_world();
        context.world.finish_loading();
        let size = egui::Vec2::from(context.size.map(|side| side as f32));
        let screen = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            ..Default::default()
        };
        self.driver.frame(Context::STEP, screen)?.textures_delta.clear();
        Ok(())
    }

    /// Runs frames for some seconds of the game's time, or until it quits.
    ///
    /// # Errors
    /// The game's own.
    pub fn wait(&mut self, seconds: f64) -> Result<()> {
        (0..(seconds / Context::STEP).round() as u64)
            .try_for_each(|_| if self.has_quit() { Ok(()) } else { self.frame() })
    }

    /// Holds a button for some seconds, and lets go.
    ///
    /// # Errors
    /// The game's own.
    pub fn hold(&mut self, button: Button, seconds: f64) -> Result<()> {
        self.driver.context.input.press(button);
        self.wait(seconds)?;
        self.driver.context.input.release(button);
        self.frame()
    }

    /// Presses a button for one frame.
    ///
    /// # Errors
    /// The game's own.
    pub fn tap(&mut self, button: Button) -> Result<()> {
        self.hold(button, Context::STEP)
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.driver.game
    }

    /// The world, the view and the input, to look at or to feed.
    pub fn context(&mut self) -> &mut Context {
        &mut self.driver.context
    }

    /// Whether the game has asked to [quit](Context::quit).
    pub fn has_quit(&self) -> bool {
        self.driver.context.wants_to_quit
    }

    /// Stops the game and saves its world. Dropping does the same, but cannot say that it failed.
    ///
    /// # Errors
    /// The game's own, or that the world could not be saved.
    pub fn stop(mut self) -> Result<()> {
        self.driver.stop()
    }
}

impl<G: Game> fmt::Debug for Headless<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Headless").field(&self.driver.context).finish()
    }
}
