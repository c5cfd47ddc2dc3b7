use tetravox::formats::Blueprint;
use tetravox::prelude::*;

use crate::builder::{Builder, WORLD, solid};
use crate::desk::{eventually, player};

/// Buttons on the menu's page of builds.
const FIRST_IN_LIBRARY: [f64; 2] = [425.0, 200.0];
const KEEP: [f64; 2] = [800.0, 547.0];
const GLB: [f64; 2] = [403.0, 581.0];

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

/// Three slopes in a row are selected, by a drag on the ground around them.
fn with_a_selection() -> Builder {
    let mut you = Builder::new();
    you.desk.console("fill -4 0 -10 -2 0 -10 brick slope");
    you.built("the slopes", Region::new([-4, 0, -10], [-2, 0, -10]), |blocks| solid(blocks) == 3);
    you.tool("Select");
    you.drag([-4.5, 0.0, -8.5], [-0.5, 0.0, -10.5]);
    you
}
