//! The game loop, with or without a window: a fixed timestep with an accumulator, then one update a frame.

use crate::app::{Context, Game};
use crate::render::RenderError;
use crate::{Error, Result};

/// A longer frame counts as this long, so that a stall is not followed by a burst of fixed steps.
const LONGEST_FRAME: f64 = 0.25;

pub(crate) struct Driver<G: Game> {
    pub context: Context,
    pub game: G,
    pub egui: egui::Context,
    is_running: bool,
}

impl<G: Game> Driver<G> {
    pub(crate) fn new(context: Context, game: G) -> Self {
        let egui = egui::Context::default();
        egui.set_theme(egui::Theme::Dark);
        // A press and its release are given in different frames, and a slow frame must not lose the click.
        egui.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self { context, game, egui, is_running: false }
    }

    pub(crate) fn start(&mut self) -> Result<()> {
        self.is_running = true;
        self.game.start(&mut self.context)?;
        self.context.update_world();
        Ok(())
    }

    pub(crate) fn frame(
        &mut self,
        seconds: f64,
        interface_input: egui::RawInput,
    ) -> Result<egui::FullOutput> {
        let Self { context, game, egui, .. } = self;
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        context.input.expect_fixed_steps();
        context.extras.clear();
        context.view.seconds += seconds;
        context.unstepped += seconds;
        context.seconds = Context::STEP;
        while context.unstepped >= Context::STEP {
            context.unstepped -= Context::STEP;
            context.input.begin_fixed_step();
            let stepped = game.step(context);
            context.input.end_fixed_step();
            stepped?;
        }

        context.seconds = seconds;
        game.frame(context)?;
        let mut laid_out = Ok(());
        let mut output = egui.run_ui(interface_input, |ui| {
            if laid_out.is_ok() {
                laid_out = game.interface(context, ui);
            }
            // A second pass must not see the same presses again.
            context.input.end_frame();
        });
        laid_out.inspect_err(|_| output.textures_delta.clear())?;
        context.update_world();
        Ok(output)
    }

    /// Stops, and gives the error that matters most: a failed save, and then what has ended the game.
    pub(crate) fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        match self.stop().and(outcome) {
            Err(Error::Render(RenderError::Device(cause))) if self.context.world.can_save() => {
                Err(RenderError::Device(format!("{cause}. The world is saved")).into())
            }
            outcome => outcome,
        }
    }

    /// Saves even if the game's own last step fails.
    pub(crate) fn stop(&mut self) -> Result<()> {
        let stopped =
            if std::mem::take(&mut self.is_running) { self.game.stop(&mut self.context) } else { Ok(()) };
        let world = &mut self.context.world;
        let saved = if world.can_save() { world.save() } else { Ok(()) };
        stopped.and(saved.map_err(Into::into))
    }
}

/// Stops the game and saves, even during a panic.
impl<G: Game> Drop for Driver<G> {
    fn drop(&mut self) {
        if self.is_running {
            drop(self.stop());
        }
    }
}
