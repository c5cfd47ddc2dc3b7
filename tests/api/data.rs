use std::collections::BTreeMap;

use tetravox::prelude::*;
use tetravox::store;

#[test]
fn the_values_of_cells_match_a_plain_map_through_saves_and_reopening() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cells.tvx");
    let mut world = store::create(&path, Void::new()).unwrap().0;
    let (mut rng, mut expected) = (fastrand::Rng::with_seed(1), BTreeMap::new());
    // The keys of chunk 1 and chunk 10 start alike.
    let mut any_cell = || CellPos::from([(); 3].map(|()| [-33, -1, 0, 32, 320][rng.usize(..5)]));
    for round in 0..300u32 {
        let (cell, gone) = (any_cell(), any_cell());
        world.set_cell_data(cell, round.to_le_bytes()).unwrap();
        expected.insert(cell, round.to_le_bytes().to_vec());
        world.remove_cell_data(gone);
        expected.remove(&gone);
        if round % 70 == 0 {
            world.save().unwrap();
            drop(world);
            world = store::open(&path).unwrap().0;
        }
        let (asked, region) = (any_cell(), Region::new(any_cell(), [0; 3]));
        assert_eq!(world.cell_data(asked).unwrap().as_ref(), expected.get(&asked));
        let mut found = world.cells_with_data(region).unwrap();
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected.keys().copied().filter(|&cell| region.contains(cell))));
    }
    assert_eq!(store::check(&path).unwrap().damage, []);
}

#[test]
fn a_value_stays_with_its_cell_through_digging_and_undoing() {
    let mut world = World::new(Flat::new()).unwrap();
    world.set_cell_data([0, -1, 0], "gold").unwrap();
    let dug = world.fill(Region::new([-1; 3], [1; 3]), Block::AIR).unwrap();
    assert_eq!(world.cell_data([0, -1, 0]).unwrap().unwrap(), b"gold");
    world.apply(&dug.reversed()).unwrap();
    assert_eq!(world.cell_data([0, -1, 0]).unwrap().unwrap(), b"gold");
    assert!(world.set_cell_data([i32::MAX, 0, 0], "lost").is_err());
}

#[test]
fn the_blocks_of_a_region_are_those_of_its_cells_but_for_air() {
    let world = World::new(Hills::new(7)).unwrap();
    let region = Region::from(CellPos::containing(world.generator().spawn())).grown(20);
    let snapshot = world.read_region(region).unwrap();
    let every = region.cells().map(|cell| (cell, snapshot.block(cell).unwrap()));
    let expected = BTreeMap::from_iter(every.filter(|(_, block)| !block.is_air()));
    let found = Vec::from_iter(world.blocks(region).unwrap());
    assert!(found.len() > 1000 && found.len() == expected.len());
    assert_eq!(BTreeMap::from_iter(found), expected);
}

#[test]
fn a_game_makes_its_file_once_and_refuses_that_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.tvx");
    let open = |seed| store::Options::new().open_or_create(&path, Hills::new(seed)).map(|(world, _)| world);
    let mut world = open(1).unwrap();
    world.set_data("score", "3");
    world.save().unwrap();
    drop(world);
    assert!(matches!(open(2).unwrap_err().fault(), store::Fault::OtherGenerator(_)));
    assert_eq!(open(1).unwrap().data("score").unwrap(), Some(b"3".to_vec()));
}
