use std::process::Command;

use crate::desk::{Desk, built};
use crate::examples::example_path;

fn saves_and_says(desk: &Desk, mut game: Command, cause: &str) {
    let output = game.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && !message.contains("panicked"), "{output:?}");
    assert!(message.contains(cause) && message.contains("The world is saved"), "{message}");
    let (world, _) = tetravox::store::open_read_only(desk.path("world.tvx")).unwrap();
    assert_eq!(built(&world).len(), 1);
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn a_lost_device_ends_the_game_with_a_save_and_a_message() {
    let desk = Desk::new();
    saves_and_says(&desk, desk.command(example_path("failing_device")), "it was lost");
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn exhausted_graphics_memory_ends_the_game_with_a_save_and_a_message() {
    let desk = Desk::new();
    // A software adapter's memory is the process's own.
    let mut game = desk.command("sh");
    game.args(["-c", r#"ulimit -v 16000000; exec "$0" exhaust"#]).arg(example_path("failing_device"));
    saves_and_says(&desk, game, "ran out of memory");
}
