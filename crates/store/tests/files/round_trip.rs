use std::time::Duration;

use fastrand::Rng;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Region};
use tetravox_shape::Shape;
use tetravox_store::{Options, check, create, info, open, open_read_only};
use tetravox_terrain::{Flat, Hills};
use tetravox_world::{BoxError, Generator, Identity, World};

use crate::place::{Place, at, put};

/// A chunk's blocks in terms that do not depend on a world's list of materials.
fn spelled(world: &World, position: ChunkPos) -> Vec<(Shape, &str, &str)> {
    let name = |material| world.materials().name(material);
    let chunk = world.read_chunk(position).unwrap();
    chunk.blocks().map(|block| (block.shape(), name(block.material()), name(block.fill()))).collect()
}

#[test]
fn random_builds_come_back_block_for_block() {
    let (place, mut random, shapes) = (Place::empty(), Rng::with_seed(1), Vec::from_iter(Shape::all()));
    let (mut world, _) = create(&place.path, Hills::new(3)).unwrap();
    for _ in 0..400 {
        let colour = format!("#{:06x}", random.u32(..1 << 24));
        let names = ["air", "stone", "water", "glass", "lamp", &colour];
        let [material, fill] = [0; 2].map(|_| world.material(random.choice(names).unwrap()).unwrap());
        let corner = [0; 3].map(|_| random.i32(-40..40));
        let region = Region::new(corner, corner.map(|low| low + random.i32(0..20)));
        world.fill(region, Block::filled(*random.choice(&shapes).unwrap(), material, fill)).unwrap();
        if random.u8(..50) == 0 {
            world.save().unwrap();
        }
    }
    world.save().unwrap();
    let again = place.read();
    for position in Region::new([-64; 3], [63; 3]).chunks() {
        assert!(spelled(&again, position) == spelled(&world, position), "{position}");
        let loaded = again.read_chunk(position).unwrap();
        let cell_by_cell = Chunk::from_fn(|cell| loaded.get(cell));
        assert!(loaded.rows() == cell_by_cell.rows() && loaded.glowing() == cell_by_cell.glowing());
    }
    assert_eq!(check(&place.path).unwrap().damage, []);
}

#[test]
fn a_chunk_in_which_every_block_differs_comes_back() {
    let (place, shapes) = (Place::empty(), Vec::from_iter(Shape::all()));
    let (mut world, _) = create(&place.path, Flat::new()).unwrap();
    let colours = Vec::from_iter((0..1000).map(|rgb| world.material(&format!("#{rgb:06x}")).unwrap()));
    let (position, mut edit) = (ChunkPos::new(-1, 2, -3), world.edit());
    let block = |index: usize| Block::filled(shapes[index], colours[index % 1000], colours[index / 1000]);
    edit.map(position.region(), |cell, _| block(cell.local().index())).unwrap();
    edit.commit();
    world.save().unwrap();
    assert!(spelled(&place.read(), position) == spelled(&world, position));
}

#[test]
fn the_corners_of_the_world_have_keys_of_their_own() {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Flat::new()).unwrap();
    let ends = [-CellPos::LIMIT, -1, 0, CellPos::LIMIT];
    let cells =
        Vec::from_iter((0..64).map(|number| [ends[number % 4], ends[number / 4 % 4], ends[number / 16]]));
    cells.iter().enumerate().for_each(|(number, &cell)| put(&mut world, cell, &format!("#{number:06}")));
    world.save().unwrap();
    let again = place.read();
    cells
        .iter()
        .enumerate()
        .for_each(|(number, &cell)| assert_eq!(at(&again, cell), format!("#{number:06}")));
    let info = info(&place.path).unwrap();
    assert_eq!((info.chunks, info.bounds.unwrap().min()), (64, Region::WORLD.min()));
}

#[test]
fn a_roof_saved_far_above_the_ground_still_casts_its_shade() {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Flat::new()).unwrap();
    let stone = world.material("stone").unwrap();
    world.fill(Region::new([-40, 9000, -40], [40, 9000, 40]), stone).unwrap();
    world.save().unwrap();
    assert_eq!([0, 99].map(|x| place.read().light([x, 0, 0]).unwrap().sky()), [0, 15]);
}

#[test]
fn data_is_kept_replaced_and_removed() {
    let place = Place::built();
    let (mut world, _) = open(&place.path).unwrap();
    let keys = ["", "7", "07", "it's \"ünï\"\0code", "gone"];
    keys.into_iter().for_each(|key| world.set_data(key, "old"));
    world.save().unwrap();
    keys.into_iter().for_each(|key| world.set_data(key, key));
    world.remove_data("gone");
    world.save().unwrap();
    let again = place.read();
    for key in keys {
        assert_eq!(again.data(key).unwrap(), (key != "gone").then(|| key.into()));
    }
    assert_eq!(check(&place.path).unwrap().damage, []);
}

#[test]
fn changes_are_saved_in_the_background() {
    let place = Place::built();
    let (mut world, _) = open(&place.path).unwrap();
    world.set_autosave(Some(Duration::ZERO));
    put(&mut world, [1, 0, 0], "glass");
    while world.has_unsaved_changes() && world.save_error().is_none() {
        world.update();
        std::thread::yield_now();
    }
    assert_eq!(at(&place.read(), [1, 0, 0]), "glass");
}

#[test]
fn any_file_name_works_and_the_world_is_one_file_at_rest() {
    let place = Place::empty();
    let name = "my wörld #1 %41.db";
    let (mut world, file) = create(place.beside(name), Flat::new()).unwrap();
    put(&mut world, [0, 0, 0], "brick");
    world.save().unwrap();
    drop(world);
    assert_eq!(at(&open(file.path()).unwrap().0, [0, 0, 0]), "brick");
    assert_eq!(place.names(), [name]);
}

struct Moon(u32);

impl Generator for Moon {
    fn generate(&self, _: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(Chunk::AIR)
    }

    fn identity(&self) -> Identity {
        Identity::new("moon", self.0, "craters=9")
    }
}

#[test]
fn without_its_generator_a_world_has_its_saved_chunks_and_nothing_else() {
    let place = Place::empty();
    let (mut world, _) = create(&place.path, Moon(2)).unwrap();
    put(&mut world, [0, 0, 0], "brick");
    world.save().unwrap();
    drop(world);

    let (mut world, file) = Options::new().generator(Moon(3)).open(&place.path).unwrap();
    assert!(!file.knows_generator());
    assert_eq!(at(&world, [0, 0, 0]), "brick");
    assert!(at(&world, [32, 0, 0]).contains("generator \"moon\" (version 2) is unknown"));
    assert!(world.set([32, 0, 0], Block::AIR).is_err());
    put(&mut world, [1, 0, 0], "glass");
    world.save().unwrap();

    let (world, file) = Options::new().generator(Moon(2)).open_read_only(&place.path).unwrap();
    assert!(file.knows_generator());
    assert_eq!([1, 32].map(|x| at(&world, [x, 0, 0])), ["glass", "air"]);
}

#[test]
fn a_preset_comes_back_with_its_seed() {
    let place = Place::empty();
    create(&place.path, Hills::new(u64::MAX)).unwrap();
    let (world, file) = open_read_only(&place.path).unwrap();
    assert!(file.knows_generator());
    assert_eq!(world.generator().identity(), Hills::new(u64::MAX).identity());
}

/// Appends a section to the chunk at the origin, by the rules of docs/files/save-format.md.
fn add_section(place: &Place, tag: &[u8; 4]) {
    place.change_record("chunks", "true", |key, record| {
        let sections = [&zstd::decode_all(&record[4..]).unwrap()[..], tag, &[2, 7, 7]].concat();
        let frame = zstd::bulk::compress(&sections, 1).unwrap();
        let sum = crc32fast::hash(&[b"chunks", key, &frame].concat());
        *record = [&sum.to_le_bytes()[..], &frame].concat();
    });
}

#[test]
fn an_unknown_section_is_skipped_only_if_its_tag_allows() {
    let place = Place::built();
    add_section(&place, b"lods");
    assert_eq!(at(&place.read(), [0, 0, 0]), "brick");
    add_section(&place, b"CELL");
    assert!(at(&place.read(), [0, 0, 0]).contains("from a newer version (section CELL)"));
    assert_eq!(check(&place.path).unwrap().damage, []);
}
