//! The egui interface over the world: the HUD, the panels and the menu.

mod blocks;
mod builds;
mod catalogue;
mod chat;
mod console;
mod exhibit;
mod friends;
mod gizmo;
mod help;
mod hud;
mod import_form;
mod map;
mod menu;
mod photo;
mod settings;
mod shape_editor;
mod shrink;
mod sign;
mod stats;
mod tool_options;
mod toolbar;
mod worlds;

use tetravox::egui;
use tetravox::prelude::*;

use crate::game::settings::SettingsFile;
use crate::game::together::Outage;
use crate::game::widgets::{Notices, theme};
use crate::game::{Session, WorldLibrary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Screen {
    #[default]
    Playing,
    Menu,
    /// The menu, opened at its page of builds.
    Builds,
    Blocks,
    Chat,
    Console,
    Map,
    Photo,
    Sign,
    Shrink,
}

#[derive(Default)]
pub(crate) struct Interface {
    pub notices: Notices,
    screen: Screen,
    is_themed: bool,
    /// Whether the help is the other way from how it starts: open, unless the window is small.
    is_help_toggled: bool,
    shows_stats: bool,
    /// Whether the player has been told that leaving now would not save the world in its own file.
    has_warned_of_loss: bool,
    stats: stats::StatsOverlay,
    chat: chat::ChatPanel,
    console: console::ConsolePanel,
    blocks: blocks::BlockPanel,
    gallery_overlay: exhibit::GalleryOverlay,
    map: Option<map::MapPanel>,
    menu: menu::Menu,
    photo: photo::PhotoPanel,
    sign: sign::SignPanel,
    shrink: shrink::ShrinkPanel,
}

impl Interface {
    pub(crate) fn screen(&self) -> Screen {
        self.screen
    }

    pub(crate) fn open(&mut self, screen: Screen, context: &mut Context, session: &Session) {
        self.screen = if screen == Screen::Builds { Screen::Menu } else { screen };
        context.capture_pointer(screen == Screen::Playing && !session.workshop.is_open());
        self.map = (screen == Screen::Map).then(|| map::MapPanel::new(&context.world, session));
        match self.screen {
            Screen::Menu => self.menu.reopen(screen),
            Screen::Shrink => self.shrink = shrink::ShrinkPanel::default(),
            _ => {}
        }
    }

    /// Whether the next button is for a key binding, and for nothing else.
    pub(crate) fn is_listening(&self) -> bool {
        self.screen == Screen::Menu && self.menu.keys.is_waiting()
    }

    pub(crate) fn handle_keys(&mut self, context: &mut Context, session: &mut Session) {
        if self.is_listening() {
            return;
        }
        if let Some(cell) = session.hands.sign.take() {
            self.sign = sign::SignPanel::new(&context.world, cell);
            return self.open(Screen::Sign, context, session);
        }
        let pressed = |action| context.input.pressed(action);
        self.is_help_toggled ^= pressed("help");
        self.shows_stats ^= pressed("figures");
        // Enter also confirms in build mode, and captures the mouse.
        let has_other_use = match session.workshop.is_open() {
            true => pressed("confirm"),
            false => pressed("capture") && !context.pointer_is_captured(),
        };
        let next = match self.screen {
            Screen::Playing if pressed("menu") && session.workshop.dismiss() => return,
            Screen::Playing if pressed("menu") => Screen::Menu,
            Screen::Playing if pressed("blocks") => Screen::Blocks,
            Screen::Playing if pressed("console") => Screen::Console,
            Screen::Playing if pressed("chat") && session.together().is_some() && !has_other_use => {
                Screen::Chat
            }
            Screen::Playing if pressed("map") => Screen::Map,
            Screen::Map if pressed("map") => Screen::Playing,
            Screen::Playing if pressed("photo") => Screen::Photo,
            Screen::Playing if pressed("capture") => Screen::Playing,
            Screen::Blocks if pressed("blocks") => Screen::Playing,
            Screen::Photo if pressed("photo") => Screen::Playing,
            _ if pressed("menu") => Screen::Playing,
            _ => return,
        };
        self.open(next, context, session);
    }

    /// Saves before the game ends. If that fails, the player gets one chance to do something about it.
    pub(crate) fn may_leave(&mut self, context: &mut Context, session: &mut Session) -> bool {
        if session.save(context).is_ok() || std::mem::replace(&mut self.has_warned_of_loss, true) {
            return true;
        }
        self.notices.warn(match session.together() {
            Some(together) if together.host.is_none() => {
                "Your last changes are not saved. Wait, or quit again to drop them."
            }
            Some(_) => "The world is not saved. Stop sharing it, and save a copy.",
            None if tetravox::web::IS_BROWSER => {
                "The world is not saved. Download it, or quit again to do so."
            }
            None => "The world is not saved. Save a copy, or quit again to leave one wherever there is room.",
        });
        self.open(Screen::Menu, context, session);
        false
    }

    pub(crate) fn show(
        &mut self,
        ui: &egui::Ui,
        context: &mut Context,
        session: &mut Session,
        library: &WorldLibrary,
        settings: &mut SettingsFile,
    ) {
        let egui = ui.ctx();
        if !std::mem::replace(&mut self.is_themed, true) {
            theme::apply(egui);
        }
        // Rescaling under a slider that is being dragged would move it away from the cursor.
        if !egui.input(|input| input.pointer.any_down()) {
            let [width, height] = context
                .window_size()
                .map(|pixels| pixels as f32 / egui.native_pixels_per_point().unwrap_or(1.0));
            egui.set_zoom_factor(theme::fitted_zoom(
                settings.settings.interface_scale as f32,
                egui::Vec2::new(width, height),
            ));
            settings.save().unwrap_or_else(|error| self.notices.warn(error));
        }
        // Tab, Space and Enter are the game's, and must not press whichever button was last used.
        if self.screen == Screen::Playing || self.is_listening() {
            egui.memory_mut(|memory| {
                memory.move_focus(egui::FocusDirection::None);
                memory.focused().into_iter().for_each(|id| memory.surrender_focus(id));
            });
        }
        session.icons.begin_frame(context.world.materials());
        self.stats.count_frame();
        if let Some(together) = session.together().filter(|_| self.screen != Screen::Photo) {
            chat::names(ui, context, together);
            if self.screen == Screen::Playing {
                chat::recent(egui, together);
            }
        }
        let next = match self.screen {
            Screen::Playing => self.show_play(egui, context, session),
            Screen::Blocks => {
                hud::hotbar(egui, context, session);
                self.blocks.show(egui, context, session, &mut self.notices)
            }
            Screen::Chat => match session.together_mut() {
                Some(together) => self.chat.show(egui, together, &mut self.notices),
                None => Some(Screen::Playing),
            },
            Screen::Console => self.console.show(egui, context, session),
            Screen::Sign => self
                .sign
                .show(egui, context, session)
                .map_err(|error| self.notices.warn(error))
                .ok()
                .flatten(),
            Screen::Map => {
                let shown = self.map.as_mut().map(|map| map.show(egui, context, session));
                shown.and_then(|next| next.map_err(|error| self.notices.warn(error)).ok()?)
            }
            Screen::Shrink => self.shrink.show(egui, context, session),
            Screen::Photo => self.photo.show(egui, context, session, &mut self.notices),
            Screen::Menu | Screen::Builds => match self.menu.show(
                egui,
                context,
                session,
                library,
                &mut settings.settings,
                &mut self.notices,
            ) {
                Some(menu::Choice::Open(screen)) => Some(screen),
                Some(menu::Choice::Quit) if self.may_leave(context, session) => return context.quit(),
                _ => None,
            },
        };
        if self.shows_stats && self.screen == Screen::Playing {
            self.stats.show(egui, context, session);
        }
        hud::progress(egui, session);
        self.notices.show(egui, context.seconds(), lasting_warning(&context.world, session));
        let has_joined =
            self.menu.friends.finish_joining(context, session).map_err(|error| self.notices.warn(error));
        if let Some(screen) = if has_joined == Ok(true) { Some(Screen::Playing) } else { next } {
            self.open(screen, context, session);
        }
    }

    fn show_play(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
    ) -> Option<Screen> {
        hud::hotbar(egui, context, session);
        hud::offers(egui, context, session);
        hud::refusals(egui, context, session);
        help::show(egui, &context.input, session, self.is_help_toggled == theme::is_cramped(egui));
        self.gallery_overlay.show(egui, context, session);
        if !session.workshop.is_open() {
            hud::crosshair(egui, context, session);
            return None;
        }
        let share = |at: egui::Pos2| {
            DVec2::new(at.x.into(), at.y.into())
                / DVec2::from(<[f32; 2]>::from(egui.content_rect().size()).map(f64::from))
        };
        let panels = ["hotbar", "tools", "help"].into_iter().filter_map(|name| theme::place_of(egui, name));
        session.workshop.panels = panels.map(|place| [share(place.min), share(place.max)]).collect();
        gizmo::show(egui, context, &session.workshop);
        toolbar::show(egui, context, session).map_err(|error| self.notices.warn(error)).ok()?
    }
}

/// Why the player's changes are not being kept.
fn lasting_warning(world: &World, session: &Session) -> Option<String> {
    Some(match session.together().and_then(|together| together.outage.as_ref()) {
        Some(Outage { reason, is_final: true }) => {
            format!("You are no longer in this world: {reason}. Choose another in the menu.")
        }
        Some(Outage { reason, is_final: false }) => {
            format!("Connecting again, since {reason}. What you build is sent then.")
        }
        None if session.rescue_path().is_some() => {
            format!("Not saved: {}, and so are your further changes.", world.save_error()?)
        }
        None => format!(
            "Not saved: {}. Your changes are kept in memory, and saving resumes when it can.",
            world.save_error()?
        ),
    })
}
