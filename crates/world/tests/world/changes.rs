use fastrand::Rng;
use tetravox_chunk::{Block, CellPos, MaterialDef, Materials, Opacity, Region};
use tetravox_shape::Solid;
use tetravox_world::{Author, CellChange, Change, OnConflict, Revision, World, WorldError};

use crate::{Ground, cube, ground};

const YARD: [[i32; 3]; 2] = [[-12; 3], [11; 3]];

/// The built-in materials in the opposite order.
fn backwards_ground() -> World {
    let (builtin, mut materials) = (ground().materials().clone(), Materials::new());
    for (_, definition) in Vec::from_iter(builtin.iter()).into_iter().rev() {
        materials.add(definition.clone()).unwrap();
    }
    World::builder(Ground::default()).materials(materials).build().unwrap()
}

/// Each block as its parts, by definition. Which part is the shape does not depend on handles.
fn described(world: &World) -> Vec<(CellPos, Solid, [&MaterialDef; 2])> {
    let blocks = world.blocks(Region::new(YARD[0], YARD[1])).unwrap();
    let definition = |material| world.materials().definition(material).unwrap();
    blocks
        .map(|(cell, block)| (cell, block.solid(), [block.material(), block.fill()].map(definition)))
        .collect()
}

fn random_cell(rng: &mut Rng) -> CellPos {
    CellPos::from([0, 1, 2].map(|axis| rng.i32(YARD[0][axis]..=YARD[1][axis])))
}

fn random_block(rng: &mut Rng, world: &mut World) -> Block {
    let [material, fill] = [(); 2].map(|()| match rng.u8(..4) {
        0 => world.material(&format!("#{:06x}", rng.u32(..1 << 24))).unwrap(),
        _ => world.materials().at(rng.usize(..world.materials().iter().len())).unwrap().0,
    });
    Block::from_solid(Solid::from_id(rng.u16(..)).unwrap_or(Solid::CUBE), material, fill)
}

fn random_edit(rng: &mut Rng, world: &mut World, done: &mut Vec<Change>) {
    let (region, block) = (Region::new(random_cell(rng), random_cell(rng)), random_block(rng, world));
    match rng.u8(..8) {
        0 => _ = world.set(region.min(), block).unwrap(),
        1 => done.push(world.fill(region, block).unwrap()),
        2 => {
            let mut edit = world.edit();
            edit.map(region, |cell, old| if (cell.x + cell.y * cell.z) % 3 == 0 { block } else { old })
                .unwrap();
            edit.set(random_cell(rng), Block::AIR).unwrap();
            done.push(edit.commit());
        }
        3 if !done.is_empty() => world.apply(&done.swap_remove(rng.usize(..done.len())).reversed()).unwrap(),
        4 => world.set_data(format!("key{}", rng.u8(..4)), rng.u64(..).to_le_bytes()),
        5 => world.remove_data(format!("key{}", rng.u8(..4))),
        6 => {
            let mut definition = MaterialDef::colored(format!("own{}", rng.u32(..)), [rng.u8(..); 3]);
            (definition.opacity, definition.light) = (Opacity::Translucent, [rng.u8(..16); 3]);
            definition.top = world.materials().iter().find_map(|(_, known)| known.top.clone());
            world.add_material(definition).unwrap();
        }
        _ => world.unload_unwanted(),
    }
}

#[test]
fn the_feed_alone_keeps_a_world_with_other_handles_equal() {
    for seed in 0..4 {
        let (mut rng, mut first, mut second, mut done) =
            (Rng::with_seed(seed), ground(), backwards_ground(), Vec::new());
        assert_ne!(first.material("stone").unwrap(), second.material("stone").unwrap());
        let (feed, mut revision) = (first.subscribe_changes(), Revision(0));
        for _ in 0..15 {
            (0..8).for_each(|_| random_edit(&mut rng, &mut first, &mut done));
            for change in feed.drain() {
                let received = second.decode_change(&first.encode_change(&change).unwrap()).unwrap();
                revision.0 += 1;
                assert_eq!(received.revision(), revision);
                second.apply_with(&received, OnConflict::Refuse).unwrap();
            }
            assert!(described(&first) == described(&second), "seed {seed}");
            let data = |world: &World| [0, 1, 2, 3].map(|key| world.data(&format!("key{key}")).unwrap());
            assert_eq!((data(&first), first.revision()), (data(&second), revision));
        }
    }
}

#[test]
fn a_change_lists_exactly_the_cells_that_differ() {
    let (mut rng, mut world, yard) = (Rng::with_seed(5), ground(), Region::new(YARD[0], YARD[1]));
    let feed = world.subscribe_changes();
    for _ in 0..60 {
        let before = world.read_region(yard).unwrap();
        random_edit(&mut rng, &mut world, &mut Vec::new());
        let after = world.read_region(yard).unwrap();
        let pairs = yard
            .cells()
            .map(|cell| CellChange::new(cell, before.block(cell).unwrap(), after.block(cell).unwrap()));
        let mut expected = Vec::from_iter(pairs.filter(|change| change.before != change.after));
        expected.sort_by_key(|change| (change.cell.chunk(), change.cell.local().index()));
        let change = feed.drain().last().unwrap_or_default();
        assert!(change.cells().eq(expected.iter().copied()) && change.cell_count() == expected.len());
        let rebuilt = Change::from_iter(change.cells());
        assert!(rebuilt.cells().eq(change.cells()));
        assert!(expected.iter().all(|change| rebuilt.region().unwrap().contains(change.cell)));
    }
}

#[test]
fn a_conflict_is_overwritten_skipped_or_refused() {
    // A few cells, and enough to be kept as whole chunks.
    for far in [2, 20] {
        let mut world = ground();
        let [brick, gold] = ["brick", "gold"].map(|name| cube(&mut world, name));
        let undo = world.fill(Region::new([0; 3], [far; 3]), brick).unwrap().reversed();
        world.set([1, 2, 1], gold).unwrap();
        let (revision, cells) = (world.revision(), undo.cell_count());
        let refused = world.apply_with(&undo, OnConflict::Refuse);
        assert!(matches!(refused, Err(WorldError::Conflict(cell)) if cell == CellPos::new(1, 2, 1)));
        assert_eq!((world.revision(), world.block([0; 3])), (revision, Some(brick)));
        assert_eq!(world.apply_with(&undo, OnConflict::Skip).unwrap().cell_count(), cells - 1);
        let rest = world.apply_with(&undo, OnConflict::Overwrite).unwrap();
        assert!(rest.cells().eq([CellChange::new([1, 2, 1], gold, Block::AIR)]));
    }
}

#[test]
fn a_change_keeps_its_author_unless_another_is_named() {
    let (mut world, mut other) = (ground(), ground());
    let feed = other.subscribe_changes();
    let change = world
        .with_author(Author(7), |world| world.fill(Region::new([0, -1, 0], [1, -1, 0]), Block::AIR))
        .unwrap();
    let received = other.decode_change(&world.encode_change(&change).unwrap()).unwrap();
    other.apply(&received).unwrap();
    other.with_author(Author(9), |other| other.apply(&received.reversed())).unwrap();
    other.set_data("score", "1");
    assert_eq!(
        Vec::from_iter(feed.drain().map(|change| change.author())),
        [Author(7), Author(9), Author::NOBODY]
    );
    assert_eq!((other.revision(), other.blocks_revision()), (Revision(3), Revision(2)));
}

#[test]
fn the_bytes_are_those_of_the_manual() {
    let mut world = ground();
    let change = world
        .with_author(Author(7), |world| world.fill(Region::new([1, -32, 0], [2, -32, 0]), Block::AIR))
        .unwrap();
    let expected: [&[u8]; 7] = [
        b"\x01\x02\x05stone\x03air",
        b"\x00\x02\x94\x52\x00\x01\x00\x00\x01\x01",
        &[1u64.to_le_bytes(), 7u64.to_le_bytes()].concat(),
        b"\x00\x00\x00",
        b"\x01",
        &[0i32, -32, 0].map(i32::to_le_bytes).concat(),
        b"\x01\x01\x02\x00\x01",
    ];
    assert_eq!(world.encode_change(&change).unwrap(), expected.concat());
}

#[test]
fn damaged_bytes_are_an_error_or_some_change_and_never_a_panic() {
    let (mut rng, mut world, mut target) = (Rng::with_seed(8), ground(), ground());
    let (feed, mut refused) = (world.subscribe_changes(), 0);
    (0..40).for_each(|_| random_edit(&mut rng, &mut world, &mut Vec::new()));
    for sound in feed.drain().map(|change| world.encode_change(&change).unwrap()) {
        assert!(target.decode_change(&sound[..rng.usize(..sound.len())]).is_err());
        for _ in 0..30 {
            let mut bytes = sound.clone();
            bytes[rng.usize(..sound.len().min(120))] = rng.u8(..);
            refused +=
                usize::from(target.decode_change(&bytes).and_then(|change| target.apply(&change)).is_err());
        }
    }
    assert!(refused > 300, "{refused}");
    let outside =
        Change::from_iter([CellChange::new([i32::MAX, 0, 0], Block::AIR, cube(&mut target, "gold"))]);
    assert!(matches!(target.apply(&outside), Err(WorldError::OutsideWorld(_))));
}

#[test]
fn a_message_that_is_refused_adds_no_colour_and_one_that_is_read_stays_small() {
    let (mut world, mut target) = (ground(), ground());
    let color = cube(&mut world, "#123456");
    let change = world.fill(Region::new([0; 3], [319, 0, 15]), color).unwrap();
    let bytes = world.encode_change(&change).unwrap();
    assert!(
        target.decode_change(&bytes[..bytes.len() - 1]).is_err()
            && target.materials().find("#123456").is_none()
    );
    assert!(target.decode_change(&bytes).unwrap().memory() < 20 * bytes.len());
}

#[test]
fn changes_of_any_size_followed_by_one_another_undo_and_redo_as_one() {
    let (mut world, mut random) = (ground(), fastrand::Rng::with_seed(4));
    let (site, blocks) =
        (Region::new([-12; 3], [24; 3]), ["air", "stone", "brick"].map(|name| cube(&mut world, name)));
    for _ in 0..20 {
        let (before, mut all) = (world.read_grid(site).unwrap(), tetravox_world::Change::default());
        for _ in 0..6 {
            let (corner, side) = ([(); 3].map(|()| random.i32(-12..12)), [0, 2, 12][random.usize(..3)]);
            let region = Region::new(corner, corner.map(|along| along + side));
            all = all.followed_by(&world.fill(region, blocks[random.usize(..3)]).unwrap());
        }
        let after = world.read_grid(site).unwrap();
        for (change, expected) in [(all.clone().reversed(), before), (all, after)] {
            world.apply_with(&change, OnConflict::Refuse).unwrap();
            assert!(world.read_grid(site).unwrap() == expected);
        }
    }
}
