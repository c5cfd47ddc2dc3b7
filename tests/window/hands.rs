use tetravox::prelude::*;

use crate::desk::{Desk, built, eye, player};

/// A game that has the mouse and looks straight down.
fn looking_down() -> Desk {
    let mut desk = Desk::new();
    desk.start("play w.tvx --preset flat --view-distance 32");
    desk.saved("w.tvx", "the first frames", eye);
    desk.send("click 1 key 1 mousemove_relative 0 900");
    desk.saved("w.tvx", "looking down", |world| {
        player(world)?["pitch"].as_f64().filter(|&pitch| pitch < -1.5)
    });
    desk
}

#[test]
#[ignore = "needs a display"]
fn a_walker_lands_is_never_built_into_and_gets_out_of_the_ground() {
    let desk = looking_down();
    let stands = |world: &World| eye(world).filter(|eye| (eye.y - 1.62).abs() < 1e-3);
    desk.send("key n");
    desk.console("tp 300.5 4 0.5");
    desk.saved("w.tvx", "landing far away", |world| stands(world).filter(|eye| eye.x == 300.5));

    desk.console("tp 2.5 -1.25 0.5");
    desk.send("key 2");
    desk.saved("w.tvx", "the slot", |world| (player(world)?["slot"] == 1).then_some(()));
    assert_eq!(desk.saved("w.tvx", "the place", eye), DVec3::new(2.5, -1.25, 0.5));
    desk.send("key shift");
    desk.saved("w.tvx", "coming up", stands);

    desk.send("key e keydown w key e e e keyup w key 3");
    desk.saved("w.tvx", "the slot", |world| (player(world)?["slot"] == 2).then_some(()));
    let (blocks, walks) =
        desk.saved("w.tvx", "the world", |world| Some((built(world), player(world)?["walks"].take())));
    assert_eq!((blocks, walks), (Vec::new(), true.into()));
}

#[test]
#[ignore = "needs a display"]
fn match_sculpt_paint_and_the_mirror_work_by_keys() {
    let desk = looking_down();
    let block = |cell: [i32; 3], what, test: &dyn Fn(Block, &str) -> bool| {
        desk.saved("w.tvx", what, |world| {
            world.read_block(cell).ok().filter(|&block| test(block, world.materials().name(block.material())))
        })
    };
    desk.console("fill 2 0 -1 2 0 -2 brick slope");
    block([2, 0, -1], "the slopes", &|block, _| !block.is_air());
    desk.console("tp 2.5 5 0.5");
    desk.send("key m e");
    block([2, 0, 0], "the matching slope", &|block, _| block.shape() == Shape::SLOPE.canonical());

    desk.console("tp 0.5 5 3.5");
    desk.send("key k");
    desk.console("tp 3.5 5 3.5");
    desk.send("key e u q u 5 q");
    for x in [3, -3] {
        let is_pushed_in = |block: Block| block.shape().volume() * 4 == Shape::CUBE.volume() * 3;
        block([x, 0, 3], "a sculpted, painted block", &|block, name| is_pushed_in(block) && name == "planks");
    }
}
