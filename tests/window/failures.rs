use std::process::Command;

use crate::desk::{Desk, built, eventually};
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
fn the_world_and_the_interface_are_drawn_again_after_a_lost_device() {
    for backend in ["vulkan", "gl"] {
        let mut desk = Desk::new();
        let mut game = desk.command(example_path("failing_device"));
        game.arg("lose").env("WGPU_BACKEND", backend);
        desk.launch(game);
        // The game shows these only after the loss, and made their textures before it.
        let shows = |what, pixels, is_of_kind: fn(&[u8; 3]) -> bool| {
            eventually(what, || {
                (desk.screen().into_iter().filter(is_of_kind).count() > pixels).then_some(())
            });
        };
        shows("the picture", 1000, |&pixel| pixel == [0, 255, 255]);
        shows("the text", 1000, |&pixel| pixel == [255, 255, 0]);
        shows("the block", 1000, |&[red, green, blue]| red > 100 && green < red / 3 && blue < red / 3);
        assert!(desk.signal("TERM").success());
    }
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn a_device_that_is_lost_again_and_again_ends_the_game_with_a_save_and_a_message() {
    let desk = Desk::new();
    let mut game = desk.command(example_path("failing_device"));
    game.arg("keep-losing");
    saves_and_says(&desk, game, "it was lost");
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

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn a_signal_stops_any_game_and_saves_its_world() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut desk = Desk::new();
        desk.launch(desk.command(example_path("stopping")));
        assert!(desk.signal(signal).success());
        assert_eq!(built(&tetravox::store::open_read_only(desk.path("world.tvx")).unwrap().0).len(), 2);
    }
}

#[test]
#[ignore = "needs a display and a graphics adapter"]
fn a_game_whose_file_is_removed_keeps_the_whole_world_in_another() {
    let mut desk = Desk::new();
    desk.start("play g.tvx --preset flat --view-distance 32");
    desk.console("set 1 2 3 brick");
    desk.saved("g.tvx", "the first block", |world| built(world).pop());
    std::fs::remove_file(desk.path("g.tvx")).unwrap();
    desk.console("set 4 5 6 lamp");
    desk.saved("g-rescued.tvx", "both blocks", |world| (built(world).len() == 2).then_some(()));

    assert_eq!(desk.program("new g.tvx").output().unwrap().status.code(), Some(1));
    assert_eq!(desk.signal("TERM").code(), Some(1));
    assert!(!desk.path("g.tvx").exists());
}
