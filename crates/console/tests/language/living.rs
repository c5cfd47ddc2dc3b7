use serde_json::json;

use crate::session::Session;

#[test]
fn water_moves_only_when_told_to_and_an_undo_takes_a_flood_back_with_its_cause() {
    let mut session = Session::flat();
    let reservoir = "liquid 0 -2 0 3 -1 1";
    session.run("fill 0 -2 0 3 -1 1 water\nfill 5 -2 0 15 -1 1 air\ntick 20\nfill 4 -2 0 4 -1 1 air");
    assert_eq!(session.run(reservoir), r#"{"volume":16}"#);
    let volumes = session.json(&format!("tick 400\nliquid -40 -9 -40 40 9 40\n{reservoir}\nget 15 -2 0"));
    assert_eq!(volumes[0], json!({ "volume": 16 }));
    assert!((volumes[1]["volume"].as_f64().unwrap() - 4.0).abs() < 0.02);
    assert!((volumes[2]["level"].as_f64().unwrap() - 0.5).abs() < 0.002);
    assert_eq!(
        session.run(&format!("undo\ntick 20\n{reservoir}\nliquid 4 -2 0 15 -1 1")),
        "{\"volume\":16}\n{\"volume\":0}"
    );
}

#[test]
fn a_spring_fills_a_pit_and_no_more_than_that() {
    let answers = Session::flat()
        .json("fill 0 -3 0 2 -1 2 air\nspring 0 -1 0\ntick 1200\nliquid -9 -9 -9 9 9 9\nget 0 -1 0");
    assert_eq!([&answers[0]["volume"], &answers[1]["spring"]], [&json!(27), &json!(true)]);
}

#[test]
fn levels_are_copied_turned_and_flooded_over() {
    let mut session = Session::flat();
    session.run("fill 0 -1 0 3 -1 0 air\nset 0 -1 0 water\ntick 200\ncopy 0 -1 0 3 -1 0\npaste 9 -1 0 90");
    assert_eq!(
        session.run("liquid 9 -1 0 9 -1 3\nflood 0 -1 0\nliquid 0 -1 0 3 -1 0"),
        "{\"volume\":1}\n{\"volume\":4}"
    );
}

#[test]
fn a_route_goes_round_a_wall_or_is_null() {
    let mut session = Session::flat();
    let answers =
        session.json("route 0.5 0 0.5 10.5 0 0.5\nfill 5 0 -40 5 3 40 stone\nroute 0.5 0 0.5 10.5 0 0.5");
    assert_eq!([&answers[0]["length"], &answers[0]["points"][0]], [&json!(10), &json!([0.5, 0.0, 0.5])]);
    assert!((82.0..95.0).contains(&answers[1]["length"].as_f64().unwrap()), "{}", answers[1]["length"]);
    assert_eq!(session.run("walls -2 0 -2 2 3 2 stone\nroute 0.5 0 0.5 10.5 0 0.5"), "null");
}

#[test]
fn mistakes_are_named() {
    let mistakes = [
        ("tick -1", "N must be"),
        ("tick 1e99", "N"),
        ("tick", "usage: tick N"),
        ("spring 0 0 0 stone", "not a liquid"),
        ("liquid 0 0 0 9999 9999 9999", "too large"),
        ("route 0 0 0 600 0 0", "at most 512"),
        ("route 0 0 0 NaN 0 0", "usage: route"),
    ];
    for (line, words) in mistakes {
        let refusal = Session::flat().refusal(line);
        assert!(refusal.contains(words), "{line}: {refusal}");
    }
}
