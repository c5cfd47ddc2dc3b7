//! What is drawn over the world.

mod blocks;
mod console;
mod figures;
mod help;
mod hud;
mod icons;
mod menu;
mod notices;
mod photo;
mod theme;
mod worlds;

use tetravox::egui;
use tetravox::prelude::*;

use crate::game::{Library, Session};
pub(crate) use icons::Icons;
pub(crate) use notices::Notices;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Screen {
    #[default]
    Playing,
    Menu,
    Blocks,
    Console,
    Photo,
}

#[derive(Default)]
pub(crate) struct Interface {
    pub notices: Notices,
    screen: Screen,
    is_themed: bool,
    hides_help: bool,
    shows_figures: bool,
    /// Whether the player has been told that leaving now would not save the world in its own file.
    has_warned_of_loss: bool,
    figures: figures::Figures,
    console: console::ConsolePanel,
    blocks: blocks::BlockPanel,
    menu: menu::Menu,
    photo: photo::PhotoPanel,
}

impl Interface {
    pub(crate) fn screen(&self) -> Screen {
        self.screen
    }

    fn open(&mut self, screen: Screen, context: &mut Context) {
        self.screen = screen;
        context.capture_pointer(screen == Screen::Playing);
        if screen == Screen::Menu {
            self.menu = menu::Menu::default();
        }
    }

    pub(crate) fn follow_keys(&mut self, context: &mut Context) {
        let pressed = |action| context.input.pressed(action);
        self.hides_help ^= pressed("help");
        self.shows_figures ^= pressed("figures");
        let next = match self.screen {
            Screen::Playing if pressed("menu") => Screen::Menu,
            Screen::Playing if pressed("blocks") => Screen::Blocks,
            Screen::Playing if pressed("console") => Screen::Console,
            Screen::Playing if pressed("photo") => Screen::Photo,
            Screen::Playing if pressed("capture") => Screen::Playing,
            Screen::Blocks if pressed("blocks") => Screen::Playing,
            Screen::Photo if pressed("photo") => Screen::Playing,
            _ if pressed("menu") => Screen::Playing,
            _ => return,
        };
        self.open(next, context);
    }

    /// Saves before the game ends. If that fails, the player gets one chance to do something about it.
    pub(crate) fn may_leave(&mut self, context: &mut Context, session: &mut Session) -> bool {
        if session.save(context).is_ok() || std::mem::replace(&mut self.has_warned_of_loss, true) {
            return true;
        }
        self.notices
            .warn("The world is not saved. Save a copy, or quit again to leave one wherever there is room.");
        self.open(Screen::Menu, context);
        false
    }

    pub(crate) fn show(
        &mut self,
        ui: &egui::Ui,
        context: &mut Context,
        session: &mut Session,
        library: &Library,
    ) {
        let egui = ui.ctx();
        if !std::mem::replace(&mut self.is_themed, true) {
            theme::apply(egui);
        }
        session.icons.begin_frame();
        self.figures.count_frame();
        let next = match self.screen {
            Screen::Playing => {
                hud::crosshair(egui, context, session);
                hud::hotbar(egui, context, session);
                help::show(egui, &context.input, !self.hides_help);
                None
            }
            Screen::Blocks => {
                hud::hotbar(egui, context, session);
                self.blocks.show(egui, context, session)
            }
            Screen::Console => self.console.show(egui, context, session),
            Screen::Photo => self.photo.show(egui, context, session, &mut self.notices),
            Screen::Menu => match self.menu.show(egui, context, session, library, &mut self.notices) {
                Some(menu::Choice::Open(screen)) => Some(screen),
                Some(menu::Choice::Quit) if self.may_leave(context, session) => return context.quit(),
                _ => None,
            },
        };
        if self.shows_figures && self.screen == Screen::Playing {
            self.figures.show(egui, context, session);
        }
        self.notices.show(egui, context.seconds(), context.world.save_error());
        if let Some(screen) = next {
            self.open(screen, context);
        }
    }
}
