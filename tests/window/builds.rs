use tetravox::formats::Blueprint;
use tetravox::prelude::*;

use crate::builder::{Builder, WORLD, solid};
use crate::desk::{eventually, player};

/// Buttons on the menu's page of builds.
const FIRST_IN_LIBRARY: [f64; 2] = [425.0, 185.0];
const CHOOSE_A_FILE: [f64; 2] = [440.0, 450.0];
const AS_A_PROP: [f64; 2] = [850.0, 484.0];
const OPEN_THE_FOLDER: [f64; 2] = [730.0, 531.0];
const KEEP: [f64; 2] = [800.0, 565.0];
const GLB: [f64; 2] = [403.0, 599.0];

#[test]
#[ignore = "needs a display"]
fn a_selection_is_exported_and_copied_with_a_turn() {
    let mut you = with_a_selection();
    you.tool("Library");
    you.desk.let_appear();
    you.press(GLB);
    let file = you.desk.path("data/tetravox/exports/build.glb");
    eventually("the export", || std::fs::read(&file).ok().filter(|bytes| bytes.starts_with(b"glTF")));
    you.desk.send("key Escape c r");
    you.click([2.5, 0.0, -9.5]);
    you.key("Return");
    let turned = Shape::SLOPE.transformed(Symmetry::turn(Axis::Y).inverse()).canonical();
    you.built("the copy", Region::new([2, 0, -11], [2, 0, -9]), |blocks| {
        blocks.iter().all(|block| block.shape() == turned)
    });
}

#[test]
#[ignore = "needs a display"]
fn a_large_file_that_is_named_in_the_console_is_pasted_and_undone() {
    let mut you = Builder::new();
    // This one is large enough to be worked out on another thread.
    let mut world = World::new(Void::new()).unwrap();
    let (gold, slab) = (world.material("gold").unwrap(), Region::new([0; 3], [39, 11, 39]));
    world.fill(slab, gold).unwrap();
    let file = Blueprint::copy(&world, slab).unwrap().to_bytes().unwrap();
    std::fs::write(you.desk.path("gold.tvb"), file).unwrap();
    you.tool("Paste");
    you.key("slash");
    you.desk.enter("import gold.tvb");
    // Reading it makes the view back away.
    you.desk.saved(WORLD, "the import", |world| {
        player(world)?["overview"]["position"][1].as_f64().filter(|&y| y > 20.0)
    });
    you.key("Return");
    let layer = Region::new([-15, 10, -25], [15, 10, 5]);
    you.built("the paste", layer, |blocks| solid(blocks) == blocks.len());
    you.key("z");
    you.built("undoing", layer, |blocks| solid(blocks) == 0);
}

#[test]
#[ignore = "needs a display"]
fn a_selection_that_is_kept_in_the_library_is_pasted_from_there() {
    let mut you = with_a_selection();
    you.tool("Library");
    you.desk.let_appear();
    you.press(KEEP);
    eventually("the blueprint", || Blueprint::open(you.desk.path("data/tetravox/blueprints/build.tvb")).ok());
    you.desk.send("key Escape Escape");
    you.desk.let_appear();
    you.tool("Library");
    you.desk.let_appear();
    you.press(FIRST_IN_LIBRARY);
    // Nothing that is saved tells when it has been read.
    eventually("the paste", || {
        you.click([2.5, 0.0, -9.5]);
        you.key("Return");
        you.slot(1);
        you.slot(2);
        let pasted = you.blocks(Region::new([1, 0, -10], [3, 0, -10]));
        pasted.iter().all(|block| block.shape() == Shape::SLOPE.canonical()).then_some(())
    });
}

#[test]
#[ignore = "needs a display"]
#[cfg(target_os = "linux")]
fn a_file_is_chosen_in_the_desktops_dialog_and_the_exports_are_shown_in_its_file_manager() {
    let mut you = Builder::new();
    std::fs::write(
        you.desk.path("wedge.obj"),
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
    )
    .unwrap();
    you.desk.stand_in_for("zenity", "echo wedge.obj");
    you.desk.stand_in_for("xdg-open", r#"echo "$1" >opened"#);
    you.tool("Library");
    you.desk.let_appear();
    you.press(OPEN_THE_FOLDER);
    let opened = || std::fs::read_to_string(you.desk.path("opened")).ok();
    eventually("the file manager", || opened().filter(|folder| folder.ends_with("tetravox/exports\n")));
    you.press(AS_A_PROP);
    you.press(CHOOSE_A_FILE);
    you.desk.saved(WORLD, "the import", |world| world.materials().find_prop("wedge"));
}

/// Three slopes in a row are selected, by a drag on the ground around them.
fn with_a_selection() -> Builder {
    let mut you = Builder::new();
    you.desk.console("fill -4 0 -10 -2 0 -10 brick slope");
    you.built("the slopes", Region::new([-4, 0, -10], [-2, 0, -10]), |blocks| solid(blocks) == 3);
    you.tool("Select");
    you.drag([-4.5, 0.0, -8.5], [-0.5, 0.0, -10.5]);
    you
}
