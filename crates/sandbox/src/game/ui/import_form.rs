//! Choosing a file to import, and the options for it.

use std::path::PathBuf;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use tetravox::console::parse_path;
use tetravox::egui::containers::menu::{MenuButton, MenuConfig};
use tetravox::egui::{self, DragValue, PopupCloseBehavior, TextEdit, Ui};
use tetravox::formats::{Heights, Importer, Smoothing};
use tetravox::web;
use tetravox_platform::Instant;

use crate::game::widgets::{controls, theme};
use crate::import_options::ImportOptions;

/// A dialog that ends sooner without a file was never shown.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// The desktop's file dialog, which runs beside the game.
type Dialog = Pin<Box<dyn Future<Output = Option<PathBuf>>>>;

#[derive(Default)]
pub(super) struct ImportForm {
    typed: String,
    /// With when it was opened.
    dialog: Option<(Dialog, Instant)>,
    lacks_dialog: bool,
}

impl ImportForm {
    /// Gives the file that has been chosen. In a browser, that arrives as a dropped file instead.
    pub(super) fn show(&mut self, ui: &mut Ui, options: &mut ImportOptions) -> Option<PathBuf> {
        ui.label(theme::faint(match self.lacks_dialog {
            false => "Import a file, or drop it here. Of a Minecraft world, take level.dat.",
            true => "There is no file dialog: install zenity, type a path, or drop a file.",
        }));
        let typed = ui.horizontal(|ui| {
            if ui.add_enabled(self.dialog.is_none(), egui::Button::new("Choose a file…")).clicked() {
                self.dialog = open_dialog().map(|dialog| (dialog, Instant::now()));
            }
            if web::IS_BROWSER { None } else { self.path_field(ui) }
        });
        ui.horizontal(|ui| show_options(ui, options));
        typed.inner.or_else(|| self.chosen())
    }

    fn path_field(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let field =
            ui.add(TextEdit::singleline(&mut self.typed).hint_text("Or type its path").desired_width(300.0));
        let is_entered = controls::is_submitted(&field, ui);
        let is_named = !self.typed.trim().is_empty();
        let is_asked =
            ui.add_enabled(is_named, egui::Button::new("Import")).clicked() || is_entered && is_named;
        is_asked.then(|| parse_path(unquoted(&self.typed)))
    }

    fn chosen(&mut self) -> Option<PathBuf> {
        let (dialog, opened) = self.dialog.as_mut()?;
        let Poll::Ready(path) = dialog.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return None;
        };
        self.lacks_dialog = path.is_none() && opened.elapsed() < QUICKEST_CANCEL;
        self.dialog = None;
        path
    }
}

fn open_dialog() -> Option<Dialog> {
    cfg_select! {
        target_family = "wasm" => {
            web::choose_files();
            None
        }
        _ => {
            let dialog = rfd::AsyncFileDialog::new().set_title("Import into Tetravox").pick_file();
            Some(Box::pin(async { dialog.await.map(PathBuf::from) }))
        }
    }
}

fn show_options(ui: &mut Ui, options: &mut ImportOptions) {
    for (smoothing, label) in
        [(Smoothing::None, "as it is"), (Smoothing::Stairs, "slopes"), (Smoothing::All, "smooth")]
    {
        ui.selectable_value(&mut options.smoothing, smoothing, label);
    }
    ui.separator();
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Meshes and heightmaps").config(stays_open).ui(ui, |ui| {
        let (mut has_size, mut size) =
            (options.size.is_some(), options.size.unwrap_or(Importer::DEFAULT_MESH_SIZE));
        ui.horizontal(|ui| {
            ui.checkbox(&mut has_size, "Longest side");
            ui.add_enabled(has_size, DragValue::new(&mut size).range(1..=1024).suffix(" blocks"));
        });
        options.size = has_size.then_some(size);
        ui.checkbox(&mut options.is_shell, "Leave a mesh hollow");
        ui.separator();
        let encodings = [
            (None, "Black to white"),
            (Some(Heights::Stretch), "Lowest to highest"),
            (Some(Heights::TerrainRgb), "Terrain-RGB"),
            (Some(Heights::Terrarium), "Terrarium"),
        ];
        encodings
            .into_iter()
            .for_each(|(heights, label)| _ = ui.radio_value(&mut options.heights, heights, label));
    });
    ui.checkbox(&mut options.is_prop, "As a prop");
}

/// File managers put quotes around a path that they copy.
pub(super) fn unquoted(typed: &str) -> &str {
    typed.trim().trim_matches(['"', '\''])
}
