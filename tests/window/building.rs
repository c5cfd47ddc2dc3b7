use std::collections::HashSet;

use tetravox::edit::{Brush, Family, Pitch, RoofStyle};
use tetravox::physics::{Body, Intent};
use tetravox::prelude::*;

use crate::builder::{Builder, WORLD, solid};
use crate::desk::{eye, moving_to};

/// Buttons below the tools. Inlay is the box's, and Hollow is where the cylinder has it.
const ADD: [f64; 2] = [1025.0, 362.0];
const CARVE: [f64; 2] = [1072.0, 362.0];
const INLAY: [f64; 2] = [1118.0, 362.0];
const HOLLOW: [f64; 2] = [1130.0, 362.0];
const MIRROR_X: [f64; 2] = [1093.0, 326.0];
const FOUR_WAYS: [f64; 2] = [1190.0, 326.0];
const NO_MIRROR: [f64; 2] = [1065.0, 326.0];

#[test]
#[ignore = "needs a display"]
fn a_house_takes_under_60_gestures_and_can_be_walked_through() {
    let mut you = Builder::new();
    you.slot(5);
    you.tool("Stairs");
    you.draw([-0.5, 0.0, -9.5], [0.5, 0.0, -11.5]);
    you.tool("Box");
    you.drag([-7.5, 0.0, -14.5], [7.5, 0.0, -12.5]);
    you.lift(Region::new([-8, 0, -15], [7, 0, -13]), 2.0);
    you.key("f");
    you.key("Return");
    you.slot(1);
    you.tool("Room");
    you.draw([-8.5, 0.0, -15.5], [8.5, 0.0, -7.5]);
    you.tool("Arch");
    you.draw([-0.5, 0.5, -7.0], [0.5, 2.5, -7.0]);
    you.slot(8);
    you.tool("Box");
    you.press(INLAY);
    you.press(MIRROR_X);
    you.draw([5.5, 1.5, -7.0], [6.5, 2.5, -7.0]);
    you.draw([2.5, 1.5, -7.0], [3.5, 2.5, -7.0]);
    you.slot(2);
    you.tool("Roof");
    you.key("Return");
    you.point([0.0, 0.0, -4.0]);
    you.key("n");
    assert!(you.gestures < 60, "{} gestures", you.gestures);

    you.desk.send("keydown w");
    let in_the_loft = |eye: &DVec3| eye.z < -12.5 && (eye.y - 4.62).abs() < 0.01;
    you.desk.saved(WORLD, "the loft", |world| eye(world).filter(in_the_loft));
    you.desk.send("keyup w keydown s");
    you.desk.saved(WORLD, "the way out", |world| eye(world).filter(|eye| eye.z > -6.0 && eye.y < 1.7));
    you.desk.send("keyup s");

    for x in [-7, -4, 2, 5] {
        let panes =
            |blocks: &[Block]| blocks.iter().all(|block| Family::of(block.shape()) == Some(Family::Panel));
        you.built("a window", Region::new([x, 1, -8], [x + 1, 2, -8]), panes);
    }
    let roof = you.built("the roof", Region::new([-10, 4, -17], [9, 11, -7]), |blocks| solid(blocks) > 0);
    let slopes =
        roof.iter().map(|block| block.shape()).filter(|&shape| Family::of(shape) == Some(Family::Slope));
    assert_eq!(
        HashSet::<Shape>::from_iter(slopes.filter(|shape| shape.section(Face::NegY).area() > 0)).len(),
        4
    );
    // The brush's own tests show that its hips have no notches.
    let mut world = World::new(Void::new()).unwrap();
    let brush =
        Brush::roof(Region::new([-10, 4, -17], [9, 4, -7]), Pitch::default(), RoofStyle::Hipped).hollow();
    let tiles = world.material("roof_tiles").unwrap();
    let expected = brush.add(&world, tiles).unwrap();
    for (cell, block) in Region::new([-10, 4, -17], [9, 11, -7]).cells().zip(roof) {
        // The walls go on up into it.
        let covering = block.solid_where(|material| world.materials().name(material) == "roof_tiles");
        assert_eq!(covering, expected.get(cell).unwrap_or_default().solid(), "{cell}");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_tower_has_battlements_spiral_stairs_and_a_pointed_roof() {
    let mut you = Builder::new();
    you.gesture(&format!("{} click --repeat 5 5", moving_to([340.0, 700.0])));
    you.slot(1);
    you.tool("Box");
    you.drag([-5.5, 0.0, -21.5], [5.5, 0.0, -10.5]);
    you.stretch(Region::new([-6, 0, -22], [5, 0, -11]), Face::PosY, 11.0);
    you.key("Return");
    you.tool("Cylinder");
    you.press(CARVE);
    you.drag([0.1, 12.0, -15.9], [2.5, 12.0, -15.5]);
    you.stretch(Region::new([-3, 6, -19], [2, 11, -14]), Face::NegY, 6.0);
    you.key("Return");
    you.key("5");
    you.tool("Spiral");
    you.key("Return");

    you.key("1");
    you.tool("Cylinder");
    you.press(ADD);
    you.press(HOLLOW);
    you.draw([0.1, 12.0, -15.9], [3.5, 12.0, -15.5]);
    you.key("2");
    you.tool("Cone");
    you.key("Return");
    you.tool("Arch");
    you.draw([-0.5, 0.5, -10.0], [0.5, 2.5, -10.0]);
    you.draw([-0.5, 12.5, -12.0], [0.5, 14.5, -12.0]);

    you.key("1");
    you.press(FOUR_WAYS);
    you.tool("Box");
    for (from, to) in [(-5.5, -5.5), (-3.5, -2.5), (-0.5, 0.5), (2.5, 3.5)] {
        you.draw([from, 12.0, -10.5], [to, 12.0, -10.5]);
    }
    you.press(NO_MIRROR);
    assert!(you.gestures < 60, "{} gestures", you.gestures);
    you.slot(3);

    for side in [Region::new([-6, 12, -22], [5, 12, -22]), Region::new([-6, 12, -22], [-6, 12, -11])] {
        let merlons =
            String::from_iter(you.blocks(side).iter().map(|block| if block.is_air() { ' ' } else { '#' }));
        assert_eq!(merlons, "# ## ## ## #");
    }
    let tip = you.blocks(Region::new([-1, 24, -17], [0, 25, -16]));
    assert_eq!(tip.iter().filter(|block| block.is_shaped()).count(), 4);
    assert_eq!(solid(&tip), 4);
    let top = you.desk.saved(WORLD, "the world", |world| Some(climb_tower(world.fork().unwrap())));
    assert!((top.y - 12.0).abs() < 0.01 && top.z > -11.5, "{top}");
}

/// Where a body that never jumps gets to: in at the door, up around the newel, and out to the battlements.
fn climb_tower(mut world: World) -> DVec3 {
    world.load(Region::new([-8, -2, -24], [8, 16, -6])).unwrap();
    let (mut body, newel) = (Body::new([0.0, 0.0, -8.0]).unwrap(), DVec3::new(0.0, 0.0, -16.0));
    for _ in 0..3000 {
        let (at, outwards) = (body.position(), (body.position() - newel).with_y(0.0));
        let way = match outwards.normalize() {
            _ if at.y > 11.7 && at.x > -0.2 => DVec3::Z,
            away if outwards.length() > 2.5 => -away,
            away => DVec3::Y.cross(away) + away * 3.0 * (2.0 - outwards.length()),
        };
        body.step(&world, Intent::towards(way.normalize()));
    }
    body.position()
}

#[test]
#[ignore = "needs a display"]
fn a_quick_drag_lays_a_row_without_gaps() {
    let mut you = Builder::new();
    you.tool("Place");
    you.point([-4.5, 0.0, -9.5]);
    you.desk.send("mousedown 1");
    you.built("the first block", CellPos::new(-5, 0, -10).into(), |blocks| solid(blocks) == 1);
    you.point([4.5, 0.0, -9.5]);
    you.built("the row", Region::new([-5, 0, -10], [4, 0, -10]), |blocks| solid(blocks) == 10);
    assert_eq!(solid(&you.blocks(Region::new([-8, 0, -13], [8, 2, -7]))), 10);
}
