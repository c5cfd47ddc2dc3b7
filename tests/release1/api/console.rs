use std::path::PathBuf;

use serde_json::Value;
use tetravox::console::{
    Completion, Console, ConsoleError, Errand, Outcome, PLAYER_KEY, Script, ScriptError, parse_path,
    parse_shape,
};
use tetravox::edit::Mirror;
use tetravox::formats::Importer;
use tetravox::prelude::*;

use super::yard;

#[test]
fn a_line_changes_the_world_answers_or_leaves_something_to_do() -> Result<(), ConsoleError> {
    let ((mut world, brick), mut console, mut answers) = (yard(), Console::new(), Vec::new());
    assert_eq!(console.run(&mut world, "set 0 0 0 brick slope", &mut answers)?, Outcome::Done);
    assert_eq!(
        (world.block([0; 3]), console.history().undo_count()),
        (Some(Block::new(Shape::SLOPE, brick)), 1)
    );
    console.run(&mut world, "get 0 0 0", &mut answers)?;
    assert_eq!(serde_json::from_slice::<Value>(&answers).unwrap()["shape"], 21404);
    assert_eq!(
        console.run(&mut world, "tp 1 2 3", &mut answers)?,
        Outcome::Teleport(DVec3::new(1.0, 2.0, 3.0))
    );
    assert!(PLAYER_KEY == "tetravox.player" && world.data(PLAYER_KEY)?.is_some());

    console.set_clipboard(Grid::from_fn([1, 1, 1], |_| brick.into()));
    console.set_mirror(Some(Mirror::across(&[Axis::X], DVec3::ZERO)));
    console.run(&mut world, "paste 5 0 0", &mut answers)?;
    assert_eq!(world.block([-6, 0, 0]), Some(brick.into()));
    assert!(
        console.clipboard().is_some()
            && console.mirror().is_some()
            && console.history_mut().undo(&mut world)?
    );
    Ok(())
}

#[test]
fn a_bad_line_tells_its_kind() {
    let (mut world, _) = yard();
    let mut refusal = |line| Console::interactive().run(&mut world, line, &mut std::io::sink()).unwrap_err();
    assert!(
        matches!(refusal("no_such_command"), ConsoleError::Unknown { name, .. } if name == "no_such_command")
    );
    assert!(matches!(refusal("set 0 0"), ConsoleError::Usage { .. }));
    assert!(matches!(refusal("undo"), ConsoleError::Refused(_)));
}

#[test]
fn a_slow_line_is_started_on_another_thread_and_finished_here() -> Result<(), ConsoleError> {
    let ((mut world, brick), mut console) = (yard(), Console::new());
    assert!(console.start::<Vec<u8>>(&world, "# nothing")?.is_none());
    let errand: Errand<Vec<u8>> = console.start(&world, "fill 0 0 0 99 9 9 #aa3322")?.unwrap();
    world.set([0, 20, 0], brick)?;
    while !errand.is_finished() {
        std::thread::yield_now();
    }
    assert_eq!(world.block([0; 3]), Some(Block::AIR));
    let (answers, outcome): (Vec<u8>, Result<Outcome, ConsoleError>) = console.finish(&mut world, errand);
    assert_eq!((answers.len(), outcome?, console.history().undo_count()), (0, Outcome::Done, 1));

    let errand: Errand<Vec<u8>> = console.start(&world, "count 0 0 0 99 99 99")?.unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&console.finish(&mut world, errand).0).unwrap()["blocks"],
        10_001
    );
    Ok(())
}

#[test]
fn an_import_can_be_left_to_the_caller() -> Result<(), ConsoleError> {
    let mut console = Console::new().deferring_imports();
    console.run(&mut yard().0, "import \"my hut.vox\" smooth", &mut std::io::sink())?;
    let (_, path): (Importer, PathBuf) = console.take_import().unwrap();
    assert!(path == parse_path("my hut.vox") && console.take_import().is_none());
    Ok(())
}

#[test]
fn words_are_completed_and_parsed() {
    let completion: Completion = Console::new().complete(&yard().0, "set 0 0 0 cobblest");
    assert!(completion.line.starts_with("set 0 0 0 cobblestone") && completion.usage.is_some());
    assert!(Console::new().complete(&yard().0, "s").candidates.contains(&"save".into()));
    assert_eq!(parse_shape("SLOPE").unwrap(), Shape::SLOPE);
}

#[test]
fn a_script_may_be_utf_16_with_any_line_ends() {
    let bytes = Vec::from_iter("\u{feff}one\r\ntwö\nthree".encode_utf16().flat_map(u16::to_le_bytes));
    let lines: Result<Vec<String>, ScriptError> = Script::new(&bytes[..]).collect();
    assert_eq!(lines.unwrap(), ["one", "twö", "three"]);
}
