//! The menu's page of worlds: open one, make one, or save a copy of this one.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tetravox::egui::{self, TextEdit, Ui};
use tetravox::prelude::*;
use tetravox::store::WorldFile;
use tetravox::terrain::Preset;
use tetravox::web;
use tetravox_files::fs;

use crate::arguments::{Terrain, is_natural, parse_seed};
use crate::folders;
use crate::game::widgets::{Notices, controls, theme};
use crate::game::{Session, WorldLibrary, library, travel};

#[derive(Default)]
pub(crate) struct WorldsPage {
    /// With each file's size. `None` until the folder has been read, and while a copy is being added to it.
    listed: Option<Vec<(PathBuf, u64)>>,
    name: String,
    /// `None` is the wilds.
    preset: Option<Preset>,
    seed: String,
    copy_name: String,
}

impl WorldsPage {
    /// Says whether another world has been entered.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        session: &mut Session,
        library: &WorldLibrary,
        notices: &mut Notices,
    ) -> bool {
        let chosen = self.list(ui, session, notices);
        ui.separator();
        let creates = self.new_world_form(ui);
        ui.separator();
        if web::IS_BROWSER {
            transfer_form(ui, context, session);
        } else if let Err(error) = self.copy_form(ui, context, session) {
            notices.warn(error);
        }
        let entered = match chosen {
            Some(path) => travel::enter(context, session, || library.open(&path).map(travel::alone)),
            None if creates => travel::enter(context, session, || self.create(library).map(travel::alone)),
            None => return false,
        };
        entered.map_err(|error| notices.warn(error)).is_ok()
    }

    fn list(&mut self, ui: &mut Ui, session: &Session, notices: &mut Notices) -> Option<PathBuf> {
        let playing = session.home.path();
        let listed = self.listed.get_or_insert_with(|| {
            let mut paths = library::list().map_err(|error| notices.warn(error)).unwrap_or_default();
            paths.retain(|path| playing.is_none_or(|playing| !is_same_file(path, playing)));
            let sized = |path: PathBuf| {
                let bytes = fs::metadata(&path).map_or(0, |about| about.len());
                (path, bytes)
            };
            playing.map(Path::to_owned).into_iter().chain(paths).map(sized).collect()
        });
        let (mut chosen, mut unwanted) = (None, None);
        controls::scrolling_list(160.0).show(ui, |ui| {
            for (place, (path, bytes)) in listed.iter().enumerate() {
                ui.horizontal(|ui| {
                    let is_playing = place == 0 && playing.is_some();
                    let open = egui::Button::new(if is_playing { "Playing" } else { "Open" })
                        .min_size([76.0, 0.0].into());
                    if ui.add_enabled(!is_playing, open).clicked() {
                        chosen = Some(path.clone());
                    }
                    ui.add(egui::Label::new(folders::world_name(path)).truncate())
                        .on_hover_text(path.display().to_string());
                    ui.label(theme::faint(format!("{} KB", bytes.div_ceil(1000))));
                    // A desktop has a file manager for that.
                    if web::IS_BROWSER && !is_playing {
                        ui.menu_button("Delete", |ui| {
                            unwanted = ui
                                .button("Yes, for good")
                                .clicked()
                                .then(|| path.clone())
                                .or(unwanted.take());
                        });
                    }
                });
            }
        });
        self.listed.take_if(|_| session.is_copying() || unwanted.is_some());
        unwanted.map_or(Ok(()), |path| library::delete(&path)).unwrap_or_else(|error| notices.warn(error));
        chosen
    }

    fn new_world_form(&mut self, ui: &mut Ui) -> bool {
        let chosen = self.preset.get_or_insert(Preset::Wilds);
        ui.horizontal(|ui| {
            ui.label(theme::faint("New world"));
            let others = Preset::ALL.iter().copied().filter(|&preset| preset != Preset::Wilds);
            for preset in [Preset::Wilds].into_iter().chain(others) {
                ui.selectable_value(chosen, preset, preset.name());
            }
        });
        let form = ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.name).hint_text("Name").desired_width(240.0));
            ui.add_enabled(
                is_natural(*chosen),
                TextEdit::singleline(&mut self.seed).hint_text("Any seed").desired_width(110.0),
            );
            ui.button("Create").clicked()
        });
        form.inner
    }

    fn create(&self, library: &WorldLibrary) -> Result<(World, WorldFile)> {
        let seed = match self.seed.trim() {
            "" => fastrand::u64(..1_000_000),
            typed => parse_seed(typed).map_err(|cause| anyhow!(cause))?,
        };
        library.create(
            &library::path_for(&self.name)?,
            &Terrain::new(self.preset.unwrap_or(Preset::Wilds), seed),
            false,
        )
    }

    fn copy_form(&mut self, ui: &mut Ui, context: &mut Context, session: &mut Session) -> Result<()> {
        ui.label(theme::faint("A complete copy of this world"));
        let suggestion = format!("{} copy", session.home.name());
        let form = ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut self.copy_name)
                    .hint_text("Name, or a whole path")
                    .desired_width(366.0),
            );
            let can_copy = !session.is_copying() && session.file().is_some();
            let button = ui.add_enabled(can_copy, egui::Button::new("Save a copy"));
            button.on_disabled_hover_text("Not while the world is shared, or being copied.").clicked()
        });
        if form.inner {
            let target = match self.copy_name.trim() {
                "" => folders::unused_path(&folders::worlds()?, &suggestion, folders::WORLD_EXTENSION),
                typed => library::path_for(typed)?,
            };
            session.begin_copy(context, target);
            self.listed = None;
        }
        Ok(())
    }
}

/// A browser's way to and from the player's own files.
fn transfer_form(ui: &mut Ui, context: &mut Context, session: &mut Session) {
    ui.label(theme::faint("Download a world to keep it safe, or to play it on a desktop."));
    ui.horizontal(|ui| {
        let can_copy = !session.is_copying() && session.file().is_some();
        if ui.add_enabled(can_copy, egui::Button::new("Download this world")).clicked() {
            let name = format!("{}.{}", session.home.name(), folders::WORLD_EXTENSION);
            session.begin_copy(context, Path::new(web::DOWNLOADS).join(name));
        }
        if ui.button("Upload a world…").clicked() {
            web::choose_files();
        }
    });
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}
