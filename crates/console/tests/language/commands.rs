use std::collections::BTreeMap;

use fastrand::Rng;
use glam::DVec3;
use serde_json::{Value, json};
use tetravox_chunk::{MaterialDef, Region};
use tetravox_console::{Console, Outcome, PLAYER_KEY};

use crate::session::Session;

#[test]
fn queries_answer_in_the_documented_form() {
    let mut session = Session::flat();
    assert_eq!(session.run("fill 2 1 1 0 0 0 stone\nfill 0 1 0 1 1 1 brick slope water"), "");
    let answers = [
        ("get 0 0 0", r#"{"material":"stone","shape":21140,"fill":"air"}"#),
        ("get 0 9 0", r#"{"material":"air","shape":0,"fill":"air"}"#),
        ("blocks 0 1 0 0 2 0", r#"{"at":[0,1,0],"material":"brick","shape":21404,"fill":"water"}"#),
        ("count -9 0 -9 9 9 9", r#"{"blocks":12,"shaped":4,"min":[0,0,0],"max":[2,1,1]}"#),
        ("count 5 5 5 6 6 6", r#"{"blocks":0,"shaped":0,"min":null,"max":null}"#),
        ("light 0 9 0", r#"{"sky":15,"rgb":[0,0,0]}"#),
        ("ray -0.5 2.5 -0.5 0 -7 0", r#"{"at":[-1,-1,-1],"distance":2.5,"normal":[0,1,0]}"#),
        ("ray 0.25 3 0.5 0 -1 0", r#"{"at":[0,1,0],"distance":1.25,"normal":[0.7071067812,0.7071067812,0]}"#),
        ("ray 9 257 9 0 -1 0", "null"),
        ("ray 9 257 9 0 -1 0 300", r#"{"at":[9,-1,9],"distance":257,"normal":[0,1,0]}"#),
    ];
    for (query, answer) in answers {
        assert_eq!(session.run(query), answer, "{query}");
    }
}

#[test]
fn light_follows_edits_and_their_undoing() {
    let mut session = Session::flat();
    let sky = |session: &mut Session| session.json("light 0 -5 0")[0]["sky"].clone();
    session.run("fill 0 -5 0 0 -1 0 air");
    assert_eq!(sky(&mut session), 15);
    session.run("set 0 -1 0 stone slab\nset 0 -4 0 lamp");
    assert_eq!(sky(&mut session), 0);
    assert!(session.json("light 0 -5 0")[0]["rgb"][0].as_u64() > Some(10));
    session.run("undo\nundo");
    assert_eq!(sky(&mut session), 15);
}

type Model = BTreeMap<[i32; 3], (&'static str, u16)>;

fn random_region(random: &mut Rng) -> Region {
    let (corner, side) = ([0; 3].map(|_| random.i32(-9..9)), random.choice([1, 4, 12]).unwrap());
    Region::new(corner, corner.map(|start| start + random.i32(1 - side..side)))
}

fn assert_agrees(session: &mut Session, model: &Model, region: Region) {
    let inside = Vec::from_iter(model.iter().filter(|(cell, _)| region.contains(**cell)));
    let corners = format!("{} {}", region.max(), region.min());
    let mut listed = session.json(&format!("blocks {corners}"));
    listed.sort_by_key(|block| [0, 1, 2].map(|axis| block["at"][axis].as_i64()));
    let block =
        |(at, (material, shape))| json!({ "at": at, "material": material, "shape": shape, "fill": "air" });
    assert_eq!(listed, Vec::from_iter(inside.iter().map(|&(at, block_of)| block((at, *block_of)))));

    let along = |axis: usize| inside.iter().map(move |(cell, _)| cell[axis]);
    let corner = |cell: [Option<i32>; 3]| if inside.is_empty() { Value::Null } else { json!(cell) };
    let expected = json!({
        "blocks": inside.len(),
        "shaped": inside.iter().filter(|(_, (_, shape))| *shape != 21140).count(),
        "min": corner([0, 1, 2].map(|axis| along(axis).min())),
        "max": corner([0, 1, 2].map(|axis| along(axis).max())),
    });
    assert_eq!(session.json(&format!("count {corners}")), [expected]);
}

#[test]
fn random_edits_with_undo_and_redo_agree_with_a_plain_map() {
    let (mut session, mut random) = (Session::void(), Rng::with_seed(3));
    let (mut states, mut now) = (vec![Model::new()], 0);
    for _ in 0..400 {
        match random.u8(..5) {
            0 | 1 if now > 0 => (_, now) = (session.run("undo"), now - 1),
            2 if now + 1 < states.len() => (_, now) = (session.run("redo"), now + 1),
            _ => {
                let (region, mut model) = (random_region(&mut random), states[now].clone());
                let material = random.choice(["air", "stone", "glass", "#ff8800"]).unwrap();
                let shape = random.choice([21140, 21404, 20692]).unwrap();
                session.run(&format!("fill {} {} {material} {shape}", region.min(), region.max()));
                model.extend(region.cells().map(|cell| (cell.to_array(), (material, shape))));
                model.retain(|_, (material, _)| *material != "air");
                now += 1;
                states.splice(now.., [model]);
            }
        }
        assert_agrees(&mut session, &states[now], random_region(&mut random).grown(3));
    }
}

#[test]
fn an_edit_that_changed_nothing_is_still_one_step() {
    let mut session = Session::void();
    session.run("set 0 0 0 stone\nset 0 0 0 stone\nundo");
    assert_eq!(session.json("get 0 0 0")[0]["material"], "stone");
}

#[test]
fn small_edits_cost_the_history_little_and_it_keeps_to_its_limit() {
    let mut session = Session::flat();
    (0..1000).for_each(|x| _ = session.run(&format!("set {x} -1 0 brick slope")));
    assert!(session.console.history().memory() < 1000 * 256);
    session.console.history_mut().set_limit(10_000);
    session.run("set 0 0 0 brick");
    let history = session.console.history();
    assert!(history.memory() <= 10_000 && (10..1000).contains(&history.undo_count()));
}

#[test]
fn a_games_own_edits_are_undone_by_the_console() {
    let mut session = Session::void();
    let stone = session.world.material("stone").unwrap();
    let change = session.world.fill(Region::new([0; 3], [1; 3]), stone).unwrap();
    session.console.history_mut().push(change);
    assert_eq!(session.json("undo\ncount 0 0 0 1 1 1")[0]["blocks"], 0);
}

#[test]
fn tp_moves_the_saved_player_and_keeps_the_rest() {
    let mut session = Session::void();
    session.run(r#"data tetravox.player {"hotbar": ["a, b"], "position": [0, 0, 0]}"#);
    let outcome = session.console.run(&mut session.world, "tp -1.5, 2, 3", &mut Vec::new()).unwrap();
    assert_eq!(outcome, Outcome::Teleport(DVec3::new(-1.5, 2.0, 3.0)));
    let player: Value = serde_json::from_slice(&session.world.data(PLAYER_KEY).unwrap().unwrap()).unwrap();
    assert_eq!(player, json!({ "hotbar": ["a, b"], "position": [-1.5, 2.0, 3.0] }));
}

#[test]
fn peoples_text_stays_text_in_answers() {
    let mut session = Session::void();
    session.world.add_material(MaterialDef::colored(r#"Ö"\"#, [0; 3])).unwrap();
    assert_eq!(session.json("set 0 0 0 ö\"\\\nget 0 0 0")[0]["material"], r#"ö"\"#);
    assert!(session.json("materials").contains(&json!({ "material": r#"ö"\"# })));
    let answers = session.json("data \"high score\" \"9\", by Ö\ndata \"high score\"\ndata none");
    assert_eq!([&answers[0]["value"], &answers[1]["value"]], [&json!("\"9\", by Ö"), &Value::Null]);
}

#[test]
fn help_is_json_for_scripts_and_text_for_people() {
    let mut session = Session::void();
    assert_eq!(session.json("help GET")[0]["usage"], "get X Y Z");
    assert!(session.json("help").len() >= 14);
    session.console = Console::interactive();
    assert_eq!(session.run("help undo"), "undo: Takes back the last edit.");
}
