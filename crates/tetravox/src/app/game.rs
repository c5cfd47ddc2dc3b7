use crate::Result;
use crate::app::Context;
use crate::cameras::Flying;

/// A game's own state and rules. Each frame runs the fixed steps that are due, then
/// [`frame`](Self::frame), then [`interface`](Self::interface); what they change shows in that frame.
///
/// An error from any method ends the game, after [`stop`](Self::stop) and a save.
#[allow(unused_variables, reason = "the names document the default methods")]
pub trait Game {
    /// Called once, before the first frame.
    ///
    /// # Errors
    /// The game's own.
    fn start(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Called every [`Context::STEP`] seconds, whatever the frame rate: for physics and rules.
    ///
    /// # Errors
    /// The game's own.
    fn step(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Called once a frame: for the camera, and for what is to be drawn in [`Context::extras`].
    ///
    /// # Errors
    /// The game's own.
    fn frame(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Lays out the interface over the world. egui may ask twice in one frame.
    ///
    /// # Errors
    /// The game's own.
    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        Ok(())
    }

    /// Called when the player closes the window. Return `false` to keep it open.
    fn may_close(&mut self, context: &mut Context) -> bool {
        true
    }

    /// Called once on every way out, before the last save.
    ///
    /// # Errors
    /// The game's own.
    fn stop(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// The game that [`App::run`](crate::app::App::run) plays: only a flying camera.
pub(crate) struct FreeFlight;

impl Game for FreeFlight {
    fn frame(&mut self, context: &mut Context) -> Result<()> {
        context.look_around();
        context.steer(&mut Flying::default());
        Ok(())
    }
}
