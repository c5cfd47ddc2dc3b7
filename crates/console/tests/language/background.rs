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
fn an_errand_keeps_its_colours_and_the_edits_that_were_made_meanwhile() {
    let mut session = Session::void();
    let errand = start(&session, "fill 0 0 0 20 20 20 #ff0000").unwrap();
    session.run("set 30 30 30 #00ff00");
    session.world.unload_unwanted();
    finish(&mut session, errand).unwrap();
    let materials = session.json("get 0 0 0\nget 30 30 30\nundo\nget 0 0 0\nget 30 30 30");
    assert_eq!(
        Vec::from_iter(materials.iter().map(|block| &block["material"])),
        ["#ff0000", "#00ff00", "air", "#00ff00"]
    );
}

#[test]
fn a_cancelled_errand_changes_nothing() {
    let mut session = Session::flat();
    let errand = start(&session, "fill 0 0 0 999 0 999 brick").unwrap();
    errand.progress().cancel();
    assert!(errand.is_finished());
    assert_eq!(finish(&mut session, errand).unwrap_err().to_string(), "cancelled");
    assert!(!session.world.has_unsaved_changes() && session.console.history().undo_count() == 0);
}

#[test]
fn errands_and_the_clipboard_go_on_when_the_list_of_materials_is_full() {
    let mut session = Session::void();
    session.run("set 0 0 0 #ffffff\ncut 0 0 0 0 0 0\nset 99 0 0 #eeeeee");
    session.world.unload_unwanted();
    for number in 0..34_000 {
        let line = format!("fill 0 0 0 1 0 0 #{number:06x}");
        if (16_300..16_400).contains(&number) {
            let errand = start(&session, &line).unwrap();
            finish(&mut session, errand).unwrap();
        } else {
            session.run(&line);
        }
    }
    let materials = session.json("paste 5 5 5\nget 5 5 5\nget 99 0 0\nget 1 0 0");
    assert_eq!(
        Vec::from_iter(materials.iter().map(|block| &block["material"])),
        ["#ffffff", "#eeeeee", "#0084cf"]
    );
}
