//! The options of the chosen tool, in build mode's panel.

use tetravox::edit::{Pitch, RoofStyle};
use tetravox::egui::{self, Ui};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::widgets::theme;
use crate::game::workshop::{Effect, Options, PLANTINGS, SLOPES, SOILS, Tool};

const STYLES: [(RoofStyle, &str); 3] =
    [(RoofStyle::Hipped, "Hipped"), (RoofStyle::Gabled, "Gabled"), (RoofStyle::CrossGabled, "Side gables")];

pub(super) fn show(ui: &mut Ui, context: &Context, session: &mut Session) {
    let Session { workshop, icons, hotbar, .. } = session;
    let (tool, options) = (workshop.tool(), workshop.options());
    if matches!(tool, Tool::Hand(_)) || tool.effects().len() > 1 || tool.carries() {
        ui.horizontal(|ui| effects(ui, tool, options));
    }
    match tool {
        Tool::Roof => roof(ui, options),
        Tool::Plant => {
            let mut choice = |ui: &mut Ui, index: usize| {
                _ = ui.selectable_value(&mut options.planting, index, PLANTINGS[index].0)
            };
            ui.horizontal_wrapped(|ui| (0..PLANTINGS.len()).for_each(|index| choice(ui, index)));
        }
        Tool::Spray => {
            let materials = context.world.materials();
            let soils = SOILS.iter().map(|name| materials.find(name)).chain([Some(hotbar.slot().material)]);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for (soil, is_on) in
                    soils.zip(&mut options.mix).filter_map(|(soil, is_on)| Some((soil?, is_on)))
                {
                    let tile = icons.button(ui, context, soil.into(), 26.0, *is_on);
                    *is_on ^= tile.on_hover_text(theme::words(materials.name(soil))).clicked();
                }
            });
        }
        _ => {}
    }
    ui.spacing_mut().slider_width = 128.0;
    for (slider, size) in tool.sliders().into_iter().zip(&mut options.sizes) {
        let is_unused =
            slider.label == "Strength" && matches!(options.effect, Effect::Smooth | Effect::Flatten);
        ui.add_enabled(
            !is_unused,
            egui::Slider::new(size, slider.range).step_by(slider.step.into()).text(slider.label),
        );
    }
    if tool.is_freehand() {
        ui.horizontal(|ui| {
            ui.label(theme::faint("Slopes"));
            (0..SLOPES.len())
                .for_each(|index| _ = ui.selectable_value(&mut options.slopes, index, SLOPES[index].0));
        });
        ui.checkbox(&mut options.keeps_to_material, "Stay on the first material");
    }
}

fn effects(ui: &mut Ui, tool: Tool, options: &mut Options) {
    if let Tool::Hand(hand) = tool {
        hand.strokes()
            .into_iter()
            .for_each(|(stroke, name)| _ = ui.selectable_value(&mut options.stroke, stroke, name));
    }
    for &effect in tool.effects().iter().filter(|_| tool.effects().len() > 1) {
        ui.selectable_value(&mut options.effect, effect, format!("{effect:?}"));
    }
    if tool.can_be_hollow() {
        ui.checkbox(&mut options.hollow, "Hollow");
    }
    if tool.carries() {
        ui.checkbox(&mut options.with_air, "Clear where it has air");
    }
}

fn roof(ui: &mut Ui, options: &mut Options) {
    ui.horizontal(|ui| STYLES.map(|(style, name)| ui.selectable_value(&mut options.style, style, name)));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &pitch in Pitch::ALL.iter() {
            ui.selectable_value(&mut options.pitch, pitch, pitch.to_string())
                .on_hover_text("The pitch, as rise to run");
        }
    });
    ui.checkbox(&mut options.with_courtyards, "Leave courtyards open");
}
