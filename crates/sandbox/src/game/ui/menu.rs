//! The pause menu.

use tetravox::egui::{self, Align2};
use tetravox::prelude::*;

use crate::game::settings::Settings;
use crate::game::ui::Screen;
use crate::game::ui::builds::BuildsPage;
use crate::game::ui::friends::FriendsPage;
use crate::game::ui::settings::{self, KeysPage};
use crate::game::ui::worlds::WorldsPage;
use crate::game::widgets::{Notices, theme};
use crate::game::{Session, WorldLibrary};

pub(crate) enum Choice {
    Open(Screen),
    Quit,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Worlds,
    Builds,
    Settings,
    Keys,
    Friends,
}

#[derive(Default)]
pub(crate) struct Menu {
    page: Page,
    worlds: WorldsPage,
    builds: BuildsPage,
    pub friends: FriendsPage,
    pub keys: KeysPage,
}

impl Menu {
    /// Starts afresh, but for the page of friends, which may be joining a world.
    pub(crate) fn reopen(&mut self, screen: Screen) {
        let page = if screen == Screen::Builds { Page::Builds } else { Page::Worlds };
        *self = Self { page, friends: std::mem::take(&mut self.friends), ..Self::default() };
    }

    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
        library: &WorldLibrary,
        settings: &mut Settings,
        notices: &mut Notices,
    ) -> Option<Choice> {
        if self.keys.is_waiting() {
            self.keys.listen(egui, &context.input, settings);
            return None;
        }
        theme::panel(egui, "menu", Align2::CENTER_CENTER, [0.0, 0.0], |ui| {
            ui.set_width(520.0);
            ui.horizontal(|ui| {
                ui.heading("Tetravox");
                ui.add_space(16.0);
                ui.selectable_value(&mut self.page, Page::Worlds, "Worlds");
                ui.selectable_value(&mut self.page, Page::Builds, "Builds");
                ui.selectable_value(&mut self.page, Page::Settings, "Settings");
                ui.selectable_value(&mut self.page, Page::Keys, "Keys");
                ui.selectable_value(&mut self.page, Page::Friends, "Friends");
            });
            ui.separator();
            let mut choice = None;
            ui.scope(|ui| {
                ui.set_min_height(350.0);
                match self.page {
                    Page::Worlds if self.worlds.show(ui, context, session, library, notices) => {
                        choice = Some(Choice::Open(Screen::Playing))
                    }
                    Page::Worlds => {}
                    Page::Builds => match self.builds.show(ui, context, session) {
                        Ok(pastes) => choice = pastes.then_some(Choice::Open(Screen::Playing)),
                        Err(error) => notices.warn(error),
                    },
                    Page::Settings => {
                        settings::general(ui, settings, &mut session.clock, &mut session.life.rules)
                    }
                    Page::Friends => match self.friends.show(ui, context, session, library, notices) {
                        Ok(plays) => choice = plays.then_some(Choice::Open(Screen::Playing)),
                        Err(error) => notices.warn(error),
                    },
                    Page::Keys => self.keys.show(ui, settings),
                }
            });
            ui.separator();
            ui.horizontal(|ui| {
                let buttons = [
                    ("Resume", Choice::Open(Screen::Playing)),
                    ("Photo mode", Choice::Open(Screen::Photo)),
                    ("Save and quit", Choice::Quit),
                ];
                buttons.into_iter().for_each(|(label, meaning)| {
                    choice = ui.button(label).clicked().then_some(meaning).or(choice.take())
                });
            });
            choice
        })
    }
}
