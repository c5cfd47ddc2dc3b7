//! Choosing the piece, the material and the fill of the slot at hand, and keeping favourites.

use anyhow::Result;

use tetravox::egui::{self, Align2, RichText, Ui, Vec2};

use tetravox::prelude::*;

use crate::game::slot::{Piece, Slot};
use crate::game::ui::Screen;
use crate::game::ui::catalogue::{Entry, Found, SECTIONS};
use crate::game::ui::shape_editor::ShapeEditor;
use crate::game::widgets::{Icons, Notices, controls, icons, theme};
use crate::game::{Session, favourites};
use crate::player::SavedSlot;

const ICON: f32 = 42.0;
const GAP: f32 = 4.0;
const PIECE: [f32; 2] = [74.0, 72.0];
/// The widths of the two columns, and the height of their lists.
const PIECES: f32 = 8.0 * (PIECE[0] + GAP) + 10.0;
const MATERIALS: f32 = 7.0 * (ICON + GAP) + 10.0;
const HEIGHT: f32 = 9.0 * (ICON + GAP) - GAP;

pub(crate) struct BlockPanel {
    editor: ShapeEditor,
    search: String,
    shows_sliders: bool,
    chooses_fill: bool,
    color: [u8; 3],
    /// `None` until they have been read.
    favourites: Option<Vec<SavedSlot>>,
}

impl Default for BlockPanel {
    fn default() -> Self {
        let editor = ShapeEditor::default();
        Self {
            editor,
            search: String::new(),
            shows_sliders: false,
            chooses_fill: false,
            color: [214, 92, 70],
            favourites: None,
        }
    }
}

impl BlockPanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &mut Context,
        session: &mut Session,
        notices: &mut Notices,
    ) -> Option<Screen> {
        let Session { hotbar, icons, .. } = session;
        hotbar.choose(&context.input, 0);
        let slot = hotbar.slot_mut();
        theme::panel(egui, "blocks", Align2::CENTER_CENTER, [0.0, -60.0], |ui| {
            ui.set_width(PIECES + MATERIALS + 10.0);
            let is_entered = ui.horizontal(|ui| self.search_field(ui, context)).inner;
            let found = Found::new(&self.search, context.world.materials(), self.chooses_fill);
            let chosen = ui.horizontal_top(|ui| {
                let piece = column(ui, PIECES, |ui| self.pieces(ui, context, icons, slot, &found.pieces));
                piece.and(column(ui, MATERIALS, |ui| {
                    self.materials(ui, context, icons, slot, &found.materials)
                }))
            });
            ui.separator();
            let (is_done, kept) = ui
                .horizontal_top(|ui| {
                    (
                        ui.add_sized([2.0 * ICON, ICON], egui::Button::new("Done")).clicked(),
                        self.favourites(ui, context, icons, slot),
                    )
                })
                .inner;
            let entered = if is_entered {
                found.put_best_in(slot, &mut context.world, self.chooses_fill)
            } else {
                Ok(())
            };
            if let Err(error) = chosen.inner.and(kept).and(entered) {
                notices.warn(error);
            }
            if is_entered {
                self.search.clear();
            }
            (is_done || is_entered).then_some(Screen::Playing)
        })
    }

    /// Says whether Enter was pressed in it.
    fn search_field(&mut self, ui: &mut Ui, context: &Context) -> bool {
        ui.selectable_value(&mut self.shows_sliders, false, "Pieces");
        ui.selectable_value(&mut self.shows_sliders, true, "Sliders").on_hover_text("Any shape of the table");
        let key = context.input.buttons("console").first().map_or("", |button| button.label());
        let hint = format!("{key}  Search: door, brick stairs, #rrggbb");
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.search)
                .hint_text(hint)
                .char_limit(80)
                .desired_width(ui.available_width() - MATERIALS - 24.0)
                .margin(6),
        );
        if context.input.pressed("console") {
            field.request_focus();
        }
        self.shows_sliders &= !field.changed();
        ui.add_space(14.0);
        ui.selectable_value(&mut self.chooses_fill, false, "Material");
        ui.selectable_value(&mut self.chooses_fill, true, "Fill").on_hover_text("The rest of the cell");
        controls::is_submitted(&field, ui)
    }

    fn pieces(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        icons: &mut Icons,
        slot: &mut Slot,
        entries: &[Entry],
    ) -> Result<()> {
        if self.shows_sliders {
            let solid = if let Piece::Solid(solid) = slot.piece { solid } else { Shape::CUBE.into() };
            let shape =
                self.editor.show(ui, context, slot.block_of(Piece::Solid(solid)), solid.nearest_shape());
            if shape != solid.nearest_shape() {
                *slot = Slot { piece: Piece::Solid(shape.into()), locked: true, ..*slot };
            }
            return Ok(());
        }
        let (materials, mut clicked) = (context.world.materials(), None);
        let sections = Vec::from_iter(entries.chunk_by(|a, b| a.section == b.section));
        let heading = |section: &[Entry]| SECTIONS[section[0].section].0;
        let wanted = tiles(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            let clicks = sections
                .iter()
                .map(|section| ui.button(RichText::new(heading(section)).size(13.0)).clicked());
            Vec::from_iter(clicks)
        });
        list(ui, "pieces", HEIGHT - 34.0, |ui| {
            for (section, is_wanted) in sections.into_iter().zip(wanted) {
                let label = ui.label(theme::faint(heading(section)));
                if is_wanted {
                    label.scroll_to_me(Some(egui::Align::TOP));
                }
                tiles(ui, |ui| {
                    for entry in section {
                        let picture = |egui: &egui::Context| {
                            icons.picture(egui, context, entry.subject(*slot, materials))
                        };
                        if icons::tile(
                            ui,
                            PIECE,
                            &theme::words(&entry.name),
                            entry.is_in(*slot, materials),
                            picture,
                        )
                        .clicked()
                        {
                            clicked = Some(entry);
                        }
                    }
                });
            }
            if entries.is_empty() {
                ui.label(theme::faint("No piece and no material has that name."));
            }
        });
        clicked.map_or(Ok(()), |entry| entry.put_in(slot, &mut context.world))
    }

    fn materials(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        icons: &mut Icons,
        slot: &mut Slot,
        found: &[(Material, String)],
    ) -> Result<()> {
        let chosen = if self.chooses_fill { &mut slot.fill } else { &mut slot.material };
        if let Some(MaterialDef { color: [red, green, blue, _], .. }) =
            self.search.split_whitespace().find_map(MaterialDef::from_color_name)
        {
            self.color = [red, green, blue];
        }
        list(ui, "materials", HEIGHT - 34.0, |ui| {
            tiles(ui, |ui| {
                for (material, name) in found {
                    let icon = icons.button(ui, context, (*material).into(), ICON, material == chosen);
                    *chosen = if icon.on_hover_text(name).clicked() { *material } else { *chosen };
                }
            });
        });

        let form = ui.horizontal(|ui| {
            let [red, green, blue] = self.color;
            let name = format!("#{red:02x}{green:02x}{blue:02x}");
            // The picker opens to the right, so it never hides this.
            let button = egui::Button::new(format!("Use the colour {name}")).min_size(Vec2::new(180.0, 0.0));
            let is_used = ui.add(button).clicked();
            ui.spacing_mut().interact_size.x = 88.0;
            ui.color_edit_button_srgb(&mut self.color);
            is_used.then_some(name)
        });
        // A colour joins the world's list of materials, so not every shade that the picker passes does.
        if let Some(name) = form.inner {
            *chosen = context.world.material(&name)?;
        }
        Ok(())
    }

    fn favourites(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        icons: &mut Icons,
        slot: &mut Slot,
    ) -> Result<()> {
        let Some(kept) = &mut self.favourites else {
            self.favourites = Some(Vec::new());
            self.favourites = Some(favourites::load()?);
            return Ok(());
        };
        let held = slot.saved(context.world.materials());
        let toggles = tiles(ui, |ui| {
            let label = if kept.contains(&held) { "Forget this one" } else { "Keep as a favourite" };
            let toggles = ui
                .add(egui::Button::new(label).min_size(Vec2::new(4.0 * (ICON + GAP) - GAP, ICON)))
                .clicked();
            for saved in kept.iter() {
                let Some(favourite) = Slot::restore(&mut context.world, saved) else { continue };
                let icon = icons.button(ui, context, favourite.block(), ICON, *saved == held);
                *slot = if icon.on_hover_text(theme::words(&saved.material)).clicked() {
                    favourite
                } else {
                    *slot
                };
            }
            toggles
        });
        if toggles {
            *kept = favourites::toggle(held)?;
        }
        Ok(())
    }
}

fn column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let column = ui.vertical(|ui| {
        ui.set_width(width);
        contents(ui)
    });
    column.inner
}

fn list(ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    controls::scrolling_list(height).id_salt(name).show(ui, contents);
}

fn tiles<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        contents(ui)
    });
    row.inner
}
