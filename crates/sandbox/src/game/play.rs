//! A frame of play, in person or in build mode.

use anyhow::Result;
use tetravox::edit::Aim;
use tetravox::prelude::*;

use crate::game::hands::{BUILD_MODE_REACH, Builder};
use crate::game::settings::Settings;
use crate::game::workshop::Tool;
use crate::game::{Session, symmetry};

pub(crate) fn steer(session: &mut Session, context: &mut Context, settings: &Settings) {
    let was_open = session.workshop.is_open();
    match &mut session.workshop.overview {
        Some(_) if context.input.pressed("build_mode") => session.leave_build_mode(),
        Some(overview) if context.input.pressed("walk") => {
            let feet = pointed_at(context).unwrap_or(overview.pivot());
            session.avatar.stand_at(feet, overview.camera.yaw);
            session.leave_build_mode();
        }
        Some(overview) => overview.steer(context, settings),
        None if context.input.pressed("build_mode") => session.enter_build_mode(&context.world),
        None => session.avatar.steer(context, settings),
    }
    if session.workshop.is_open() != was_open {
        context.capture_pointer(was_open);
    }
}

pub(crate) fn build(session: &mut Session, context: &mut Context) -> Result<()> {
    follow_common_keys(session, context)?;
    let Session { avatar, console, hands, hotbar, workshop, .. } = session;
    hotbar.choose(&context.input, if workshop.is_open() { 0 } else { context.input.wheel() });
    if !workshop.is_open() {
        hands.hand = if context.input.pressed("hand") { hands.hand.next() } else { hands.hand };
        return hands.work(context, Builder::InPerson(avatar), hotbar.slot_mut(), console);
    }
    let Tool::Hand(hand) = workshop.tool() else {
        hands.rest();
        return workshop.work(context, hotbar.slot_mut(), console);
    };
    let own = std::mem::replace(&mut hands.hand, hand);
    let worked = hands.work(context, Builder::Cursor(workshop.options().stroke), hotbar.slot_mut(), console);
    hands.hand = own;
    worked
}

fn follow_common_keys(session: &mut Session, context: &mut Context) -> Result<()> {
    let console = &mut session.console;
    for _ in 0..context.input.presses("undo") {
        console.history_mut().undo(&mut context.world)?;
    }
    for _ in 0..context.input.presses("redo") {
        console.history_mut().redo(&mut context.world)?;
    }
    if context.input.pressed("symmetry") {
        let point = pointed_at(context).unwrap_or(session.avatar.feet());
        console.set_mirror(symmetry::next(console.mirror(), point, &context.view.camera));
    }
    if let Some(mirror) = console.mirror() {
        symmetry::show(context, mirror);
    }
    Ok(())
}

fn pointed_at(context: &Context) -> Option<DVec3> {
    Some(Aim::cast(&context.world, context.pointer_ray()?, BUILD_MODE_REACH)?.point())
}
