//! The menu's page of builds: importing a file, exporting the selection, and the library of blueprints.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tetravox::console::{Starter, parse_path};
use tetravox::egui::{self, TextEdit, TextureHandle, Ui};
use tetravox::formats::{ExportFormat, Importer, Library, LibraryEntry};
use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::web;

use super::import_form::{ImportForm, unquoted};
use crate::folders;
use crate::game::Session;
use crate::game::widgets::{Icons, controls, icons, theme};

const FORMATS: [(ExportFormat, &str); 7] = [
    (ExportFormat::Glb, ".glb"),
    (ExportFormat::Obj, ".obj"),
    (ExportFormat::Stl, ".stl"),
    (ExportFormat::Vox, ".vox"),
    (ExportFormat::FineVox, ".vox × 4"),
    (ExportFormat::Schem, ".schem"),
    (ExportFormat::Blueprint, ".tvb"),
];

#[derive(Default)]
pub(crate) struct BuildsPage {
    /// `None` until the library has been read, and while a file is being written.
    listed: Option<Vec<(LibraryEntry, Option<TextureHandle>)>>,
    import_form: ImportForm,
    name: String,
}

impl BuildsPage {
    /// Says whether a build is now on its way to the cursor.
    pub(crate) fn show(&mut self, ui: &mut Ui, context: &mut Context, session: &mut Session) -> Result<bool> {
        let (kept, starter) = self.library(ui, context, &mut session.icons)?;
        let world = &mut context.world;
        ui.separator();
        let typed = self.import_form.show(ui, &mut session.transfers.options);
        ui.separator();
        self.export_form(ui, world, session)?;
        self.listed.take_if(|_| session.transfers.progress().is_some());
        match (starter, kept, typed) {
            (Some(starter), _, _) => session.carry(world, &starter.build()?)?,
            (_, Some(path), _) => session.transfers.import(Importer::new(), path)?,
            (_, _, Some(path)) => session.transfers.import_chosen(world, path)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The file or the starter that was clicked.
    fn library(
        &mut self,
        ui: &mut Ui,
        context: &Context,
        icons: &mut Icons,
    ) -> Result<(Option<PathBuf>, Option<Starter>)> {
        let Some(listed) = &self.listed else {
            self.listed = Some(Vec::new());
            self.listed = Some(read_library(ui.ctx())?);
            return self.library(ui, context, icons);
        };
        ui.label(theme::faint("Library: click one to paste it. Right-click one of your own to delete it."));
        let (mut chosen, mut unwanted, mut chosen_starter) = (None, None, None);
        controls::scrolling_list(260.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (entry, picture) in listed {
                    let tile = icons::tile(ui, [94.0, 112.0], &entry.name, false, |_| {
                        picture.as_ref().map(TextureHandle::id)
                    });
                    tile.context_menu(|ui| {
                        if ui.button(format!("Delete {}", entry.name)).clicked() {
                            unwanted = Some(entry.name.clone());
                        }
                    });
                    let [x, y, z] = entry.size.to_array();
                    if tile.on_hover_text(format!("{}: {x} × {y} × {z}", entry.name)).clicked() {
                        chosen = Some(format!("{}.{}", entry.name, ExportFormat::Blueprint.extension()));
                    }
                }
                for starter in Starter::all() {
                    let picture =
                        |egui: &egui::Context| icons.picture(egui, context, icons::Subject::Starter(starter));
                    let tile = icons::tile(ui, [94.0, 112.0], &theme::words(starter.name()), false, picture);
                    chosen_starter = tile
                        .on_hover_text(starter.description())
                        .clicked()
                        .then_some(starter)
                        .or(chosen_starter);
                }
            });
        });
        if let Some(name) = unwanted {
            self.listed = None;
            Library::new(folders::blueprints()?).remove(&name)?;
        }
        Ok((chosen.map(|file| anyhow::Ok(folders::blueprints()?.join(file))).transpose()?, chosen_starter))
    }

    fn export_form(&mut self, ui: &mut Ui, world: &World, session: &mut Session) -> Result<()> {
        let selection = session.workshop.selection();
        let shows_folder = ui.horizontal(|ui| {
            ui.label(theme::faint(match selection.map(|region| region.size().to_array()) {
                Some([x, y, z]) => format!("Export the selection, {x} × {y} × {z}"),
                None => "To export, first use Select in build mode".into(),
            }));
            !web::IS_BROWSER && ui.button("Open the exports folder").clicked()
        });
        if shows_folder.inner {
            folders::show(&folders::exports()?)?;
        }
        let form = ui.add_enabled_ui(selection.is_some(), |ui| {
            let keeps = ui.horizontal(|ui| {
                ui.add(
                    TextEdit::singleline(&mut self.name)
                        .hint_text(if web::IS_BROWSER { "Name" } else { "Name, or a whole path" })
                        .desired_width(340.0),
                );
                ui.button("Keep in the library").clicked()
            });
            let clicked = ui
                .horizontal(|ui| FORMATS.map(|(format, label)| ui.button(label).clicked().then_some(format)));
            (keeps.inner, clicked.inner.into_iter().flatten().next())
        });
        let name = Some(unquoted(&self.name)).filter(|name| !name.is_empty()).unwrap_or("build");
        match form.inner {
            (true, _) => {
                let stem = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
                let free =
                    folders::unused_path(&folders::blueprints()?, &stem, ExportFormat::Blueprint.extension());
                session.transfers.keep(session.workshop.selected_blocks(world)?, folders::world_name(&free))
            }
            (_, Some(format)) => {
                let stem = name.strip_suffix(&format!(".{}", format.extension())).unwrap_or(name);
                let stem = parse_path(stem);
                let path =
                    folders::unused_path(&folders::exports()?, &stem.to_string_lossy(), format.extension());
                session.transfers.export(session.workshop.selected_blocks(world)?, format, path)
            }
            _ => Ok(()),
        }
    }
}

fn read_library(egui: &egui::Context) -> Result<Vec<(LibraryEntry, Option<TextureHandle>)>> {
    let pictured = |entry: LibraryEntry| {
        let image = entry.thumbnail.as_ref().and_then(|png| Image::decode(png).ok());
        (entry, image.map(|image| icons::texture(egui, [image.width(), image.height()], image.pixels())))
    };
    Ok(Library::new(folders::blueprints()?).entries()?.into_iter().map(pictured).collect())
}
