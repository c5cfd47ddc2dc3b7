use glam::DVec3;
use tetravox_console::{Outcome, Places};

use crate::session::Session;

#[test]
fn a_tilde_counts_from_the_players_feet_and_for_tp_from_the_eye() {
    let mut session = Session::flat();
    session.run("tp 10.5 1.62 -3.25\nfill ~ ~ ~-1 ~2 ~ 5 gold\ntp ~ ~4 ~0.25\nset ~ ~ ~ brick");
    assert_eq!(
        session.run("count -99 0 -99 99 0 99"),
        r#"{"blocks":33,"shaped":0,"min":[10,0,-5],"max":[12,0,5]}"#
    );
    assert_eq!(session.json("get 10 4 -3")[0]["material"], "brick");
    let background = session.console.start::<Vec<u8>>(&session.world, "count ~ ~ ~ ~ ~ ~").unwrap().unwrap();
    assert!(session.console.finish(&mut session.world, background).0.starts_with(br#"{"blocks":1,"#));
    session.console.set_origin(Some(DVec3::new(12.9, 0.0, 5.9)));
    assert_eq!(session.json("get ~ ~ ~")[0]["material"], "gold");
    for (line, cause) in [
        ("get ~x 0 0", "X must be a whole"),
        ("get ~0.5 0 0", "whole"),
        ("get ~1073741824 0 0", "outside the world"),
    ] {
        assert!(session.refusal(line).contains(cause), "{line}");
    }
}

#[test]
fn places_are_named_listed_visited_and_forgotten() {
    let mut session = Session::flat();
    session.run("tp 5 1.62 6\nmark Home\nmark \"old mill, <b>\" -8 2 ~1\ntp 0 50 0");
    assert_eq!(
        session.json("marks")[1],
        serde_json::json!({"place": "old mill, <b>", "at": [-8.0, 2.0, 7.0]})
    );
    let outcome = session.console.run(&mut session.world, "tp HOME", &mut Vec::new()).unwrap();
    assert_eq!(outcome, Outcome::Teleport(DVec3::new(5.0, 1.62, 6.0)));
    assert!(
        session.refusal("tp hom").ends_with("did you mean Home?")
            && session.refusal("mark 7up").contains("letter")
    );
    assert_eq!(session.console.complete(&session.world, "unmark h").line, "unmark Home ");
    session.run("unmark home");
    assert_eq!(Places::load(&session.world).unwrap().iter().count(), 1);
    session.run("data tetravox.places [");
    assert!(session.refusal("mark new").contains("not a list of places"));
}

#[test]
fn the_hour_is_told_and_set_in_any_usual_way() {
    let mut session = Session::flat();
    for (typed, hour) in
        [("", 15.0), ("time 17:30", 17.5), ("time 6.25", 6.25), ("time Noon", 12.0), ("time 24", 0.0)]
    {
        assert_eq!(session.json(&format!("{typed}\ntime"))[0]["hour"], hour);
    }
    for line in ["time 25", "time -1", "time nan", "time 7:75", "time soon"] {
        assert!(session.refusal(line).contains("HOUR must be"), "{line}");
    }
}

#[test]
fn the_weather_is_told_and_chosen() {
    let mut session = Session::flat();
    for (typed, name) in [("", "automatic"), ("weather Snow", "snow"), ("weather automatic", "automatic")] {
        assert_eq!(session.json(&format!("{typed}\nweather"))[0]["weather"], name);
    }
    assert!(session.refusal("weather hail").contains("clear, rain, snow"));
}
