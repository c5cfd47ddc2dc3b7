//! A textured, streaming world around a camera.

use bevy::prelude::*;
use bevy_tetravox::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, TetravoxPlugin)).add_systems(Startup, set_up).run()
}

fn set_up(mut commands: Commands) -> Result {
    let world = VoxelWorld::new(Hills::new(7))?;
    let eye = Transform::from_translation(world.spawn_point() + Vec3::Y * 12.0);
    commands.insert_resource(world);
    commands.spawn((VoxelCamera::default(), eye, AmbientLight { brightness: 600.0, ..default() }));
    let sun = DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(vec3(-1.0, -1.5, -0.5), Vec3::Y)));
    commands.insert_resource(ClearColor(Color::srgb(0.6, 0.75, 0.95)));
    Ok(())
}
