use std::collections::HashSet;
use std::sync::{Arc, RwLock};

use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Region};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Area, Event, World, WorldError};

use crate::{cube, ground};

#[test]
fn every_chunk_in_view_can_be_meshed_for_each_of_several_viewers() {
    let mut world = ground();
    let limit = f64::from(CellPos::LIMIT);
    let centers = [DVec3::new(3.0, -70.0, 9.5), DVec3::new(40.0, 5e6, 0.0), DVec3::new(limit, -limit, limit)];
    centers.iter().for_each(|&center| _ = world.add_viewer(Area::sphere(center, 70.0)));
    world.finish_loading();
    for center in centers {
        let nearby = Region::from(CellPos::containing(center)).grown(71).chunks();
        let nearest =
            |chunk: &ChunkPos| center.clamp(chunk.origin().corner(), chunk.origin().corner() + 32.0);
        let in_view = Vec::from_iter(nearby.filter(|chunk| nearest(chunk).distance(center) <= 70.0));
        assert!(in_view.len() > 60 && in_view.iter().all(|&chunk| world.surroundings(chunk).is_some()));
    }
}

#[test]
fn memory_levels_off_over_a_flight_of_100_000_blocks_and_the_events_keep_count() {
    let mut world = ground();
    let (events, mut announced) = (world.subscribe(), HashSet::new());
    let viewer = world.add_viewer(Area::sphere(DVec3::ZERO, 48.0));
    for x in (0..=100_000).step_by(25) {
        world.move_viewer(viewer, Area::sphere([x.into(), 0.0, 0.0], 48.0));
        world.update();
        assert!(world.chunks().len() < 600 && world.pending_columns() < 150 + 48 * world.workers().threads());
    }
    world.finish_loading();
    for event in events.drain() {
        match event {
            Event::ChunkReady(chunk) => assert!(announced.insert(chunk)),
            Event::ChunkGone(chunk) => assert!(announced.remove(&chunk)),
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(announced, HashSet::from_iter(world.chunks().map(|(position, _)| position)));
    assert!(announced.contains(&CellPos::new(100_000, 0, 0).chunk()));
}

#[test]
fn an_edit_outlives_its_chunks_time_in_view() {
    let mut world = ground();
    let brick = cube(&mut world, "brick");
    let viewer = world.add_viewer(Area::sphere(DVec3::ZERO, 32.0));
    world.set([-1, 2, -33], brick).unwrap();
    for (x, expected) in [(5000.0, None), (0.0, Some(brick))] {
        world.move_viewer(viewer, Area::sphere([x, 0.0, 0.0], 32.0));
        world.finish_loading();
        assert_eq!(world.block([-1, 2, -33]), expected);
    }
}

#[test]
fn a_load_that_began_before_an_edit_does_not_undo_it() {
    let gate = Arc::new(RwLock::new(()));
    let (waits, main) = (gate.clone(), std::thread::current().id());
    let generator = move |_| {
        let _passed = (std::thread::current().id() != main).then(|| waits.read());
        Chunk::AIR
    };
    let mut world = World::new(generator).unwrap();
    let brick = cube(&mut world, "brick");
    let closed = gate.write().unwrap();
    let area = Area::region(CellPos::new(1, 1, 1).into()).unwrap();
    let viewer = world.add_viewer(area);
    world.update();
    world.set([1, 1, 1], brick).unwrap();
    // The edited chunk leaves memory and is wanted again, all while the first load is stalled.
    world.remove_viewer(viewer);
    world.update();
    world.add_viewer(area);
    drop(closed);
    world.finish_loading();
    assert_eq!(world.block([1, 1, 1]), Some(brick));
}

#[test]
fn a_panic_in_the_generator_is_an_error_for_that_chunk_alone() {
    let broken = ChunkPos::new(1, 0, 0);
    let mut world =
        World::new(move |position| if position == broken { panic!("no luck") } else { Chunk::AIR }).unwrap();
    let events = world.subscribe();
    world.add_viewer(Area::sphere(DVec3::ZERO, 32.0));
    world.finish_loading();
    let failures = Vec::from_iter(events.drain().filter(|event| matches!(event, Event::ChunkFailed(..))));
    assert!(
        matches!(&failures[..], [Event::ChunkFailed(at, error)] if *at == broken && error.to_string().contains("no luck"))
    );
    assert!(matches!(world.set([32, 0, 0], Block::AIR), Err(WorldError::Unavailable { .. })));
    assert!(world.chunk(broken).is_none() && world.surroundings(ChunkPos::default()).is_some());
}
