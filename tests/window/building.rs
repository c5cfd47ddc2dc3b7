use std::collections::HashSet;

use tetravox::edit::{Brush, Family, Pitch, RoofStyle};
use tetravox::formats::Blueprint;
use tetravox::prelude::*;

use crate::builder::{Builder, WORLD};
use crate::desk::{eventually, eye};

/// Buttons below the tools.
const INLAY: [usize; 2] = [1125, 355];
const HOLLOW: [usize; 2] = [1130, 355];
const FOUR_WAYS: [usize; 2] = [1200, 317];
const NO_MIRROR: [usize; 2] = [1072, 317];

fn solid(blocks: &[Block]) -> usize {
    blocks.iter().filter(|block| !block.is_air()).count()
}

#[test]
#[ignore = "needs a display"]
fn a_house_takes_under_60_gestures_and_can_be_walked_through() {
    let mut you = Builder::new();
    you.slot(5);
    you.tool("Stairs");
    you.draw([-0.5, 0.0, -9.5], [0.5, 0.0, -11.5]);
    you.slot(1);
    you.tool("Walls");
    you.draw([-4.5, 0.0, -12.5], [4.5, 0.0, -7.5]);
    you.tool("Arch");
    you.draw([-0.5, 0.5, -7.0], [0.5, 2.5, -7.0]);
    you.slot(8);
    you.tool("Box");
    you.press(INLAY);
    you.draw([-3.5, 1.5, -7.0], [-2.5, 2.5, -7.0]);
    you.draw([2.5, 1.5, -7.0], [3.5, 2.5, -7.0]);
    you.slot(2);
    you.tool("Roof");
    you.key("Return");
    you.point([0.0, 0.0, -4.0]);
    you.key("n");
    assert!(you.gestures < 60, "{} gestures", you.gestures);

    you.desk.send("keydown w");
    let upstairs =
        you.desk.saved(WORLD, "the top of the stairs", |world| eye(world).filter(|eye| eye.y > 4.6));
    assert!(upstairs.x.abs() < 1.0 && upstairs.z < -11.0, "{upstairs}");
    you.desk.send("keyup w keydown s");
    you.desk.saved(WORLD, "the way out", |world| eye(world).filter(|eye| eye.z > -6.0 && eye.y < 1.7));
    you.desk.send("keyup s");

    for x in [-4, 2] {
        let panes =
            |blocks: &[Block]| blocks.iter().all(|block| Family::of(block.shape()) == Some(Family::Panel));
        you.built("a window", Region::new([x, 1, -8], [x + 1, 2, -8]), panes);
    }
    let roof = you.built("the roof", Region::new([-6, 4, -14], [5, 9, -7]), |blocks| solid(blocks) > 0);
    let slopes =
        roof.iter().map(|block| block.shape()).filter(|&shape| Family::of(shape) == Some(Family::Slope));
    assert_eq!(
        HashSet::<Shape>::from_iter(slopes.filter(|shape| shape.section(Face::NegY).area() > 0)).len(),
        4
    );
    // The brush's own tests show that its hips have no notches.
    let mut world = World::new(Void::new()).unwrap();
    let brush =
        Brush::roof(Region::new([-6, 4, -14], [5, 4, -7]), Pitch::default(), RoofStyle::Hipped).hollow();
    let tiles = world.material("roof_tiles").unwrap();
    let expected = brush.add(&world, tiles).unwrap();
    for (cell, block) in Region::new([-6, 4, -14], [5, 9, -7]).cells().zip(roof) {
        assert_eq!(block.shape(), expected.get(cell).unwrap_or_default().shape(), "{cell}");
    }
    you.keep("house.tvx");
}

#[test]
#[ignore = "needs a display"]
fn a_tower_has_battlements_spiral_stairs_and_a_pointed_roof() {
    let mut you = Builder::new();
    you.gesture("mousemove 640 700 click --repeat 5 5");
    you.slot(1);
    you.tool("Cylinder");
    you.press(HOLLOW);
    you.draw([0.5, 0.0, 0.5], [4.5, 0.0, 0.5]);
    you.slot(5);
    you.tool("Spiral");
    you.key("Return");
    you.slot(1);
    you.tool("Arch");
    you.draw([-0.5, 0.5, 5.0], [1.5, 2.5, 5.0]);
    you.press(FOUR_WAYS);
    you.tool("Box");
    for x in [-0.5, 1.5] {
        you.drag([x, 9.0, 4.4], [x, 9.0, 4.4]);
        you.stretch(CellPos::containing(DVec3::new(x, 9.5, 4.5)).into(), 1.0);
        you.key("Return");
    }
    you.press(NO_MIRROR);
    you.slot(2);
    you.tool("Cone");
    you.lift(Region::new([-5, 9, -5], [5, 19, 5]), 2.0);
    you.key("Return");

    you.built("the roof's point", Region::new([0, 20, 0], [0, 21, 0]), |blocks| solid(blocks) > 0);
    let battlements = you.built("battlements", Region::new([-5, 10, -5], [5, 10, 5]), |_| true);
    assert_eq!(solid(&battlements), 8);
    you.built("treads", Region::new([2, 0, 0], [2, 8, 0]), |blocks| (2..=5).contains(&solid(blocks)));
    assert!(you.gestures < 60, "{} gestures", you.gestures);
    you.keep("tower.tvx");
}

#[test]
#[ignore = "needs a display"]
fn a_selection_is_copied_turned_and_exported_and_comes_back_as_a_ghost() {
    let mut you = Builder::new();
    you.desk.console("fill -4 0 -10 -2 0 -10 brick slope");
    you.tool("Select");
    you.drag([-3.5, 0.2, -9.0], [-1.8, 0.2, -9.0]);
    you.tool("Export");
    you.press([400, 520]);
    let file = you.desk.path("data/tetravox/exports/build.glb");
    eventually("the export", || std::fs::read(&file).ok().filter(|bytes| bytes.starts_with(b"glTF")));
    you.key("Escape");
    you.key("c");
    you.key("r");
    you.click([2.5, 0.0, -9.5]);
    you.key("Return");
    let turned = Shape::SLOPE.transformed(Symmetry::turn(Axis::Y).inverse()).canonical();
    you.built("the copy", Region::new([2, 0, -11], [2, 0, -9]), |blocks| {
        blocks.iter().all(|block| block.shape() == turned)
    });

    // This one is large enough to be worked out on another thread.
    let mut world = World::new(Void::new()).unwrap();
    let (gold, slab) = (world.material("gold").unwrap(), Region::new([0; 3], [39, 11, 39]));
    world.fill(slab, gold).unwrap();
    std::fs::write(you.desk.path("gold.tvb"), Blueprint::copy(&world, slab).unwrap().to_bytes().unwrap())
        .unwrap();
    you.key("Escape");
    you.desk.send("key slash");
    you.desk.send("type import");
    you.desk.send("key space");
    you.desk.send("type gold.tvb");
    you.desk.send("key Return mousemove 1100 30");
    // Reading it makes the view back away.
    you.desk.saved(WORLD, "the import", |world| {
        crate::desk::player(world)?["overview"]["position"][1].as_f64().filter(|&y| y > 20.0)
    });
    you.key("Return");
    you.built("the paste", Region::new([-15, 10, -25], [15, 10, 5]), |blocks| solid(blocks) == blocks.len());
}
