//! The pointer turns the camera, and the keys tell the body where to go.

use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_tetravox::prelude::*;

const RADIANS_A_PIXEL: f32 = 0.0025;
const STEEPEST_PITCH: f32 = 1.55;

pub(crate) fn plugin(app: &mut App) {
    // Last, so that the click which captures the pointer digs nothing.
    app.add_systems(Update, (look.run_if(is_playing), walk)).add_systems(Last, capture_pointer);
}

pub(crate) fn is_playing(cursor: Single<&CursorOptions>) -> bool {
    !cursor.visible
}

fn capture_pointer(
    mut cursor: Single<&mut CursorOptions>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
) {
    if keys.just_pressed(KeyCode::Escape) {
        (cursor.visible, cursor.grab_mode) = (true, CursorGrabMode::None);
    } else if mouse.just_pressed(MouseButton::Left) {
        (cursor.visible, cursor.grab_mode) = (false, CursorGrabMode::Locked);
    }
}

fn look(mut eye: Single<&mut Transform, With<BodyEye>>, motion: Res<AccumulatedMouseMotion>) {
    let (yaw, pitch, _) = eye.rotation.to_euler(EulerRot::YXZ);
    let turned = vec2(yaw, pitch) - motion.delta * RADIANS_A_PIXEL;
    eye.rotation =
        Quat::from_euler(EulerRot::YXZ, turned.x, turned.y.clamp(-STEEPEST_PITCH, STEEPEST_PITCH), 0.0);
}

fn walk(
    mut intent: Single<&mut BodyIntent>,
    eye: Single<&Transform, With<BodyEye>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let (right, ahead) = (*eye.right(), Vec3::Y.cross(*eye.right()));
    let way = right * axis(KeyCode::KeyA, KeyCode::KeyD) + ahead * axis(KeyCode::KeyS, KeyCode::KeyW);
    intent.direction = way.normalize_or_zero();
    intent.jump = keys.pressed(KeyCode::Space);
    intent.crouch = keys.pressed(KeyCode::ShiftLeft);
    intent.sprint = keys.pressed(KeyCode::ControlLeft);
}
