//! The controls of the mode and the tool at hand, on screen.

use tetravox::egui::{self, Align2, RichText, Ui, Vec2};
use tetravox::input::Input;
use tetravox::prelude::*;

use crate::game::Session;
use crate::game::hands::{Hand, STROKE_ACTIONS};
use crate::game::widgets::theme;
use crate::game::workshop::Tool;

/// A label, and the input actions whose buttons are shown beside it.
type Row = (&'static str, Vec<&'static str>);

const STEERING: [&str; 4] = ["forward", "left", "back", "right"];
const ARROWS: [&str; 4] = ["look_left", "look_right", "look_up", "look_down"];

pub(crate) fn show(egui: &egui::Context, input: &Input, session: &Session, in_full: bool) {
    let groups = match (in_full, session.workshop.is_open()) {
        (false, _) => vec![vec![("Help", vec!["help"])]],
        (true, true) => vec![viewing(), with_tool(session), program("Leave build mode", session)],
        (true, false) => vec![moving(session), by_hand(session.hands.hand), program("Build mode", session)],
    };
    theme::overlay("help", Align2::LEFT_TOP, [10.0, 10.0]).show(egui, |ui| {
        theme::glass().show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::new(3.0, 2.0);
            ui.spacing_mut().interact_size.y = 17.0;
            for (place, group) in groups.iter().enumerate() {
                ui.add_space(if place == 0 { 0.0 } else { 6.0 });
                group.iter().for_each(|entry| row(ui, input, entry, if in_full { 112.0 } else { 32.0 }));
            }
            ui.add_space(4.0);
            coordinates(session)
                .into_iter()
                .for_each(|line| _ = ui.add(egui::Label::new(theme::faint(line).size(13.0)).extend()));
        });
    });
}

/// Where the player, the cursor and the selection are, as the console takes them.
fn coordinates(session: &Session) -> Vec<String> {
    let words = |cell: CellPos| format!("{} {} {}", cell.x, cell.y, cell.z);
    let cell_at = |point: DVec3| words(CellPos::containing(point + 1e-6));
    if !session.workshop.is_open() {
        let aimed = session.hands.aim().map(|aim| format!("Aimed at  {}", words(aim.crossing().cell)));
        return [format!("You  {}", cell_at(session.avatar.feet()))].into_iter().chain(aimed).collect();
    }
    let draft = session
        .workshop
        .request()
        .filter(|request| request.tool.has_box())
        .map(|request| request.draft.region);
    let draft = draft.map(|region| format!("Box  {}  to  {}", words(region.min()), words(region.max())));
    session.cursor.map(|point| format!("Cursor  {}", cell_at(point))).into_iter().chain(draft).collect()
}

fn moving(session: &Session) -> Vec<Row> {
    let (going, rising, switch) = match session.avatar.walks {
        true => ("Walk", "Jump, crouch", "Fly instead"),
        false => ("Fly", "Up, down", "Walk instead"),
    };
    let mut rows = vec![
        (going, STEERING.into()),
        (rising, vec!["up", "down"]),
        ("Faster", vec!["faster"]),
        (switch, vec!["walk"]),
    ];
    let clipping = if session.avatar.no_clip { "Collide again" } else { "Fly through walls" };
    rows.extend((!session.avatar.walks).then(|| (clipping, vec!["no_clip"])));
    rows
}

fn by_hand(hand: Hand) -> Vec<Row> {
    let strokes = hand.strokes().into_iter().zip(STROKE_ACTIONS);
    let mut rows = Vec::from_iter(strokes.map(|((_, name), action)| (name, vec![action])));
    rows.extend((hand == Hand::Place).then(|| ("Match neighbours", vec!["match"])));
    let next = match hand.next() {
        Hand::Place => "Place instead",
        Hand::Sculpt => "Sculpt or paint",
        Hand::Paint => "Paint instead",
    };
    rows.extend([(next, vec!["hand"]), ("Mirror, 4 ways", vec!["symmetry"])]);
    rows
}

fn viewing() -> Vec<Row> {
    vec![
        ("Orbit: drag", vec!["orbit"]),
        ("   or", ARROWS.into()),
        ("Pan: drag", vec!["pan"]),
        ("   or", STEERING.into()),
        ("Up, down", vec!["up", "down"]),
        ("Zoom: wheel or", vec!["zoom_out", "zoom_in"]),
        ("Walk from here", vec!["walk"]),
    ]
}

fn with_tool(session: &Session) -> Vec<Row> {
    let single = |rows: &[(&'static str, &'static str)]| {
        rows.iter().map(|&(label, action)| (label, vec![action])).collect()
    };
    match (session.workshop.tool(), session.workshop.request().is_some()) {
        (Tool::Hand(Hand::Place), _) => single(&[("Use the tool", "tool"), ("Match neighbours", "match")]),
        (Tool::Hand(_), _) => single(&[("Use the tool", "tool")]),
        (Tool::Select, true) => {
            single(&[("Copy", "copy"), ("Cut", "cut"), ("Paste", "paste"), ("Clear", "clear")])
        }
        (tool, true) if tool.follows_points() => single(&[
            ("Add a point", "tool"),
            ("Remove it", "clear"),
            ("Confirm", "confirm"),
            ("Cancel", "menu"),
        ]),
        (tool, false) if tool.follows_points() => single(&[("Add a point", "tool")]),
        (Tool::Dormer, _) | (Tool::Water, false) => single(&[("Use the tool", "tool")]),
        (_, false) => single(&[("Draw: drag", "tool")]),
        (_, true) => single(&[("Confirm", "confirm"), ("Cancel", "menu")]),
    }
}

fn program(switch: &'static str, session: &Session) -> Vec<Row> {
    let mut rows = vec![
        (switch, vec!["build_mode"]),
        ("Choose a block", vec!["blocks"]),
        ("Undo, redo", vec!["undo", "redo"]),
        ("Map", vec!["map"]),
        ("Work light", vec!["work_light"]),
        ("Console", vec!["console"]),
        ("Picture, figures", vec!["screenshot", "figures"]),
        ("Menu, all keys", vec!["menu"]),
        ("Hide this help", vec!["help"]),
    ];
    if session.together().is_some() {
        rows.insert(1, ("Chat", vec!["chat"]));
    }
    rows
}

fn row(ui: &mut Ui, input: &Input, (label, actions): &Row, width: f32) {
    ui.horizontal(|ui| {
        let used = ui.label(RichText::new(*label).size(13.0)).rect.width();
        ui.add_space((width - used).max(0.0));
        actions.iter().for_each(|action| theme::key_caps(ui, input.buttons(action)));
    });
}
