//! Another program removes, moves or overwrites the file of an open world.

use std::fs;
use std::path::Path;

#[cfg(unix)]
use tetravox_store::Fault;
use tetravox_store::{WorldFile, check, create, open, open_read_only};
use tetravox_terrain::{Flat, Void};
use tetravox_world::World;

#[cfg(unix)]
use crate::place::assert_fault;
use crate::place::{Place, at, put};

/// A sound world that has had as many saves as [`Place::built`], with sand where that has its blocks.
fn stranger() -> Place {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Flat::new()).unwrap();
    [0, 40].into_iter().for_each(|x| put(&mut world, [x, 0, 0], "sand"));
    world.save().unwrap();
    place
}

/// Saves in vain, sees that what is at the world's path stays as it is, and opens the rescued copy.
#[track_caller]
fn rescued(world: &mut World, file: &WorldFile) -> World {
    let before = fs::read(file.path()).ok();
    let message = world.save().unwrap_err().to_string();
    let rescue = file.rescue_path().unwrap();
    assert!(message.contains("another program") && message.contains(rescue.to_str().unwrap()), "{message}");
    assert!(fs::read(file.path()).ok() == before);
    assert_eq!(check(&rescue).unwrap().damage, []);
    open_read_only(rescue).unwrap().0
}

#[test]
fn a_save_leaves_the_other_file_alone_and_rescues_the_whole_world() {
    type Mishap = fn(&Path, &Path);
    let overwritten: [Mishap; 3] = [
        |world, other| _ = fs::copy(other, world).unwrap(),
        |world, _| fs::write(world, "a poem").unwrap(),
        |world, _| fs::write(world, "").unwrap(),
    ];
    let moved: [Mishap; 3] = [
        |world, _| fs::remove_file(world).unwrap(),
        |world, other| fs::rename(other, world).unwrap(),
        |world, other| fs::rename(world, other).unwrap(),
    ];
    for (number, mishap) in
        overwritten.into_iter().chain(moved.into_iter().filter(|_| cfg!(unix))).enumerate()
    {
        for (has_saved, has_changes) in [(false, false), (false, true), (true, false), (true, true)] {
            let (place, other) = (Place::built(), stranger());
            let (mut world, file) = open(&place.path).unwrap();
            if has_saved {
                put(&mut world, [0, 99, 0], "#123456");
                world.set_data("score", "3");
                world.save().unwrap();
                world.unload_unwanted();
            }
            mishap(&place.path, &other.path);
            if has_changes {
                put(&mut world, [1, 0, 0], "glass");
            }
            let copy = rescued(&mut world, &file);
            let expected = [
                "brick",
                "lamp",
                if has_saved { "#123456" } else { "air" },
                if has_changes { "glass" } else { "air" },
                "grass",
            ];
            for world in [&copy, &world] {
                let found =
                    [[0, 0, 0], [40, 0, 0], [0, 99, 0], [1, 0, 0], [500, -1, 0]].map(|cell| at(world, cell));
                assert_eq!(found, expected, "mishap {number}");
                assert_eq!(world.data("score").unwrap().is_some(), has_saved);
            }
        }
    }
}

#[test]
fn a_backup_from_earlier_in_the_same_run_does_not_pass_for_the_file() {
    let place = Place::built();
    let (mut world, file) = open(&place.path).unwrap();
    for (x, name) in [(100, "backup"), (200, "later")] {
        put(&mut world, [x, 0, 0], "glass");
        world.save().unwrap();
        fs::copy(&place.path, place.beside(name)).unwrap();
    }
    fs::copy(place.beside("backup"), &place.path).unwrap();
    let copy = rescued(&mut world, &file);
    assert_eq!([0, 100, 200].map(|x| at(&copy, [x, 0, 0])), ["brick", "glass", "glass"]);
}

#[test]
fn files_with_the_same_mark_or_none_are_told_apart() {
    let place = Place::built();
    fs::copy(&place.path, place.beside("backup")).unwrap();
    place.sql("INSERT INTO data SELECT 'later', record FROM meta WHERE key = 'writer'; DELETE FROM data");
    let (mut world, file) = open(&place.path).unwrap();
    fs::copy(place.beside("backup"), &place.path).unwrap();
    assert_eq!(at(&rescued(&mut world, &file), [0, 0, 0]), "brick");

    let (flat, void) = (Place::empty(), Place::empty());
    create(&flat.path, Flat::new()).and_then(|_| create(&void.path, Void::new())).unwrap();
    [&flat, &void].into_iter().for_each(|place| place.sql("DELETE FROM meta WHERE key = 'writer'"));
    let (mut world, file) = open(&flat.path).unwrap();
    fs::copy(&void.path, &flat.path).unwrap();
    assert_eq!(at(&rescued(&mut world, &file), [0, -1, 0]), "grass");
}

#[test]
fn of_a_large_world_that_is_overwritten_what_has_been_read_is_rescued() {
    let (place, other) = (Place::built(), stranger());
    let mut random = fastrand::Rng::with_seed(1);
    let (mut world, _) = open(&place.path).unwrap();
    world.set_data("ballast", Vec::from_iter((0..5 << 20).map(|_| random.u8(..))));
    world.save().unwrap();
    drop(world);

    let (mut world, file) = open(&place.path).unwrap();
    assert_eq!(at(&world, [0, 0, 0]), "brick");
    fs::copy(&other.path, &place.path).unwrap();
    let copy = rescued(&mut world, &file);
    assert_eq!([0, 40].map(|x| at(&copy, [x, 0, 0])), ["brick", "air"]);
    assert!(world.save_error().unwrap().to_string().contains("What was still in memory"));
}

#[cfg(unix)]
#[test]
fn later_saves_go_into_the_same_rescue_until_the_file_is_back() {
    let place = Place::built();
    let (mut world, file) = open(&place.path).unwrap();
    fs::rename(&place.path, place.beside("away")).unwrap();
    for x in [100, 200] {
        put(&mut world, [x, 0, 0], "glass");
        assert_eq!(at(&rescued(&mut world, &file), [x, 0, 0]), "glass");
    }
    assert_eq!(place.names(), ["away", "world-lock", "world-rescued"]);
    assert_eq!(at(&open(place.beside("world-rescued")).unwrap().0, [100, 0, 0]), "glass");

    fs::rename(place.beside("away"), &place.path).unwrap();
    world.save().unwrap();
    assert_eq!((file.rescue_path(), at(&place.read(), [200, 0, 0])), (None, "glass".into()));
}

#[cfg(unix)]
#[test]
fn no_new_world_takes_the_name_of_an_open_one() {
    let place = Place::built();
    let (first, _) = open(&place.path).unwrap();
    fs::remove_file(&place.path).unwrap();
    assert_fault(create(&place.path, Flat::new()), &Fault::InUse);
    assert_eq!(place.names(), ["world-lock"]);

    // With the lock gone too, a new world is made, and the first must not take the new one's lock with it.
    fs::remove_file(place.beside("world-lock")).unwrap();
    let _second = create(&place.path, Flat::new()).unwrap();
    drop(first);
    assert_fault(open(&place.path), &Fault::InUse);
}

#[test]
fn a_file_that_was_only_touched_is_saved_to() {
    let place = Place::built();
    let (mut world, _) = open(&place.path).unwrap();
    for x in [1, 2] {
        fs::write(&place.path, fs::read(&place.path).unwrap()).unwrap();
        put(&mut world, [x, 0, 0], "glass");
        world.save().unwrap();
    }
    assert_eq!(at(&place.read(), [2, 0, 0]), "glass");
}
