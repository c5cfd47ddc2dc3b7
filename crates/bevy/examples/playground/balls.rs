//! Balls of Avian's, which roll on the world's true shapes.

use avian3d::prelude::*;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_tetravox::prelude::*;

const RADIUS: f32 = 0.35;
const SPEED: f32 = 4.0;
/// The golden angle, so that no two balls in a row look alike.
const DEGREES_OF_HUE: f32 = 137.5;

#[derive(Component)]
struct Ball;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, roll.run_if(input_just_pressed(KeyCode::KeyE)));
}

fn roll(
    mut commands: Commands,
    eye: Single<&GlobalTransform, With<BodyEye>>,
    balls: Query<(), With<Ball>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let color = Color::hsl((300.0 + balls.count() as f32 * DEGREES_OF_HUE) % 360.0, 0.9, 0.5);
    commands.spawn((
        Ball,
        Mesh3d(meshes.add(Sphere::new(RADIUS))),
        MeshMaterial3d(materials.add(color)),
        Transform::from_translation(eye.transform_point(vec3(0.0, -0.4, -0.8))),
        (RigidBody::Dynamic, Collider::sphere(RADIUS), LinearVelocity(eye.forward() * SPEED)),
        (Restitution::new(0.4), AngularDamping(1.5)),
    ));
}
