//! The sandbox game. It uses nothing of the engine that another game could not.

mod actions;
mod animals;
mod avatar;
mod chart;
mod console_log;
mod favourites;
mod gamepad;
mod hands;
mod home;
mod hotbar;
mod library;
mod life;
mod lumps;
mod pieces;
mod play;
mod session;
mod settings;
mod slot;
mod symmetry;
#[cfg(test)]
mod testing;
mod together;
mod transfers;
pub(crate) mod travel;
mod turning;
mod ui;
mod widgets;
mod workshop;

use std::path::PathBuf;

use tetravox::cameras::Flying;
use tetravox::prelude::*;
use tetravox::render::{Gpu, Quality};
use tetravox::scene::Size;
use tetravox::{Result, egui};

use crate::arguments::Graphics;
use crate::interruption::Interruption;
use crate::{folders, output};
use home::Home;
pub(crate) use library::{WorldLibrary, rescue};
use session::Session;
use settings::SettingsFile;
pub(crate) use together::hosting;
use ui::{Interface, Screen};

pub(crate) struct Sandbox {
    library: WorldLibrary,
    graphics: Graphics,
    settings: SettingsFile,
    interruption: Interruption,
    /// Where the first world is kept. `start` moves it into the session.
    first_home: Option<Home>,
    session: Option<Session>,
    interface: Interface,
}

impl Sandbox {
    pub(crate) fn new(
        library: WorldLibrary,
        home: Home,
        graphics: Graphics,
        interruption: Interruption,
    ) -> Self {
        let (interface, settings) = Default::default();
        Self { library, graphics, settings, interruption, first_home: Some(home), session: None, interface }
    }
}

impl Game for Sandbox {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        let suggested = context.gpu().map_or(Quality::Low, Gpu::suggested_quality);
        let mistakes;
        (self.settings, mistakes) = SettingsFile::load(&self.graphics, suggested);
        for mistake in mistakes {
            output::tell(format_args!("warning: {mistake}"));
            self.interface.notices.warn(mistake);
        }
        actions::bind_menu(&mut context.input);
        self.session = self.first_home.take().map(|home| Session::begin(context, home));
        self.settings.settings.apply(context);
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if self.interruption.is_requested() {
            context.quit();
        }
        let (interface, settings) = (&mut self.interface, &self.settings.settings);
        let (screen, seconds) = (interface.screen(), context.seconds());
        if let Err(error) = session.update_console(context)
            && screen != Screen::Console
        {
            interface.notices.warn(error);
        }
        if screen == Screen::Playing {
            let is_own_time = session.life.rules.time_passes && session.together().is_none();
            session.clock.advance(if is_own_time { seconds } else { 0.0 });
            play::steer(session, context, settings);
        }
        if screen == Screen::Photo {
            let motion = context.look_motion();
            avatar::look(settings).turn(&mut context.view.camera, motion, &context.input, seconds);
            Flying::default().fly(&mut context.view.camera, &context.input, seconds);
        } else {
            context.view.camera = session.camera();
        }
        settings.apply(context);
        session.update(context, settings.weather, &mut interface.notices);
        let followed =
            match context.input.dropped_files().iter().find(|path| library::is_world(path)).cloned() {
                Some(path) => {
                    travel::enter(context, session, || self.library.open_dropped(&path).map(travel::alone))
                        .map(|()| true)
                }
                None => session.update_transfers(context, &mut interface.notices),
            };
        match followed {
            Ok(true) => interface.open(Screen::Playing, context, session),
            Ok(false) => {}
            Err(error) => interface.notices.warn(error),
        }
        if context.input.pressed("screenshot") && !interface.is_listening() {
            let [width, height] = context.window_size();
            let saved =
                Size::new(width, height).map_err(Into::into).and_then(|size| take_picture(context, size));
            interface.notices.report(saved.map(|path| folders::saved_message(&path)));
        }
        if screen == Screen::Playing
            && let Err(error) = play::build(session, context)
        {
            interface.notices.warn(error);
        }
        play::live(session, context, screen, &mut interface.notices);
        interface.handle_keys(context, session);
        Ok(())
    }

    fn interface(&mut self, context: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        if let Some(session) = &mut self.session {
            self.interface.show(ui, context, session, &self.library, &mut self.settings);
        }
        Ok(())
    }

    fn may_close(&mut self, context: &mut Context) -> bool {
        self.session.as_mut().is_none_or(|session| self.interface.may_leave(context, session))
    }

    fn stop(&mut self, context: &mut Context) -> Result<()> {
        if let Err(error) = self.settings.save() {
            output::tell(format_args!("warning: {error:#}"));
        }
        let Some(session) = &mut self.session else { return Ok(()) };
        travel::stop_hosting(context, session)
            .unwrap_or_else(|error| output::tell(format_args!("warning: {error:#}")));
        if session.together().is_some() {
            session.save(context).unwrap_or_else(|error| output::tell(format_args!("warning: {error:#}")));
            // The loop's own last save has nothing more to do.
            self.session = None;
            context.world = World::new(Void::new())?;
        } else if session.save(context).is_err()
            && let Some(file) = session.file()
        {
            rescue(&context.world, file);
        }
        Ok(())
    }
}

/// Draws the view without the interface into a new file of the player's pictures folder.
fn take_picture(context: &mut Context, size: Size) -> anyhow::Result<PathBuf> {
    let path = folders::unused_path(&folders::pictures()?, "tetravox", "png");
    context.picture(size)?.save_png(&path)?;
    Ok(path)
}
