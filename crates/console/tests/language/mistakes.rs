use fastrand::Rng;

use crate::session::Session;

#[test]
fn every_way_of_typing_a_line_gives_the_same_block() {
    let lines = [
        "set -1 2 3 #ff8800 slope water",
        "\t SET\t-1\t2\t3  #FF8800 Slope WATER  ",
        "set -1,2,3 #ff8800 21404 water",
        "set -1, +2, 03, #ff8800, 0X539C, water,,",
        "/set −1\u{a0}2 3 \"#ff8800\" X0+4/Y0+4/Z4+0 water",
    ];
    for line in lines {
        let answer =
            Session::void().run(&format!("# set 0 0 0 x\n\n  #ff8800\n{line}\nblocks -5 -5 -5 5 5 5"));
        assert_eq!(
            answer, r##"{"at":[-1,2,3],"material":"#ff8800","shape":21404,"fill":"water"}"##,
            "{line}"
        );
    }
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let mistakes = [
        ("fil 0 0 0 1 1 1 stone", "did you mean fill?"),
        ("help cuont", "did you mean count?"),
        ("set 0 0 0 stoen", "did you mean stone?"),
        ("set 0 0 0 stone slpoe", "did you mean slope?"),
        ("set 0 0 0 stone slope watr", "did you mean water?"),
        ("set 0 0 0 stone 32767", "not a shape ID"),
        ("set 0 0 0 stone 65536", "not a shape"),
        ("set 0 0 0 #12345", "#rrggbb"),
        ("set 0 0 0", "the material is missing; usage: set X Y Z MATERIAL [SHAPE [FILL]]"),
        ("set 0 0 stone", "Z must be a whole number"),
        ("set 0 0.5 0 stone", "Y must be a whole number"),
        ("set 0 0 0 stone slope air more", "\"more\" is one word too many"),
        ("set 1073741825 0 0 stone", "outside the world"),
        ("get 0 -99999999999999999999999 0", "outside the world"),
        ("tp 0 1e300 0", "outside the world"),
        ("wall 1 2 stone 0,5 0 0,5 4,5 0 0,5 4,5 0 4,5", "\"0,5\" may be one number or two"),
        ("tp 0 nan 0", "Y must be a number"),
        ("fill 0 0 0 512 511 511 stone", "too large"),
        ("count -1073741824 0 0 1073741824 0 0", "too large"),
        ("blocks 0 0 0 9999 9999 9999", "too large"),
        ("ray 0 0 0 0 0 0", "direction"),
        ("ray 0 0 0 1 0 0 1e9", "REACH must be from 0"),
        ("ray 0 0 0 1 0 0 -1", "REACH must be from 0"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("save", "no store"),
    ];
    let mut session = Session::void();
    for (line, cause) in mistakes {
        let refusal = session.refusal(line);
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
    assert!(!session.world.has_unsaved_changes());
}

#[test]
fn the_limits_themselves_are_allowed() {
    let mut session = Session::void();
    let answers = session.json("fill 0 0 0 511 511 511 stone\ncount 0 0 0 511 511 511");
    assert_eq!(answers[0]["blocks"], 512 * 512 * 512);
    for corner in ["1073741824 1073741824 1073741824", "-1073741824 -1073741824 -1073741824"] {
        let answers =
            session.json(&format!("set {corner} lamp\nget {corner}\nlight {corner}\nray {corner} 1 1 1"));
        assert_eq!((&answers[0]["material"], answers.len()), (&"lamp".into(), 3));
    }
}

#[test]
fn no_jumble_of_words_panics_or_answers_in_anything_but_json() {
    let (mut session, mut random) = (Session::flat(), Rng::with_seed(9));
    let commands =
        ["set", "fill", "get", "count", "blocks", "ray", "light", "tp", "data", "undo", "help", "/"];
    let numbers = ["0", "1", "-3", "-0", "2", "1073741824"];
    let words = ["1e-320", "0.5", "stone", "slope", "\"", "\"\"", "é", "−", "#", "#ffffff", "inf"];
    let mut answers = Vec::new();
    for _ in 0..5000 {
        let mut line = vec![random.choice(commands).unwrap()];
        line.extend((0..random.choice([0, 3, 5, 6]).unwrap()).map(|_| random.choice(numbers).unwrap()));
        line.extend((0..random.usize(..3)).map(|_| random.choice(words).unwrap()));
        let line = line.join(" ");
        session.console.complete(&session.world, &line);
        drop(session.console.run(&mut session.world, &line, &mut answers));
    }
    let answers = String::from_utf8(answers).unwrap();
    assert!(answers.lines().map(serde_json::from_str::<serde_json::Value>).map(Result::unwrap).count() > 300);
}
