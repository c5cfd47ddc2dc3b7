//! The sandbox game. It uses nothing of the engine that another game could not.

mod actions;
mod clock;
mod hands;
mod hotbar;
mod library;
mod session;
mod ui;

use std::path::PathBuf;

use tetravox::cameras::{Flying, Look};
use tetravox::prelude::*;
use tetravox::scene::Size;
use tetravox::store::WorldFile;
use tetravox::{Result, egui};

use crate::arguments::Graphics;
use crate::interruption::Interruption;
use crate::{folders, output};
pub(crate) use library::Library;
use session::Session;
use ui::{Interface, Screen};

pub(crate) struct Sandbox {
    library: Library,
    graphics: Graphics,
    interruption: Interruption,
    /// The first world's file, until the game starts.
    first_file: Option<WorldFile>,
    session: Option<Session>,
    interface: Interface,
}

impl Sandbox {
    pub(crate) fn new(
        library: Library,
        file: WorldFile,
        graphics: Graphics,
        interruption: Interruption,
    ) -> Self {
        Self {
            library,
            graphics,
            interruption,
            first_file: Some(file),
            session: None,
            interface: Interface::default(),
        }
    }
}

impl Game for Sandbox {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        actions::bind_all(&mut context.input);
        context.window.quality = self.graphics.quality;
        context.view.distance = self.graphics.view_distance.map_or(View::DEFAULT_DISTANCE, f64::from);
        self.session = self.first_file.take().map(|file| Session::begin(context, file));
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if self.interruption.has_come() {
            context.quit();
        }
        let interface = &mut self.interface;
        let (screen, seconds) = (interface.screen(), context.seconds());
        if matches!(screen, Screen::Playing | Screen::Photo) {
            let motion = context.look_motion();
            Look::default().turn(&mut context.view.camera, motion, &context.input, seconds);
            Flying::default().fly(&mut context.view.camera, &context.input, seconds);
        }
        if screen == Screen::Playing {
            session.clock.advance(seconds);
        }
        session.update(context, &mut interface.notices);
        if context.input.pressed("screenshot") {
            let [width, height] = context.window_size();
            let saved =
                Size::new(width, height).map_err(Into::into).and_then(|size| take_picture(context, size));
            interface.notices.report(saved.map(|path| format!("Saved {}", path.display())));
        }
        if screen == Screen::Playing
            && let Err(error) = build(session, context)
        {
            interface.notices.warn(error);
        }
        interface.follow_keys(context);
        Ok(())
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        if let Some(session) = &mut self.session {
            self.interface.show(ui, context, session, &self.library);
        }
        Ok(())
    }

    fn may_close(&mut self, context: &mut Context) -> bool {
        self.session.as_mut().is_none_or(|session| self.interface.may_leave(context, session))
    }

    fn stop(&mut self, context: &mut Context) -> Result<()> {
        if let Some(session) = &mut self.session
            && session.save(context).is_err()
            && let Some(path) = session.rescue(context)
        {
            output::tell(format_args!(
                "The world could not be saved in its own file, so it is in {}",
                path.display()
            ));
        }
        Ok(())
    }
}

fn build(session: &mut Session, context: &mut Context) -> Result<()> {
    let history = session.console.history_mut();
    for _ in 0..context.input.presses("undo") {
        history.undo(&mut context.world)?;
    }
    for _ in 0..context.input.presses("redo") {
        history.redo(&mut context.world)?;
    }
    session.hotbar.choose(&context.input);
    session.hands.work(context, session.hotbar.slot_mut(), history)?;
    session.hands.show(context);
    Ok(())
}

/// Draws the view without the interface into a new file of the player's pictures folder.
fn take_picture(context: &mut Context, size: Size) -> anyhow::Result<PathBuf> {
    let path = folders::unused_path(&folders::pictures()?, "tetravox", "png");
    context.picture(size)?.save_png(&path)?;
    Ok(path)
}
