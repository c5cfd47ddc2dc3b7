//! Walk, build and roll balls: `cargo run --example playground --features avian -- [FILE [DISTANCE]]`.
//! It saves to `playground.tvx` unless a file is named, and sees 768 blocks far.

mod balls;
mod building;
mod walking;

use avian3d::prelude::*;
use bevy::camera::Hdr;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy_tetravox::prelude::*;
use tetravox::chunk::Ray;

const TITLE: &str =
    "Click, then: WASD and Space walk, the buttons dig and build, 1 to 6 choose, E rolls a ball";
/// On a hillside above a lake.
const START: Vec2 = vec2(150.5, -118.5);
const SKY: Color = Color::linear_rgb(0.55, 0.95, 1.9);

fn main() -> AppExit {
    let (world, distance) = match open_world() {
        Ok(opened) => opened,
        Err(error) => {
            eprintln!("error: {error}");
            return AppExit::error();
        }
    };
    let window =
        WindowPlugin { primary_window: Some(Window { title: TITLE.into(), ..default() }), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(window), TetravoxPlugin))
        .add_plugins((PhysicsPlugins::default(), VoxelColliderPlugin))
        .add_plugins((walking::plugin, building::plugin, balls::plugin))
        .insert_resource(world)
        .insert_resource(ClearColor(SKY))
        .add_systems(Startup, set_up.with_input(distance))
        .run()
}

fn open_world() -> tetravox::Result<(VoxelWorld, f32)> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().unwrap_or("playground.tvx".into());
    let distance = arguments.next().map_or(Ok(768), |text| {
        text.parse::<u16>().map_err(|_| tetravox::Error::other(format!("{text} is not a distance in blocks")))
    })?;
    Ok((VoxelWorld::open_or_create(file, Wilds::new(1))?, distance.into()))
}

fn set_up(InMut(&mut distance): InMut<f32>, mut commands: Commands, world: Res<VoxelWorld>) -> Result {
    // Unlike `cast`, this goes through what is not loaded yet.
    let down = Ray::new([START.x.into(), 256.0, START.y.into()], [0.0, -1.0, 0.0]).ok_or("no ray")?;
    let ground = world.read_cast(down, 512.0)?.ok_or("there is no ground to start on")?;
    let feet = Vec3::from(down.at(ground.distance).as_vec3().to_array());

    let falloff = FogFalloff::Linear { start: 0.3 * distance, end: distance };
    let camera = (
        VoxelCamera::new(distance),
        BodyEye,
        Transform::default().looking_to(vec3(-1.0, -0.15, -0.3), Vec3::Y),
        Hdr,
        Projection::from(PerspectiveProjection { fov: 65f32.to_radians(), ..default() }),
        DistanceFog { color: SKY, falloff, ..default() },
        AmbientLight { color: Color::srgb(0.85, 0.92, 1.0), brightness: 1100.0, ..default() },
    );
    commands.spawn((VoxelBody::default(), Transform::from_translation(feet), children![camera]));
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.95, 0.85),
            illuminance: 5500.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder { num_cascades: 2, first_cascade_far_bound: 24.0, ..default() }.build(),
        Transform::default().looking_to(vec3(-0.5, -1.0, -0.8), Vec3::Y),
    ));
    Ok(())
}
