use fastrand::Rng;
use tetravox_chunk::Region;
use tetravox_console::Starter;

use crate::session::Session;

const HOUSE: &str = "walls 0 0 0 11 3 11 brick";

#[test]
fn each_drawing_command_builds_and_is_one_step() {
    let lines = [
        ("", "wall 1 3 brick 0 0 0 9 0 9 18 0 4 grounded", "get 4 1 4", "brick"),
        ("", "beam 1 log 0.5 0.5 0.5 8.5 8.5 0.5", "get 4 4 0", "log"),
        ("", "row 1 fence gold 0 0 0 9 0 0", "get 4 0 0", "gold"),
        ("", "road 3 paving 0 0 0 10 2 4 20 4 0", "get 10 1 4", "paving"),
        ("", "stream 4 water 0 0 0 20 0 5", "get 10 -1 2", "water"),
        ("", "tunnel 4 4 paving 0 -12 0 20 -12 5", "get 10 -11 2", "air"),
        (HOUSE, "cover 0 0 0 11 3 11 slate 1:2 overhang gabled", "get -1 4 -1", "slate"),
        ("roof 0 0 0 15 0 15 slate", "dormer 8 2 13 plaster", "get 6 2 13", "plaster"),
        (HOUSE, "flood 5 2 5", "get 9 0 9", "water"),
        ("fill 0 -2 0 5 -1 5 water", "drain 2 -1 2", "get 5 -2 5", "air"),
        ("", "flatten 0 3 0 8 on grass", "get 0 2 0", "grass"),
        ("", "spray 0 0 0 4 sand sand on grass slope 0 10", "get 1 -1 1", "sand"),
        ("", "blueprint well 0 0 0", "get 0 -1 0", "grass"),
        ("", "scatter 0 0 0 20 100 oak poppy", "get 30 0 0", "air"),
    ];
    for (before, line, query, material) in lines {
        let mut session = Session::flat();
        session.run(before);
        let scene =
            |session: &Session| session.world.read_grid(Region::new([-30, -16, -30], [30, 20, 30])).unwrap();
        let old = scene(&session);
        assert_eq!(session.json(&format!("{line}\n{query}"))[0]["material"], material, "{line}");
        assert!(scene(&session) != old, "{line}");
        session.run("undo");
        assert!(scene(&session) == old, "{line}");
    }
}

#[test]
fn a_bad_drawing_command_names_its_cause() {
    let mistakes = [
        ("wall 1 3 brick 0 0 0", "X is missing"),
        ("wall 1 3 brick 0 0 0 5 0 5 7 0", "Z is missing"),
        ("wall 0 3 brick 0 0 0 5 0 5", "from 0.25 to 64"),
        ("road 3 paving 0 0 0 99999 0 0", "4,096 blocks"),
        ("road 3 air 0 0 0 9 0 0", "solid material"),
        ("stream 3 sand 0 0 0 9 0 0", "not a liquid"),
        ("cover 0 0 0 9 3 9 slate", "nothing stands"),
        ("cover 0 0 0 999 0 9 slate", "512 blocks wide"),
        ("dormer 0 0 0 brick 5", "even"),
        ("flood 0 0 0", "would run out at"),
        ("drain 0 0 0", "no liquid"),
        ("spray 0 0 0 4 water", "solid materials"),
        ("raise 0 0 0 4 slope 50 10", "MOST must be from 50 to 90"),
        ("scatter 0 0 0 4 50 oka", "did you mean oak?"),
        ("blueprint wel", "did you mean well?"),
        ("set 0 0 0 door", "door is a prop"),
    ];
    let mut session = Session::flat();
    for (line, cause) in mistakes {
        let refusal = session.refusal(line);
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
    for line in ["set 0 0 0 cheese", "xyzzy", "set 0 0 0 stone banana", "prop 0 0 0 spaceship"] {
        assert!(!session.refusal(line).contains("did you mean"), "{line}");
    }
}

#[test]
fn no_numbers_make_a_drawing_command_panic_even_at_the_edge_of_the_world() {
    let mut rng = Rng::with_seed(6);
    let forms = [
        "wall S S brick P P P",
        "beam S log P P P",
        "row S fence P P",
        "road S paving P P P",
        "stream S water P P",
        "tunnel S S paving P P P",
        "cover C C slate overhang 8",
        "dormer C brick",
        "flood C",
        "drain C",
        "flatten P 3",
        "scatter P 3 100 poppy",
        "spray P 3 sand",
        "ramp C C 1 brick",
        "line C C brick",
        "sphere P S brick",
        "cone P S 9 brick hollow",
    ];
    let (mut session, mut built) = (Session::flat(), 0);
    for round in 0..900 {
        let far = [0.0, 0.0, 1_073_741_821.0, -1_073_741_821.0][round % 4];
        let mut word = |kind: &str| match kind {
            "S" => rng.choice([0.25, 1.0, 1.0, 2.5, 7.0]).unwrap().to_string(),
            "P" => [far, 0.0, far]
                .map(|from| (from + rng.choice([-3.0, 0.0, 1e-9, 0.02, 0.5, 3.0]).unwrap()).to_string())
                .join(" "),
            "C" => [far, -1.0, far].map(|from| (from + f64::from(rng.i8(-3..4))).to_string()).join(" "),
            _ => kind.into(),
        };
        let line = Vec::from_iter(forms[round % forms.len()].split(' ').map(&mut word)).join(" ");
        built += u32::from(session.console.run(&mut session.world, &line, &mut Vec::new()).is_ok());
    }
    assert!(built > 400, "{built}");
}

#[test]
fn every_starter_is_described_and_is_all_that_its_script_builds() {
    assert!(Starter::all().count() >= 20);
    for (starter, (_, script)) in Starter::all().zip(tetravox_assets::BLUEPRINT_SCRIPTS) {
        let built = Session::void().json(&format!("{script}\ncount -99 -99 -99 99 99 99")).pop().unwrap();
        assert_eq!(built["blocks"], starter.build().unwrap().grid().blocks().count(), "{}", starter.name());
        assert!(starter.description().ends_with('.') && built["min"][1] == 0, "{}", starter.name());
    }
}
