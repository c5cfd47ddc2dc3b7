use std::collections::HashMap;

use fastrand::Rng;
use tetravox_chunk::{Block, CellPos, Chunk, MaterialDef, Materials, Ray, Region};
use tetravox_shape::Shape;
use tetravox_world::{World, WorldError};

use crate::{cube, ground};

#[test]
fn random_edits_and_their_undoing_match_a_plain_model() {
    let (mut world, mut rng) = (ground(), Rng::with_seed(5));
    let (stone, brick) = (cube(&mut world, "stone"), world.material("brick").unwrap());
    let space = Region::new([-36; 3], [3; 3]);
    let original = HashMap::<_, _>::from_iter(
        space.cells().map(|cell| (cell, if cell.y < 0 { stone } else { Block::AIR })),
    );
    let (mut model, mut changes) = (original.clone(), Vec::new());
    for round in 0..40 {
        let mut corner = || CellPos::from([(); 3].map(|()| rng.i32(-36..4)));
        let (region, cell) = (if round % 9 == 0 { space } else { Region::new(corner(), corner()) }, corner());
        let block = *rng.choice(&[Block::AIR, stone, Block::new(Shape::SLOPE, brick)]).unwrap();
        let stripes = |cell: CellPos, old: Block| if round % 2 == 0 || cell.x % 3 == 0 { block } else { old };
        let mut edit = world.edit();
        if round % 2 == 0 { edit.fill(region, block) } else { edit.map(region, stripes) }.unwrap();
        region.cells().for_each(|cell| _ = model.insert(cell, stripes(cell, model[&cell])));
        assert_eq!(Some(edit.set(cell, brick).unwrap()), model.insert(cell, brick.into()));
        changes.push(edit.commit());
    }
    assert!(model.iter().all(|(&cell, &block)| world.block(cell) == Some(block)));
    changes.into_iter().rev().for_each(|change| world.apply(&change.reversed()).unwrap());
    assert!(original.iter().all(|(&cell, &block)| world.block(cell) == Some(block)));
}

#[test]
fn undoing_leaves_other_changes_in_the_same_chunk_alone() {
    let mut world = ground();
    let (brick, sand) = (cube(&mut world, "brick"), cube(&mut world, "sand"));
    let change = world.fill(Region::new([0; 3], [3, 0, 0]), brick).unwrap();
    world.set([1, 1, 0], sand).unwrap();
    world.apply(&change.reversed()).unwrap();
    assert_eq!([[1, 0, 0], [1, 1, 0]].map(|cell| world.block(cell)), [Some(Block::AIR), Some(sand)]);
}

#[test]
fn a_dropped_edit_changes_nothing() {
    let mut world = ground();
    let brick = cube(&mut world, "brick");
    let mut edit = world.edit();
    edit.fill(Region::new([-5; 3], [5; 3]), brick).unwrap();
    assert_eq!(edit.block([5; 3]).unwrap(), brick);
    drop(edit);
    assert_eq!((world.block([5; 3]), world.has_unsaved_changes()), (Some(Block::AIR), false));
}

#[test]
fn what_is_past_a_limit_is_refused_before_anything_is_loaded() {
    let mut world = ground();
    let limit = CellPos::LIMIT;
    assert!(matches!(world.set([0, limit + 1, 0], Block::AIR), Err(WorldError::OutsideWorld(_))));
    for corner in [[512, 511, 511], [limit, 0, 0], [limit; 3]] {
        assert!(matches!(
            world.fill(Region::new([0; 3], corner), Block::AIR),
            Err(WorldError::RegionTooLarge(_))
        ));
    }
    assert_eq!(world.chunks().len(), 0);
    assert!(World::check_region(Region::new([-7; 3], [504; 3])).is_ok());
    assert!(world.set([limit, -limit, limit], Block::AIR).is_ok_and(|old| !old.is_air()));
}

#[test]
fn a_material_of_another_list_is_refused() {
    let mut others = Materials::new();
    let mut lamp = MaterialDef::colored("lamp", [0; 3]);
    lamp.light = [9; 3];
    assert!(matches!(ground().set([0; 3], others.add(lamp).unwrap()), Err(WorldError::ForeignMaterial)));
}

#[test]
fn unloaded_is_not_air_and_rays_pass_through_water() {
    let mut world = ground();
    let down = Ray::new([-0.5, 100.0, -0.5], [0.0, -1.0, 0.0]).unwrap();
    assert_eq!(world.block([0, 5, 0]), None);
    assert!(matches!(world.cast(down, 256.0), Err(WorldError::NotLoaded(_))));
    let (sand, water) = (world.material("sand").unwrap(), world.material("water").unwrap());
    world.set([-1, 0, -1], Block::filled(Shape::SLAB, sand, water)).unwrap();
    let hit = world.read_cast(down, 256.0).unwrap().unwrap();
    assert_eq!((hit.cell, hit.distance, hit.from, hit.into), (CellPos::new(-1, 0, -1), 99.5, water, sand));
    assert_eq!(world.read_cast(down, 99.0).unwrap(), None);
}

#[test]
fn a_fork_reads_its_world_and_its_change_keeps_what_was_built_meanwhile() {
    let mut world = ground();
    let [stone, brick, gold] = ["stone", "brick", "gold"].map(|name| cube(&mut world, name));
    world.set([0, 0, 0], brick).unwrap();
    let mut fork = world.fork().unwrap();
    assert_eq!([[0, 0, 0], [900, -1, 0]].map(|cell| fork.read_block(cell).unwrap()), [brick, stone]);

    let change = fork.fill(Region::new([1, 0, 0], [40, 20, 20]), gold).unwrap();
    assert_eq!(world.block([1, 0, 0]), Some(Block::AIR));
    world.set([0, 1, 0], stone).unwrap();
    world.apply(&change).unwrap();
    assert_eq!(
        [[0, 1, 0], [1, 1, 0], [40, 0, 0]].map(|cell| world.block(cell)),
        [stone, gold, gold].map(Some)
    );

    drop(world);
    assert!(matches!(fork.read_block([-900, 0, 0]), Err(WorldError::Unavailable { .. })));
}

#[test]
fn a_material_of_another_list_gets_in_neither_by_a_generator_nor_by_a_change() {
    let mut other = ground();
    let foreign = cube(&mut other, "#010203");
    let speckled = move |_| Chunk::from_fn(|cell| if cell.index() == 9 { foreign } else { Block::AIR });
    let refusal = World::new(speckled).unwrap().set([0, 0, 0], Block::AIR).unwrap_err();
    assert!(refusal.to_string().contains(&WorldError::ForeignMaterial.to_string()), "{refusal}");

    for far_corner in [0, 20] {
        let change = other.fill(Region::new([0; 3], [far_corner; 3]), foreign).unwrap();
        assert!(matches!(ground().apply(&change), Err(WorldError::ForeignMaterial)));
    }
}

#[test]
fn unloading_frees_what_edits_loaded_and_keeps_the_edits() {
    let mut world = ground();
    let brick = cube(&mut world, "brick");
    world.set([0, 0, 0], brick).unwrap();
    world.light([0, 1, 0]).unwrap();
    world.unload_unwanted();
    assert_eq!((world.chunks().len(), world.read_block([0, 0, 0]).unwrap()), (0, brick));
}
