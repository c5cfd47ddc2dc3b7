//! The crosshair and the hotbar.

use tetravox::edit::Family;
use tetravox::egui::{self, Align2, Color32, FontId, RichText, Stroke, Ui, Vec2};
use tetravox::input::Input;
use tetravox::prelude::*;
use tetravox::world::Progress;

use crate::game::Session;
use crate::game::actions::{ORIENTING, SLOTS, TURNS};
use crate::game::hands::{Builder, Grip, Hand};
use crate::game::slot::{Piece, Slot};
use crate::game::ui::gizmo::Overlay;
use crate::game::widgets::theme;
use crate::game::workshop::Tool;

pub(crate) fn crosshair(egui: &egui::Context, context: &Context, session: &Session) {
    let (painter, middle) = (egui.layer_painter(egui::LayerId::background()), egui.content_rect().center());
    for (width, color) in [(4.0, Color32::from_black_alpha(90)), (2.0, Color32::WHITE)] {
        for arm in [Vec2::X, Vec2::Y].map(|axis| axis * (6.0 + width / 2.0)) {
            painter.line_segment([middle - arm, middle + arm], Stroke::new(width, color));
        }
    }
    if let Some(label) = session.hands.use_of_aim(context, Builder::InPerson(&session.avatar)) {
        let row = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 17.0;
            ui.horizontal(|ui| {
                theme::key_caps(ui, context.input.buttons("place"));
                ui.label(label);
            })
        };
        theme::overlay("use", Align2::CENTER_CENTER, [0.0, 50.0])
            .show(egui, |ui| theme::glass().show(ui, row));
    } else if !context.pointer_is_captured() {
        theme::overlay("invitation", Align2::CENTER_CENTER, [0.0, 170.0]).show(egui, |ui| {
            theme::glass().show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new("Click to look around").size(17.0)).extend())
            })
        });
    }
}

/// Tells, before the click, which strokes Sculpt has no shape for.
pub(crate) fn refusals(egui: &egui::Context, context: &Context, session: &Session) {
    if !session.hands.refused.is_empty() {
        let overlay = Overlay::new(egui, context);
        let cursor =
            context.input.cursor().filter(|_| session.workshop.is_open()).unwrap_or(DVec2::splat(0.5));
        let text = format!("No shape to {} here", session.hands.refused.join(" or ").to_lowercase());
        theme::tag(&overlay.painter, overlay.at(cursor) + Vec2::Y * 36.0, text, theme::WARNING);
    }
}

/// A shape's ID and axes.
pub(crate) fn describe(ui: &mut Ui, shape: Shape) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    let name = Family::of(shape).map(|family| theme::words(family.name())).unwrap_or_default();
    let inverted = if shape.is_inverted() { "inverted " } else { "" };
    ui.label(
        RichText::new(format!("ID {0} (0x{0:04x}) {inverted}{name}", shape.id()))
            .monospace()
            .color(theme::ACCENT),
    );
    for (axis, extent) in ["x", "y", "z"].into_iter().zip(shape.extents()) {
        let flipped = if extent.is_flipped() { ", flipped" } else { "" };
        ui.monospace(format!("{axis}: extrude {}, scale {}{flipped}", extent.extrude(), extent.scale()));
    }
    if shape.canonical() != shape {
        ui.label(theme::faint(format!("the same solid as {}", shape.canonical().id())).monospace());
    }
}

pub(crate) fn hotbar(egui: &egui::Context, context: &Context, session: &mut Session) {
    let tool =
        if session.workshop.is_open() { session.workshop.tool() } else { Tool::Hand(session.hands.hand) };
    let Session { hotbar, icons, hands, .. } = session;
    let is_clickable = !context.pointer_is_captured();
    let is_cramped = theme::is_cramped(egui);
    let (anchor, margin) =
        if is_cramped { (Align2::LEFT_BOTTOM, 10.0) } else { (Align2::CENTER_BOTTOM, 0.0) };
    theme::overlay("hotbar", anchor, [margin, -10.0]).interactable(is_clickable).show(egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::new(4.0, 5.0);
            ui.spacing_mut().interact_size.y = 16.0;
            let slot = hotbar.slot();
            ui.horizontal(|ui| {
                let materials = context.world.materials();
                let has_material =
                    slot.prop().is_none_or(|placed| materials.prop_definition(placed.prop()).takes_material);
                let material = if has_material { materials.name(slot.material) } else { "" };
                ui.label(theme::words(format!("{material} {}", slot.piece.name(materials)).trim()));
                ui.label(theme::faint(match slot.turns_itself() {
                    _ if tool == Tool::Hand(Hand::Sculpt) => " sculpting",
                    _ if tool == Tool::Hand(Hand::Paint) => " painting",
                    _ if tool.carries()
                        || matches!(tool, Tool::Select | Tool::Stack | Tool::Water | Tool::Stream)
                        || tool.is_freehand() =>
                    {
                        ""
                    }
                    _ if tool == Tool::Fence && slot.prop().is_some() => " in a row",
                    _ if tool == Tool::Fence => " hold a prop for another kind of row",
                    _ if !tool.uses_shape() => " the tool takes only its material",
                    true if slot.piece == Piece::CUBE => "",
                    true => " turns to suit your aim",
                    false => " locked as it is",
                }));
            });
            ui.horizontal(|ui| {
                for (place, (action, ..)) in SLOTS.iter().enumerate() {
                    let icon = icons.button(
                        ui,
                        context,
                        hotbar.slots[place].block(),
                        if is_cramped { 46.0 } else { 54.0 },
                        place == hotbar.chosen,
                    );
                    let key = context.input.buttons(action).first().map_or("", |button| button.label());
                    ui.painter().text(
                        icon.rect.min + Vec2::new(5.0, 3.0),
                        Align2::LEFT_TOP,
                        key,
                        FontId::proportional(11.0),
                        theme::TEXT,
                    );
                    if icon.clicked() {
                        hotbar.chosen = place;
                    }
                }
            });
            ui.horizontal(|ui| orienting_keys(ui, &context.input, tool, slot, hands.grip));
        });
    });
}

fn orienting_keys(ui: &mut Ui, input: &Input, tool: Tool, slot: Slot, grip: Grip) {
    ui.set_min_height(17.0);
    let count = match tool {
        _ if tool.uses_shape() => ORIENTING.len(),
        Tool::Paste | Tool::Move | Tool::Cylinder => TURNS,
        Tool::Stairs | Tool::Spiral | Tool::Ramp | Tool::Arch | Tool::Hand(Hand::Sculpt) => 1,
        _ => 0,
    };
    for (action, label, _) in &ORIENTING[..count] {
        theme::key_caps(ui, input.buttons(action));
        let label = match *action {
            "lock" if slot.locked => "Unlock",
            "invert" if slot.prop().is_some() => "State",
            "turn" if tool == Tool::Hand(Hand::Sculpt) => &format!("Moves: {}", grip.name().to_lowercase()),
            _ => label,
        };
        ui.label(RichText::new(label).size(13.0));
        ui.add_space(6.0);
    }
}

/// The shapes that Match has found, best first.
pub(crate) fn offers(egui: &egui::Context, context: &Context, session: &mut Session) {
    let Some(offers) = &session.hands.offers else { return };
    theme::overlay("offers", Align2::CENTER_BOTTOM, [0.0, -132.0]).show(egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                for (place, &solid) in offers.solids.iter().enumerate() {
                    let block = session.hotbar.slot().block_of(Piece::Solid(solid));
                    session.icons.button(ui, context, block, 44.0, place == offers.chosen);
                }
                theme::key_caps(ui, context.input.buttons("match"));
                ui.label(RichText::new("Next").size(13.0));
            });
        });
    });
}

/// Progress bars for the console's job, and for an import or export.
pub(crate) fn progress(egui: &egui::Context, session: &mut Session) {
    if let Some((line, progress)) = session.console_log.running() {
        let command = line.split_whitespace().next().unwrap_or_default();
        let text = if progress.stage().is_empty() {
            command.into()
        } else {
            format!("{command}: {}", progress.stage())
        };
        if progress_bar_with_stop(
            egui,
            theme::overlay("command", Align2::RIGHT_BOTTOM, [-10.0, -62.0]),
            &text,
            progress,
        ) {
            session.console_log.cancel();
        }
    }
    if let Some(progress) = session.transfers.progress()
        && progress_bar_with_stop(
            egui,
            theme::overlay("progress", Align2::RIGHT_BOTTOM, [-10.0, -10.0]),
            progress.stage(),
            progress,
        )
    {
        progress.cancel();
    }
}

/// Says whether Stop was clicked.
fn progress_bar_with_stop(egui: &egui::Context, place: egui::Area, text: &str, progress: &Progress) -> bool {
    let row = |ui: &mut Ui| {
        ui.add(egui::ProgressBar::new(progress.fraction()).text(text).desired_width(200.0));
        ui.button("Stop").clicked()
    };
    place
        .interactable(true)
        .show(egui, |ui| theme::glass().show(ui, |ui| ui.horizontal(row).inner).inner)
        .inner
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::turning::turns_seen_from;

    #[test]
    fn the_keys_on_screen_reach_every_orientation() {
        let mut input = Input::new();
        ORIENTING.iter().for_each(|&(action, _, buttons)| input.bind(action, buttons.iter().copied()));
        input.bind("flip", [Button::U]);
        let show = |ui: &mut Ui| {
            orienting_keys(
                ui,
                &input,
                Tool::Hand(Hand::Place),
                Slot::new(Material::AIR, Piece::CUBE),
                Grip::Shape,
            )
        };
        let mut output = egui::Context::default().run_ui(Default::default(), show);
        output.textures_delta.clear();
        let shown = Vec::from_iter(output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        }));
        assert_eq!(shown.join(" "), "R Turn T Tip G Roll U Flip X Mirror V Invert L Lock");

        let turns = turns_seen_from(&Camera::default());
        assert!(turns.iter().map(|turn| turn.0).eq(ORIENTING[..TURNS].iter().map(|action| action.0)));
        let mut reached = HashSet::from([Symmetry::IDENTITY]);
        for _ in 0..5 {
            reached
                .extend(reached.clone().iter().flat_map(|so_far| turns.map(|(_, turn)| so_far.then(turn))));
        }
        assert_eq!(reached.len(), 48, "within five presses");
    }
}
