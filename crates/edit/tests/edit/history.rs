use tetravox_chunk::{Block, Material, Region};
use tetravox_edit::History;
use tetravox_world::{Change, World};

use crate::void;

fn put(world: &mut World, x: i32, material: Material) -> Change {
    world.fill(Region::new([x * 32, 0, 0], [x * 32, 0, 0]), material).unwrap()
}

fn is_set(world: &World, x: i32) -> bool {
    world.block([x * 32, 0, 0]) != Some(Block::AIR)
}

#[test]
fn steps_are_undone_and_redone_in_order() {
    let (mut world, brick) = void();
    let mut history = History::new();
    (0..2).for_each(|x| history.push(put(&mut world, x, brick)));
    assert!(history.undo(&mut world).unwrap());
    assert_eq!([0, 1].map(|x| is_set(&world, x)), [true, false]);
    assert!(history.undo(&mut world).unwrap());
    assert!(!history.undo(&mut world).unwrap());
    assert!(history.redo(&mut world).unwrap());
    assert_eq!([0, 1].map(|x| is_set(&world, x)), [true, false]);
}

#[test]
fn only_a_real_change_clears_what_could_be_redone() {
    let (mut world, brick) = void();
    let mut history = History::new();
    history.push(put(&mut world, 0, brick));
    history.undo(&mut world).unwrap();
    history.push(put(&mut world, 1, Material::AIR));
    assert_eq!((history.undo_count(), history.redo_count()), (0, 1));
    let change = put(&mut world, 1, brick);
    let memory = change.memory();
    history.push(change);
    assert!(!history.redo(&mut world).unwrap());
    assert_eq!(history.memory(), memory);
}

#[test]
fn the_oldest_steps_go_first_and_the_newest_stays() {
    let (mut world, brick) = void();
    let mut history = History::new();
    history.set_limit(3 * put(&mut world, -1, brick).memory());
    (0..10).for_each(|x| history.push(put(&mut world, x, brick)));
    assert_eq!(history.undo_count(), 3);
    history.set_limit(0);
    while history.undo(&mut world).unwrap() {}
    assert_eq!([8, 9].map(|x| is_set(&world, x)), [true, false]);
}
