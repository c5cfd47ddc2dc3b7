//! Build mode's panel: the tools, the chosen one's options, and the symmetry.

use anyhow::Result;
use tetravox::console::Starter;
use tetravox::edit::{Mirror, Sculpt};
use tetravox::egui::{self, Align2, RichText, Ui, Vec2};
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::hands::{Grip, Hand, Stroke};
use crate::game::ui::{Screen, tool_options};
use crate::game::widgets::{icons, theme};
use crate::game::workshop::{Command, Effect, Tool, Workshop};

pub(crate) const WIDTH: f32 = 5.0 * (TILE[0] + GAP) - GAP;
const TILE: [f32; 2] = [46.0, 44.0];
const GAP: f32 = 4.0;

pub(crate) fn show(
    egui: &egui::Context,
    context: &mut Context,
    session: &mut Session,
) -> Result<Option<Screen>> {
    theme::panel(egui, "tools", Align2::RIGHT_TOP, [-10.0, 10.0], |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.spacing_mut().button_padding = Vec2::new(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 21.0;
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
        let browses = ui.horizontal_wrapped(|ui| tools(ui, context, session)).inner;
        ui.horizontal(|ui| symmetry(ui, session));
        ui.separator();
        let tool = session.workshop.tool();
        tool_options::show(ui, context, session);
        let row = |ui: &mut Ui| {
            Grip::ALL.map(|(grip, name)| ui.selectable_value(&mut session.hands.grip, grip, name).changed())
        };
        if tool == Tool::Hand(Hand::Sculpt) && ui.horizontal(row).inner.contains(&true) {
            // A corner is pushed or pulled, and not bevelled.
            session.workshop.options().stroke = Stroke::Sculpt(Sculpt::Pull);
        }
        let next = if session.workshop.selection().is_some() {
            ui.horizontal_wrapped(|ui| selection(ui, context, session)).inner?
        } else {
            draft_status(ui, &mut session.workshop);
            None
        };
        props(ui, context, session)?;
        Ok(next.or(browses.then_some(Screen::Builds)))
    })
}

/// Expanding the prop at hand, and shrinking it again.
fn props(ui: &mut Ui, context: &mut Context, session: &mut Session) -> Result<()> {
    let Session { workshop, hotbar, console, .. } = session;
    if let Some(build) = workshop.full_size.clone().filter(|build| build.region.is_some()) {
        ui.separator();
        ui.label(theme::faint("Change the blocks in the violet box, and every copy follows."));
        let update =
            egui::Button::new(format!("Update {}", theme::words(&build.name))).selected(true).truncate();
        let [is_done, updates] =
            ui.horizontal(|ui| [ui.button("Done").clicked(), ui.add(update).clicked()]).inner;
        if updates {
            *hotbar.slot_mut() = workshop.shrink(build, &mut context.world, console.editor_mut())?;
        }
        workshop.full_size.take_if(|_| is_done);
    } else if hotbar.slot().prop().is_some()
        && workshop.tool() == Tool::Hand(Hand::Place)
        && ui.button("Expand this prop to change it").clicked()
    {
        workshop.expand(hotbar.slot(), &context.world, console.editor_mut())?;
    }
    Ok(())
}

/// Says whether the library was asked for.
fn tools(ui: &mut Ui, context: &Context, session: &mut Session) -> bool {
    let Session { workshop, icons, console, .. } = session;
    for &tool in Tool::BAR {
        let tile = icons::tile(ui, TILE, &tool.name(), tool == workshop.tool(), |egui| {
            icons.picture(egui, context, icons::Subject::Tool(tool))
        });
        if tile.on_hover_text(tool.hint()).clicked() {
            workshop.choose(tool, console.editor());
        }
    }
    let well = |egui: &egui::Context| {
        icons.picture(egui, context, icons::Subject::Starter("well".parse::<Starter>().ok()?))
    };
    icons::tile(ui, TILE, "Library", false, well)
        .on_hover_text("Ready-made builds, import and export")
        .clicked()
}

fn symmetry(ui: &mut Ui, session: &mut Session) {
    let (focus, now) = (session.workshop.focus(), session.console.mirror().cloned());
    ui.label(theme::faint("Mirror"));
    let kinds = [
        ("Off", None),
        ("x", Some(Mirror::across(&[Axis::X], focus))),
        ("z", Some(Mirror::across(&[Axis::Z], focus))),
        ("x z", Some(Mirror::across(&[Axis::X, Axis::Z], focus))),
        ("4 ways", Some(Mirror::four_way(focus))),
    ];
    for (label, mirror) in kinds {
        let is_on = mirror.as_ref().map(Mirror::axes) == now.as_ref().map(Mirror::axes);
        if ui
            .selectable_label(is_on, label)
            .on_hover_text("Through the middle of the box, or of the last walls")
            .clicked()
        {
            session.console.editor_mut().set_mirror(mirror);
        }
    }
}

fn selection(ui: &mut Ui, context: &mut Context, session: &mut Session) -> Result<Option<Screen>> {
    ui.spacing_mut().button_padding.x = 2.0;
    let mut clicked = |label: &str| {
        ui.add(egui::Button::new(label).min_size(Vec2::new((WIDTH + GAP) / 4.0 - GAP, 26.0))).clicked()
    };
    for command in [Command::Copy, Command::Cut, Command::Clear, Command::Move, Command::Stack] {
        if clicked(&format!("{command:?}")) {
            session.workshop.run(command, &mut context.world, session.console.editor_mut())?;
        }
    }
    for (label, tool) in [("Fill", Tool::Box), ("Replace", Tool::Replace)] {
        if clicked(label) {
            session.workshop.choose(tool, session.console.editor());
        }
    }
    let exports = clicked("Export");
    let shrinks = ui.add(egui::Button::new("Shrink into a prop").min_size(Vec2::new(WIDTH, 26.0))).clicked();
    Ok(exports.then_some(Screen::Builds).or(shrinks.then_some(Screen::Shrink)))
}

fn draft_status(ui: &mut Ui, workshop: &mut Workshop) {
    let tool = workshop.tool();
    let (effect, builds_on_click) = (workshop.options().effect, workshop.builds_on_click());
    let floods = effect == Effect::Flood;
    let hint = match (tool, effect) {
        (Tool::Paste, _) => "Copy or cut a selection first, or take a build from the Library.",
        (_, Effect::Flood) => "Click a hollow to flood it. The Ground tool can dig one.",
        (_, Effect::Drain) => "Click water to drain it.",
        (_, Effect::Spring) => "Click a spot for water that never runs dry.",
        _ => tool.hint(),
    };
    if workshop.request().is_none() {
        ui.label(theme::faint(hint));
        return;
    }
    ui.label(match workshop.cell_count() {
        None => theme::faint("Working…"),
        Some(Err(_))
            if tool.follows_points()
                && workshop.request().is_some_and(|request| request.draft.path.len() < 2) =>
        {
            theme::faint(tool.hint())
        }
        // The cursor is only passing over. A click tells why not.
        Some(Err(_)) if builds_on_click => theme::faint(hint),
        Some(Err(error)) => RichText::new(format!("{error:#}")).color(theme::WARNING),
        Some(Ok(_)) if workshop.is_carrying() || tool == Tool::Move || tool == Tool::Stack => {
            theme::faint(tool.hint())
        }
        Some(Ok(cells)) if tool.follows_points() => {
            theme::faint(format!("{cells} blocks. Click to go on, or drag a dot."))
        }
        Some(Ok(0)) if floods => theme::faint("It is full to this level. The arrow sets the level."),
        Some(Ok(cells)) if floods => theme::faint(format!("{cells} blocks. The arrow sets the level.")),
        Some(Ok(cells)) if tool.takes_spot() => theme::faint(format!("{cells} blocks. Click to do it.")),
        Some(Ok(cells)) if tool.carries() => theme::faint(format!("{cells} blocks. Arrows move them.")),
        Some(Ok(cells)) => theme::faint(format!("{cells} blocks. Dots resize, arrows move.")),
    });
    if builds_on_click {
        return;
    }
    ui.horizontal(|ui| {
        let size = Vec2::new((WIDTH - GAP) / 2.0, 28.0);
        if ui.add(egui::Button::new("Confirm").selected(true).min_size(size)).clicked() {
            workshop.confirm();
        }
        if ui.add(egui::Button::new("Cancel").min_size(size)).clicked() {
            workshop.cancel();
        }
    });
}
