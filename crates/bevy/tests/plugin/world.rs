//! Streaming, edits, rays, messages, saves and bodies.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_tetravox::prelude::*;
use tetravox::world::Event;

use crate::app::{Run, build_ramp, flat, headless, slope};

fn take<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn chunks_follow_a_viewer_and_go_with_it() {
    let mut app = headless(flat(), |_| ());
    let viewer = app.load(20.0);
    assert!(app.voxels().block([0, -1, 0]).is_some_and(|ground| !ground.is_air()));
    assert_eq!(app.voxels().block([1000, -1, 0]), None);

    app.world_mut().entity_mut(viewer).insert(Transform::from_xyz(1000.0, 0.0, 0.0));
    app.run_until("the move", |app| app.voxels().block([1000, -1, 0]).is_some());
    assert_eq!(app.voxels().block([0, -1, 0]), None);
    app.world_mut().despawn(viewer);
    app.run_until("the unloading", |app| app.voxels().chunks().len() == 0);
}

#[test]
fn chunks_are_generated_on_bevys_task_pools() {
    let threads = Arc::new(Mutex::new(Vec::new()));
    let noted = threads.clone();
    let generator = move |_: ChunkPos| {
        noted.lock().unwrap().push(std::thread::current().name().unwrap_or_default().to_owned());
        Chunk::AIR
    };
    headless(VoxelWorld::new(generator).unwrap(), |_| ()).load(40.0);
    let threads = threads.lock().unwrap();
    assert!(threads.len() > 8 && threads.iter().all(|name| name.contains("Task")), "{threads:?}");
}

#[test]
fn an_edit_comes_as_a_change_and_an_event_also_in_the_next_world() {
    let mut app = headless(flat(), |_| ());
    for _ in 0..2 {
        app.update();
        let brick = app.voxels().material("brick").unwrap();
        app.voxels().set(ivec3(1, 2, 3), brick).unwrap();
        app.update();
        let changes = take::<VoxelChange>(&mut app);
        let cells = changes
            .iter()
            .flat_map(|change| change.cells())
            .map(|one| (one.cell.to_array(), one.before, one.after));
        assert_eq!(Vec::from_iter(cells), [([1, 2, 3], Block::AIR, brick.into())]);
        let is_the_edit = |event: &VoxelEvent| matches!(**event, Event::BlocksChanged(region) if region.contains([1, 2, 3]));
        assert!(take(&mut app).iter().any(is_the_edit));
        app.insert_resource(flat());
    }
}

#[test]
fn a_ray_meets_the_true_slope_and_ends_at_what_is_not_loaded() {
    let mut world = flat();
    let down = Ray3d::new(vec3(0.5, 5.0, 0.25), Dir3::NEG_Y);
    assert!(world.cast(down, 10.0).is_none());
    let brick = world.material("brick").unwrap();
    world.set([0, 0, 0], Block::new(slope(), brick)).unwrap();

    let hit = world.cast(down, 10.0).unwrap();
    assert_eq!((hit.cell, hit.adjacent, hit.distance), (IVec3::ZERO, Some(IVec3::Y), 4.25));
    assert!(
        hit.point == vec3(0.5, 0.75, 0.25) && hit.normal.abs_diff_eq(vec3(0.0, 1.0, 1.0).normalize(), 1e-6)
    );
    assert!(world.cast(down, 4.0).is_none() && world.cast(Ray3d::new(Vec3::NAN, Dir3::X), 4.0).is_none());
}

#[test]
fn the_world_is_saved_when_the_app_exits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.tvx");
    let mut app = headless(VoxelWorld::open_or_create(&path, Flat::new()).unwrap(), |_| ());
    app.voxels().set_autosave(None);
    let brick = app.voxels().material("brick").unwrap();
    app.voxels().set([4, 5, 6], brick).unwrap();
    let saved = || tetravox::store::open_read_only(&path).unwrap().0.read_block([4, 5, 6]).unwrap();
    app.update();
    assert!(saved().is_air());
    app.world_mut().write_message(AppExit::Success);
    app.update();
    assert!(!saved().is_air());
}

#[test]
fn a_body_walks_up_slopes_with_its_eye_and_is_teleported_by_its_transform() {
    let mut app = headless(flat(), |_| ());
    build_ramp(&mut app.voxels());
    app.load(40.0);
    let body = app.world_mut().spawn((VoxelBody::default(), Transform::from_xyz(0.5, 0.0, 3.0))).id();
    let eye = app.world_mut().spawn((BodyEye, ChildOf(body))).id();
    app.world_mut().get_mut::<BodyIntent>(body).unwrap().direction = Vec3::NEG_Z;
    app.run_for(3.5);
    let feet = app.place_of(body);
    assert!(feet.z < -6.0 && (feet.y - 4.0).abs() < 1e-3, "{feet}");
    assert!((1.5..1.8).contains(&(app.place_of(eye) - feet).y));

    for place in [vec3(10.5, 3.0, 0.5), Vec3::NAN] {
        app.world_mut().entity_mut(body).insert((Transform::from_translation(place), BodyIntent::default()));
        app.run_for(1.0);
        assert!(app.place_of(body).abs_diff_eq(vec3(10.5, 0.0, 0.5), 0.1), "{}", app.place_of(body));
    }
}

#[test]
fn the_first_program_has_at_most_25_lines_and_is_the_readmes() {
    let program = include_str!("../../examples/hello.rs");
    let (_, code) = program.split_once("\n\n").unwrap();
    assert!(program.lines().count() <= 25 && include_str!("../../README.md").contains(code));
}
