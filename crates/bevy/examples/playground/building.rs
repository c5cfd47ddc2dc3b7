//! Digging and building where the camera points, with a ghost of the next block.

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_tetravox::prelude::*;
use tetravox::edit::{Action, Editor, Family};
use tetravox::shape::{QUARTERS, Solid};

use crate::walking::is_playing;

const REACH: f32 = 12.0;
const PIECES: [(KeyCode, &str, Family); 6] = [
    (KeyCode::Digit1, "brick", Family::Cube),
    (KeyCode::Digit2, "planks", Family::Slope),
    (KeyCode::Digit3, "planks", Family::Slab),
    (KeyCode::Digit4, "stone_brick", Family::Stairs),
    (KeyCode::Digit5, "glass", Family::Cube),
    (KeyCode::Digit6, "lamp", Family::Cube),
];

#[derive(Component, Default)]
struct Ghost {
    piece: usize,
    solid: Option<Solid>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_ghost).add_systems(Update, (choose, build).chain().run_if(is_playing));
}

fn spawn_ghost(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    let pale = MeshMaterial3d(materials.add(Color::srgba(1.0, 1.0, 1.0, 0.3)));
    commands.spawn((Ghost::default(), Mesh3d::default(), pale, NotShadowCaster));
}

fn choose(mut ghost: Single<&mut Ghost>, keys: Res<ButtonInput<KeyCode>>) {
    ghost.piece = PIECES.iter().position(|(key, ..)| keys.just_pressed(*key)).unwrap_or(ghost.piece);
}

fn build(
    mut world: ResMut<VoxelWorld>,
    mouse: Res<ButtonInput<MouseButton>>,
    eye: Single<&GlobalTransform, With<BodyEye>>,
    body: Single<&VoxelBody>,
    ghost: Single<(&mut Ghost, &mut Mesh3d, &mut Transform, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let (mut ghost, mut mesh, mut transform, mut visibility) = ghost.into_inner();
    *visibility = Visibility::Hidden;
    let Some(hit) = world.cast(Ray3d::new(eye.translation(), eye.forward()), REACH) else { return Ok(()) };
    if mouse.just_pressed(MouseButton::Left) {
        // An editor takes all the cells of a door or a bed.
        Editor::new().perform(&mut world, &Action::Set(hit.aim.remove().blocks().collect()))?;
    }

    let (_, name, family) = PIECES[ghost.piece];
    let material = world.material(name)?;
    let placement = hit.aim.placement(&world, family);
    let Some(placement) = placement.filter(|new| !body.overlaps_block(new.cell(), new.block(material)))
    else {
        return Ok(());
    };
    if mouse.just_pressed(MouseButton::Right) {
        placement.plan(material).apply(&mut world)?;
    }
    *visibility = Visibility::Inherited;
    transform.translation = IVec3::from(placement.cell().to_array()).as_vec3();
    if ghost.solid.replace(placement.solid()) != ghost.solid {
        mesh.0 = meshes.add(mesh_of(placement.solid()));
    }
    Ok(())
}

fn mesh_of(solid: Solid) -> Mesh {
    let triangles = solid.polygons().flat_map(|polygon| {
        let ring =
            Vec::from_iter(polygon.vertices().map(|corner| (corner.as_vec3() / QUARTERS as f32).to_array()));
        (2..ring.len()).flat_map(move |last| [ring[0], ring[last - 1], ring[last]])
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(triangles))
        .with_computed_flat_normals()
}
