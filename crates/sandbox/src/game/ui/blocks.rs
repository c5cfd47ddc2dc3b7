//! Choosing the shape and the material of the slot at hand.

use tetravox::edit::Family;
use tetravox::egui::{self, Align2, Vec2};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::hotbar::Slot;
use crate::game::ui::{Screen, theme};

const ICON: f32 = 48.0;

#[derive(Default)]
pub(crate) struct BlockPanel {
    search: String,
}

impl BlockPanel {
    pub(crate) fn show(
        &mut self,
        egui: &egui::Context,
        context: &Context,
        session: &mut Session,
    ) -> Option<Screen> {
        let Session { hotbar, icons, .. } = session;
        hotbar.choose(&context.input);
        let slot = hotbar.slot_mut();
        theme::panel(egui, "blocks", Align2::CENTER_CENTER, [0.0, -60.0], |ui| {
            ui.set_width(12.0 * (ICON + 4.0));
            ui.label(theme::faint("Shape"));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                for &family in Family::ALL {
                    let chosen = Slot { shape: family.shape(), locked: false, ..*slot };
                    let icon = icons.button(
                        ui,
                        context,
                        chosen.block(),
                        ICON,
                        Family::of(slot.shape) == Some(family),
                    );
                    if icon.on_hover_text(theme::words(family.name())).clicked() {
                        *slot = chosen;
                    }
                }
            });
            ui.horizontal(|ui| {
                ui.label(theme::faint("Material"));
                ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search"));
            });
            let wanted = theme::words(&self.search.trim().to_lowercase());
            egui::ScrollArea::vertical()
                .min_scrolled_height(220.0)
                .max_height(220.0)
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                        for (material, definition) in context.world.materials().iter().skip(1) {
                            let name = theme::words(&definition.name);
                            if name.contains(&wanted)
                                && icons
                                    .button(ui, context, material.into(), ICON, material == slot.material)
                                    .on_hover_text(name)
                                    .clicked()
                            {
                                slot.material = material;
                            }
                        }
                    });
                });
            ui.button("Done").clicked().then_some(Screen::Playing)
        })
    }
}
