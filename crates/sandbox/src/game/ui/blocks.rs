//! Choosing the shape, the material and the fill of the slot at hand, and keeping favourites.

use anyhow::Result;
use tetravox::edit::Family;
use tetravox::egui::{self, Align2, Ui, Vec2};
use tetravox::prelude::*;

use crate::game::hotbar::Slot;
use crate::game::ui::shape_editor::ShapeEditor;
use crate::game::ui::{Icons, Notices, Screen, theme};
use crate::game::{Session, favourites};
use crate::player::SavedSlot;

const ICON: f32 = 42.0;
const GAP: f32 = 4.0;

pub(crate) struct BlockPanel {
    editor: ShapeEditor,
    search: String,
    chooses_fill: bool,
    color: [u8; 3],
    /// `None` until they have been read.
    favourites: Option<Vec<SavedSlot>>,
}

impl Default for BlockPanel {
    fn default() -> Self {
        let editor = ShapeEditor::default();
        Self { editor, search: String::new(), chooses_fill: false, color: [214, 92, 70], favourites: None }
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
            ui.set_width(20.0 * (ICON + GAP) + 20.0);
            let coloured = ui.horizontal_top(|ui| {
                column(ui, |ui| self.shapes(ui, context, icons, slot));
                column(ui, |ui| self.materials(ui, context, icons, slot))
            });
            ui.separator();
            let kept = self.favourites(ui, context, icons, slot);
            if let Err(error) = coloured.inner.and(kept) {
                notices.warn(error);
            }
            ui.button("Done").clicked().then_some(Screen::Playing)
        })
    }

    fn shapes(&mut self, ui: &mut Ui, context: &Context, icons: &mut Icons, slot: &mut Slot) {
        ui.horizontal(|ui| ui.label(theme::faint("Shape: these turn themselves to suit your aim")));
        tiles(ui, |ui| {
            let held = slot.family();
            for &family in Family::ALL {
                let chosen = Slot { shape: family.shape(), locked: false, ..*slot };
                let icon = icons.button(ui, context, chosen.block(), ICON, held == Some(family));
                if icon.on_hover_text(theme::words(family.name())).clicked() {
                    *slot = chosen;
                }
            }
        });
        let shape = self.editor.show(ui, context, slot.block(), slot.shape);
        if shape != slot.shape {
            *slot = Slot { shape, locked: true, ..*slot };
        }
    }

    fn materials(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        icons: &mut Icons,
        slot: &mut Slot,
    ) -> Result<()> {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.chooses_fill, false, "Material");
            ui.selectable_value(&mut self.chooses_fill, true, "Fill").on_hover_text("The rest of the cell");
            ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search, or #rrggbb"));
        });
        let chosen = if self.chooses_fill { &mut slot.fill } else { &mut slot.material };
        let wanted = theme::words(&self.search.trim().to_lowercase());
        if let Some(MaterialDef { color: [red, green, blue, _], .. }) = MaterialDef::from_color_name(&wanted)
        {
            self.color = [red, green, blue];
        }
        let height = 5.0 * (ICON + GAP) - GAP;
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false).show(
            ui,
            |ui| {
                tiles(ui, |ui| {
                    for (material, definition) in
                        context.world.materials().iter().skip(usize::from(!self.chooses_fill))
                    {
                        let name = theme::words(&definition.name);
                        if wanted.split_whitespace().all(|word| name.contains(word)) {
                            let icon = icons.button(ui, context, material.into(), ICON, material == *chosen);
                            *chosen = if icon.on_hover_text(name).clicked() { material } else { *chosen };
                        }
                    }
                });
            },
        );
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

fn column<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let column = ui.vertical(|ui| {
        ui.set_width(10.0 * (ICON + GAP) + 6.0);
        contents(ui)
    });
    column.inner
}

fn tiles<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        contents(ui)
    });
    row.inner
}
