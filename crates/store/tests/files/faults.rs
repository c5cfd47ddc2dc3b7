use std::fs;

use rusqlite::Connection;
use tetravox_store::{Fault, Options, check, create, info, open, open_read_only, repair};
use tetravox_terrain::Flat;

use crate::place::{Place, assert_fault, at, put, set_read_only};

#[track_caller]
fn assert_refused_and_untouched(place: &Place, fault: &Fault) {
    let before = place.files();
    assert_fault(open(&place.path), fault);
    assert_fault(open_read_only(&place.path), fault);
    assert_fault(info(&place.path), fault);
    assert_fault(check(&place.path), fault);
    assert_fault(repair(&place.path), fault);
    if place.path.exists() {
        assert_fault(create(&place.path, Flat::new()), &Fault::Exists);
    }
    assert!(place.files() == before, "{:?}", place.names());
}

#[test]
fn what_is_not_a_world_is_refused() {
    let place = Place::empty();
    assert_refused_and_untouched(&place, &Fault::Missing);
    for (text, fault) in
        [("", Fault::Empty), ("x", Fault::Foreign), (&"a poem\n".repeat(999), Fault::Foreign)]
    {
        fs::write(&place.path, text).unwrap();
        assert_refused_and_untouched(&place, &fault);
    }
    fs::remove_file(&place.path).unwrap();
    place.sql("PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE chunks (key, record)");
    assert_refused_and_untouched(&place, &Fault::Foreign);
}

#[test]
fn a_truncated_world_is_refused() {
    let place = Place::built();
    let whole = fs::read(&place.path).unwrap();
    for length in [whole.len() - 1, whole.len() - 8192, whole.len() / 2, 8192, 4096, 100] {
        fs::write(&place.path, &whole[..length]).unwrap();
        assert_refused_and_untouched(&place, &Fault::Truncated);
    }
}

#[test]
fn a_world_from_a_newer_version_is_refused() {
    let place = Place::built();
    place.sql("PRAGMA user_version = 2");
    assert_refused_and_untouched(&place, &Fault::Newer(2));
}

#[test]
fn a_world_that_cannot_be_made_leaves_nothing_behind() {
    let place = Place::empty();
    assert!(Options::new().materials(Default::default()).create(&place.path, Flat::new()).is_err());
    let nowhere = create(place.beside("no/such/folder"), Flat::new()).unwrap_err();
    assert!(nowhere.to_string().contains("folder does not exist"));
    assert_eq!(place.names(), [""; 0]);
}

#[test]
fn a_second_writer_is_refused_and_readers_are_not() {
    let place = Place::built();
    let (mut world, _file) = open(&place.path).unwrap();
    let before = place.files();
    assert_fault(open(&place.path), &Fault::InUse);
    assert_fault(repair(&place.path), &Fault::InUse);
    assert_eq!((info(&place.path).unwrap().chunks, check(&place.path).unwrap().chunks), (2, 2));
    let mut reader = place.read();
    put(&mut reader, [0, 0, 0], "sand");
    assert!(reader.save().unwrap_err().to_string().contains("only for reading"));
    assert!(place.files() == before);

    put(&mut world, [0, 0, 0], "glass");
    world.save().unwrap();
    drop(world);
    assert_eq!(at(&open(&place.path).unwrap().0, [0, 0, 0]), "glass");
}

#[cfg(unix)]
#[test]
fn another_name_for_the_file_does_not_let_two_writers_mix_their_saves() {
    let place = Place::built();
    let (mut first, _) = open(&place.path).unwrap();
    std::os::unix::fs::symlink(&place.path, place.beside("soft")).unwrap();
    assert_fault(open(place.beside("soft")), &Fault::InUse);

    fs::hard_link(&place.path, place.beside("hard")).unwrap();
    let (mut second, _) = open(place.beside("hard")).unwrap();
    put(&mut first, [1, 0, 0], "glass");
    put(&mut second, [2, 0, 0], "sand");
    first.save().unwrap();
    assert!(second.save().unwrap_err().to_string().contains("another program has changed"));
    assert_eq!(at(&place.read(), [1, 0, 0]), "glass");
}

#[test]
fn a_read_only_world_plays_and_is_saved_once_it_is_writable() {
    let place = Place::built();
    set_read_only(&place.path, true);
    let before = fs::read(&place.path).unwrap();
    let (mut world, _) = open(&place.path).unwrap();
    world.save().unwrap();
    put(&mut world, [1, 0, 0], "#abcdef");
    assert!(world.save().unwrap_err().to_string().contains("read-only"));
    assert!(world.save_error().is_some() && fs::read(&place.path).unwrap() == before);

    set_read_only(&place.path, false);
    world.save().unwrap();
    assert!(world.save_error().is_none());
    assert_eq!([0, 1].map(|x| at(&place.read(), [x, 0, 0])), ["brick", "#abcdef"]);
}

/// The files as a writer leaves them when it is killed halfway through a save.
fn killed_while_saving() -> Place {
    let (live, place) = (Place::built(), Place::empty());
    let writer = Connection::open(&live.path).unwrap();
    writer.execute_batch("BEGIN; UPDATE chunks SET record = zeroblob(50000)").unwrap();
    writer.cache_flush().unwrap();
    for (name, bytes) in live.files() {
        fs::write(place.beside(&name), bytes).unwrap();
    }
    fs::write(place.beside("world-lock"), "").unwrap();
    assert!(place.path.metadata().unwrap().len() > 150_000, "the save has not reached the file");
    place
}

#[test]
fn after_a_kill_readers_change_nothing_and_the_next_writer_cleans_up() {
    let place = killed_while_saving();
    let before = place.files();
    assert_eq!(at(&place.read(), [0, 0, 0]), "brick");
    assert_eq!((check(&place.path).unwrap().damage, info(&place.path).unwrap().chunks), (vec![], 2));
    assert!(place.files() == before);

    drop(open(&place.path).unwrap());
    assert_eq!((place.names(), at(&place.read(), [0, 0, 0])), (vec!["world".into()], "brick".into()));
}

#[test]
fn a_world_left_read_only_after_a_kill_sees_its_own_later_saves() {
    let place = killed_while_saving();
    set_read_only(&place.path, true);
    let (mut world, _) = open(&place.path).unwrap();
    put(&mut world, [1, 0, 0], "glass");
    world.set_data("score", "1");
    set_read_only(&place.path, false);
    world.save().unwrap();
    assert_eq!(world.data("score").unwrap().unwrap(), b"1");
    assert_eq!([0, 1].map(|x| at(&place.read(), [x, 0, 0])), ["brick", "glass"]);
}

#[test]
fn the_journal_of_a_deleted_world_is_not_played_into_a_new_one() {
    let place = killed_while_saving();
    fs::remove_file(&place.path).unwrap();
    assert_eq!(at(&create(&place.path, Flat::new()).unwrap().0, [0, 0, 0]), "air");
    assert_eq!((place.names(), info(&place.path).unwrap().chunks), (vec!["world".into()], 0));
}

/// A limit on the size of files stands in for the disk. It binds a whole process, so the test starts itself
/// again in one of its own.
#[cfg(unix)]
#[test]
fn a_full_disk_keeps_the_changes_in_memory_until_there_is_room() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    if std::env::var_os("ALONE").is_none() {
        let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
        let output = alone.env("ALONE", "1").arg("a_full_disk").output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).unwrap();
    let place = Place::built();
    let (mut world, _) = open(&place.path).unwrap();
    put(&mut world, [0, 0, 0], "#abcdef");
    (1..2000).for_each(|x| put(&mut world, [x * 32, 0, 0], "glass"));
    let (usual, size) = (getrlimit(Resource::Fsize), place.path.metadata().unwrap().len());
    // The first limit stops the journal, and the second the file itself.
    for limit in [100, size] {
        setrlimit(Resource::Fsize, Rlimit { current: Some(limit), ..usual }).unwrap();
        assert!(world.save().unwrap_err().to_string().contains("full"));
        assert_eq!([0, 32].map(|x| at(&place.read(), [x, 0, 0])), ["brick", "air"]);
        assert_eq!(at(&world, [0, 0, 0]), "#abcdef");
    }
    setrlimit(Resource::Fsize, usual).unwrap();
    world.save().unwrap();
    assert_eq!([0, 32].map(|x| at(&place.read(), [x, 0, 0])), ["#abcdef", "glass"]);
    assert_eq!(check(&place.path).unwrap().damage, []);
}
