//! A frame of play, in person or in build mode.

use anyhow::Result;
use tetravox::edit::{Action, Aim};
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use crate::game::animals::Visitor;
use crate::game::console_log::LineKind;
use crate::game::hands::{BUILD_MODE_REACH, Builder};
use crate::game::settings::Settings;
use crate::game::together::{Appearance, Report};
use crate::game::ui::Screen;
use crate::game::widgets::Notices;
use crate::game::workshop::{BuildCamera, Tool};
use crate::game::{Session, symmetry};

const FULL_SIZE_OUTLINE: Vec4 = Vec4::new(0.7, 0.45, 1.0, 1.0);

pub(crate) fn steer(session: &mut Session, context: &mut Context, settings: &Settings) {
    let was_open = session.workshop.is_open();
    match &mut session.workshop.build_camera {
        Some(_) if context.input.pressed("build_mode") => session.workshop.close(),
        Some(build_camera) if context.input.pressed("walk") => {
            let feet = pointed_at(context).unwrap_or(build_camera.pivot());
            session.avatar.stand_at(feet, build_camera.camera.yaw);
            session.workshop.close();
        }
        Some(build_camera) => build_camera.steer(context, settings),
        None if context.input.pressed("build_mode") => session.enter_build_mode(&context.world),
        None => {
            let client = session.home.together_mut().map(|together| &mut together.client);
            session.avatar.steer(context, settings, client);
        }
    }
    if session.workshop.is_open() != was_open {
        context.capture_pointer(was_open);
    }
}

pub(crate) fn build(session: &mut Session, context: &mut Context) -> Result<()> {
    // A stroke goes on through the frame in which its button comes up.
    if !context.input.held("tool") && !context.input.released("tool") || context.input.pressed("undo") {
        session.workshop.finish_stroke(session.console.editor_mut());
    }
    session.has_work_light ^= context.input.pressed("work_light");
    session.cursor = pointed_at(context).filter(|_| session.workshop.is_open()).or(session.cursor);
    handle_common_keys(session, context)?;
    let Session { avatar, console, hands, hotbar, workshop, .. } = session;
    hotbar.choose(&context.input, if workshop.is_open() { 0 } else { context.input.wheel() });
    let (slot, editor) = (hotbar.slot_mut(), console.editor_mut());
    if let Some(region) =
        workshop.full_size.as_ref().and_then(|build| build.region).filter(|_| workshop.is_open())
    {
        context.extras.region(region, FULL_SIZE_OUTLINE);
    }
    if !workshop.is_open() {
        workshop.finish_confirmed(&mut context.world, editor)?;
        if context.input.pressed("hand") {
            hands.hand = hands.hand.next();
        }
    }
    let (hand, builder) = match workshop.tool() {
        _ if !workshop.is_open() => (hands.hand, Builder::InPerson(avatar)),
        Tool::Hand(hand) => (hand, Builder::Cursor(workshop.options().stroke)),
        _ => {
            hands.reset();
            return workshop.work(context, slot, editor);
        }
    };
    let own = std::mem::replace(&mut hands.hand, hand);
    let worked = hands.work(context, builder, slot, editor).and(hands.show(context, builder, *slot, editor));
    // Build mode's tool is not the hand that the player has in person.
    if workshop.is_open() {
        hands.hand = own;
    }
    worked
}

/// Lets a living world move, except behind the menu and for a photograph, and draws its animals.
pub(crate) fn live(session: &mut Session, context: &mut Context, screen: Screen, notices: &mut Notices) {
    if session.together().is_some() {
        return share(session, context, notices);
    }
    let (visitor, seconds) = (visitor(session), context.seconds());
    let (Session { life, console, .. }, world) = (session, &mut context.world);
    let is_paused = matches!(screen, Screen::Menu | Screen::Builds | Screen::Photo);
    let outcomes = [
        life.apply_rules(world, console),
        if is_paused { Ok(()) } else { life.advance(world, console, visitor, seconds) },
        life.draw(world, console, &mut context.extras),
    ];
    outcomes.into_iter().filter_map(Result::err).for_each(|error| notices.warn(error));
}

/// Exchanges the frame's changes with the server, and draws the other players and the animals.
fn share(session: &mut Session, context: &mut Context, notices: &mut Notices) {
    let Session { home, avatar, console, console_log, hands, life, workshop, .. } = session;
    let Some(together) = home.together_mut() else { return };
    life.store_rules(&mut context.world);
    avatar.sync_client(&mut together.client);
    let (blocks, focus) =
        (std::mem::take(&mut hands.shown), workshop.build_camera.as_ref().map(BuildCamera::pivot));
    let appearance = Appearance::new(&blocks, workshop.draft_region(), focus, context.world.materials());
    together.client.set_appearance(&appearance).unwrap_or_else(|error| tracing::warn!(%error));
    for report in together.update(&mut context.world, console.history_mut()) {
        match report {
            Report::Notice(text) => notices.tell(text),
            Report::Warning(text) => notices.warn(text),
            Report::Typed(Ok(text)) => console_log.note(text, LineKind::Answer),
            Report::Typed(Err(text)) => console_log.note(text, LineKind::Mistake),
        }
    }
    life.apply_shared_rules(&mut context.world, console);
    together.draw(context).unwrap_or_else(|error| notices.warn(error));
}

/// Animals make way for a walker, and for build mode's cursor.
fn visitor(session: &Session) -> Visitor {
    let (avatar, forward) = (&session.avatar, session.camera().forward());
    match &session.workshop.build_camera {
        Some(build_camera) => Visitor { position: build_camera.pivot(), forward, threat: session.cursor },
        None => Visitor { position: avatar.feet(), forward, threat: avatar.walks.then(|| avatar.feet()) },
    }
}

fn handle_common_keys(session: &mut Session, context: &mut Context) -> Result<()> {
    let editor = session.console.editor_mut();
    for _ in 0..editor.history().undo_count().min(context.input.presses("undo")) {
        editor.perform(&mut context.world, &Action::Undo)?;
    }
    for _ in 0..editor.history().redo_count().min(context.input.presses("redo")) {
        editor.perform(&mut context.world, &Action::Redo)?;
    }
    if context.input.pressed("symmetry") {
        let point = pointed_at(context).unwrap_or(session.avatar.feet());
        editor.set_mirror(symmetry::next(editor.mirror(), point, &context.view.camera));
    }
    if let Some(mirror) = editor.mirror() {
        symmetry::show(context, mirror);
    }
    Ok(())
}

fn pointed_at(context: &Context) -> Option<DVec3> {
    Some(Aim::cast(&context.world, context.pointer_ray()?, BUILD_MODE_REACH)?.point())
}
