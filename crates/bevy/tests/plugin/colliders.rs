//! Avian's balls on the world.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_tetravox::prelude::*;

use crate::app::{Run, build_ramp, flat, headless};

const RADIUS: f32 = 0.4;

fn with_physics() -> App {
    headless(flat(), |app| {
        app.add_plugins((PhysicsPlugins::default(), VoxelColliderPlugin));
    })
}

fn drop_ball(app: &mut App, at: Vec3) -> Entity {
    app.world_mut()
        .spawn((RigidBody::Dynamic, Collider::sphere(RADIUS), Transform::from_translation(at)))
        .id()
}

fn collider_count(app: &mut App) -> usize {
    app.world_mut().query::<&VoxelCollider>().iter(app.world()).count()
}

#[test]
fn a_ball_rolls_down_slopes_as_on_a_plane_and_on_across_tiles_without_a_hop() {
    let mut app = with_physics();
    build_ramp(&mut app.voxels());
    app.load(64.0);
    let ball = drop_ball(&mut app, vec3(0.3, 3.5 + RADIUS * 2f32.sqrt(), -3.5));
    for _ in 0..7 {
        app.run_for(0.125);
        let place = app.place_of(ball);
        assert!(((place.y + place.z) / 2f32.sqrt() - RADIUS).abs() < 0.02, "{place}");
    }
    app.run_for(1.5);
    for _ in 0..200 {
        app.update();
        assert!((app.place_of(ball).y - RADIUS).abs() < 0.02, "{}", app.place_of(ball));
    }
    assert!(app.place_of(ball).z > 16.0 && collider_count(&mut app) <= 4, "{}", app.place_of(ball));
}

#[test]
fn a_sleeping_ball_falls_when_the_ground_is_dug_from_under_it() {
    let mut app = with_physics();
    app.load(32.0);
    let ball = drop_ball(&mut app, vec3(7.5, 1.0, 7.5));
    app.run_until("its sleep", |app| app.world().get::<Sleeping>(ball).is_some());
    app.voxels().fill(Region::new([7, -3, 7], [7, -1, 7]), Block::AIR).unwrap();
    app.run_for(2.0);
    assert!((app.place_of(ball).y - (RADIUS - 3.0)).abs() < 0.02, "{}", app.place_of(ball));
}

#[test]
fn a_ball_waits_for_its_chunks_and_the_colliders_go_with_the_world() {
    let mut app = with_physics();
    let ball = drop_ball(&mut app, vec3(0.5, 2.0, 0.5));
    app.run_for(1.0);
    assert_eq!((app.place_of(ball).y, collider_count(&mut app)), (2.0, 0));
    app.load(32.0);
    app.run_for(2.0);
    assert!((app.place_of(ball).y - RADIUS).abs() < 0.02 && collider_count(&mut app) > 0);
    app.world_mut().remove_resource::<VoxelWorld>();
    app.run_for(0.1);
    assert_eq!(collider_count(&mut app), 0);
}

#[test]
fn a_fast_ball_does_not_pass_through_a_thin_wall() {
    let mut app = with_physics();
    let planks = app.voxels().material("planks").unwrap();
    app.voxels().fill(Region::new([-4, 0, 40], [4, 8, 40]), Block::new(Shape::PANEL, planks)).unwrap();
    app.load(80.0);
    let ball = drop_ball(&mut app, vec3(0.5, 4.5, 0.5));
    app.world_mut().entity_mut(ball).insert(LinearVelocity(Vec3::Z * 200.0));
    app.run_for(0.5);
    assert!((30.0..41.0).contains(&app.place_of(ball).z), "{}", app.place_of(ball));
}
