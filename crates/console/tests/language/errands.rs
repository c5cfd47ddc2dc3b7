use tetravox_console::{ConsoleError, Errand};

use crate::session::Session;

fn start(session: &Session, line: &str) -> Option<Errand<Vec<u8>>> {
    session.console.start(&session.world, line).expect(line)
}

fn finish(session: &mut Session, errand: Errand<Vec<u8>>) -> Result<String, ConsoleError> {
    let (answers, outcome) = session.console.finish(&mut session.world, errand);
    outcome.map(|_| String::from_utf8(answers).unwrap().trim_end().to_owned())
}

#[test]
fn lines_do_the_same_on_another_thread() {
    let script = "sphere 0 0 0 6 #aa3322\nmirror x 20 0 0\nfill 0 8 0 2 9 2 brick slope\ncut -2 -2 -2 2 9 2\n\
                  paste 9 9 9 90\nlower 0 0 12 5 2\nundo\nblocks -9 -3 -9 49 29 19";
    let (mut here, mut apart, mut errands) = (Session::flat(), Session::flat(), 0);
    for line in script.lines() {
        let errand = start(&apart, line).inspect(|_| errands += 1);
        let answers = match errand {
            Some(errand) => finish(&mut apart, errand).unwrap(),
            None => apart.run(line),
        };
        assert!(answers == here.run(line), "{line}");
    }
    assert_eq!(errands, 6);
}

#[test]
fn an_errand_whose_colour_has_lost_its_place_changes_nothing() {
    let mut session = Session::void();
    let errand = start(&session, "fill 0 0 0 3 3 3 #ff0000").unwrap();
    session.run("set 9 9 9 #00ff00");
    assert!(finish(&mut session, errand).unwrap_err().to_string().contains("run it again"));
    assert_eq!(session.json("count 0 0 0 9 9 9")[0]["blocks"], 1);
}
