use std::time::Duration;

use tetravox_chunk::Region;
use tetravox_store::{Fault, check, open, open_read_only};

use crate::place::{Place, assert_fault, at, put, set_read_only};

#[test]
fn a_copy_rescues_the_changes_that_cannot_be_saved() {
    let place = Place::built();
    let (mut world, file) = open(&place.path).unwrap();
    set_read_only(&place.path, true);
    put(&mut world, [0, 99, 0], "#123456");
    world.set_data("score", "3");
    assert!(world.save().is_err());

    file.save_copy(&world, place.beside("copy")).join().unwrap().unwrap();
    let (mut copy, _) = open(place.beside("copy")).unwrap();
    assert_eq!([0, 99].map(|y| at(&copy, [0, y, 0])), ["brick", "#123456"]);
    assert_eq!(copy.data("score").unwrap().unwrap(), b"3");
    put(&mut copy, [0, 1, 0], "glass");
    copy.save().unwrap();
    assert_eq!(check(place.beside("copy")).unwrap().damage, []);
}

#[test]
fn a_copy_is_of_one_moment_while_play_goes_on() {
    let place = Place::built();
    let (mut world, file) = open(&place.path).unwrap();
    world.set_autosave(Some(Duration::ZERO));
    let colour = |round: usize| format!("#{round:06}");
    let copying = Vec::from_iter((0..12).map(|round| {
        let material = world.material(&colour(round)).unwrap();
        world.fill(Region::new([0, 0, 0], [99, 0, 0]), material).unwrap();
        world.update();
        file.save_copy(&world, place.beside(&colour(round)))
    }));
    for (round, thread) in copying.into_iter().enumerate() {
        thread.join().unwrap().unwrap();
        let (copy, _) = open_read_only(place.beside(&colour(round))).unwrap();
        assert_eq!([0, 99].map(|x| at(&copy, [x, 0, 0])), [colour(round), colour(round)]);
    }
}

#[test]
fn a_copy_never_overwrites() {
    let place = Place::built();
    let (world, file) = open_read_only(&place.path).unwrap();
    let before = place.files();
    assert_fault(file.save_copy(&world, &place.path).join().unwrap(), &Fault::Exists);
    assert!(place.files() == before);
}
