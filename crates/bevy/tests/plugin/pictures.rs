//! What Bevy draws of a world.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::prelude::*;
use bevy_tetravox::prelude::*;
use bevy_tetravox::{VoxelMaterial, VoxelMesh};
use tetravox::scene::{self, Looks, Shading, Size, Tracer, View};

use crate::app::{Run, build_ramp, flat};
use crate::studio::{SIZE, SKY, Studio};

fn fill(world: &mut VoxelWorld, from: [i32; 3], to: [i32; 3], name: &str) {
    let material = world.material(name).unwrap();
    world.fill(Region::new(from, to), material).unwrap();
}

/// A white floor, seen from above.
fn white_yard() -> Studio {
    let mut world = flat();
    fill(&mut world, [-16, -1, -16], [16, -1, 16], "#ffffff");
    Studio::new(world, 40.0, vec3(0.0, 16.0, 8.0), Vec3::ZERO)
}

fn ambient() -> AmbientLight {
    AmbientLight { brightness: 500.0, ..default() }
}

#[test]
fn shapes_textures_leaves_and_props_are_where_ray_casts_find_them_with_prepasses_too() {
    let mut world = VoxelWorld::new(Void::new()).unwrap();
    build_ramp(&mut world);
    fill(&mut world, [-4, -1, -4], [7, -1, 3], "planks");
    fill(&mut world, [4, 0, -2], [4, 1, -2], "log");
    fill(&mut world, [4, 2, -2], [5, 3, -2], "leaves");
    for (x, name) in [(1, "table"), (2, "barrel"), (4, "sunflower")] {
        let prop = world.prop(name).unwrap();
        let block = world.materials().prop_block(prop);
        world.set([x, 0, 1], block).unwrap();
    }
    let (eye, target) = (vec3(5.3, 3.1, 7.2), vec3(2.0, 1.0, 0.0));
    let mut studio = Studio::new(world, 48.0, eye, target);
    for (_, material) in studio.app.world_mut().resource_mut::<Assets<VoxelMaterial>>().iter_mut() {
        material.base.unlit = true;
    }
    let photo = studio.photo();

    let [eye, target] = [eye, target].map(|point| point.as_dvec3().to_array());
    let mut view = View::new(scene::Camera::new(eye).looking_at(target));
    (view.camera.field_of_view, view.shading) =
        (PerspectiveProjection::default().fov.into(), Shading::Albedo);
    let (world, size) = (studio.app.voxels(), Size::new(SIZE.x, SIZE.y).unwrap());
    let traced = Tracer::new(&Looks::new(world.materials())).world(&world, &view, size, || ());
    let traced = Vec::from_iter(traced.pixels().iter().map(|&[red, green, blue, _]| [red, green, blue]));
    let outline_errors =
        photo.pixels.iter().zip(&traced).filter(|(a, b)| (**a == SKY) != (**b == SKY)).count();
    assert!(outline_errors < traced.len() / 100, "{outline_errors}");
    assert!(photo.agreement(&traced, 16.0) > 0.95, "{}", photo.agreement(&traced, 16.0));

    studio.camera().insert((DepthPrepass, NormalPrepass, MotionVectorPrepass));
    assert!(studio.photo().agreement(&photo.pixels, 1.0) > 0.999);
}

#[test]
fn a_lamp_gives_its_colour_and_a_wall_stops_it_and_occludes_the_ambient_light() {
    let mut studio = white_yard();
    fill(&mut studio.app.voxels(), [2, 0, -16], [2, 3, 16], "#ffffff");
    assert_eq!(studio.photo().at([-2.5, 0.0, 0.5]), [0; 3]);

    fill(&mut studio.app.voxels(), [-1, 0, 0], [-1, 0, 0], "red_lamp");
    let photo = studio.photo();
    let [near, far, behind] = [-2.5, -8.5, 4.5].map(|x| photo.at([x, 0.0, 0.5]));
    assert!(
        near[0] > 200 && near[2] < near[0] / 2 && far[0] < near[0] - 60 && behind[0] < far[0],
        "{near:?} {far:?} {behind:?}"
    );

    fill(&mut studio.app.voxels(), [-1, 0, 0], [-1, 0, 0], "air");
    studio.camera().insert(ambient());
    let photo = studio.photo();
    let [open, by_the_wall] = [-4.5, 1.9].map(|x| photo.at([x, 0.0, 0.5])[1]);
    assert!(open > 120 && by_the_wall < open - 15, "{open} {by_the_wall}");
}

#[test]
fn it_takes_bevys_sun_shadows_point_lights_and_fog() {
    let mut studio = white_yard();
    fill(&mut studio.app.voxels(), [0, 0, -1], [0, 3, 1], "stone");
    let sun = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
    let sun = studio
        .app
        .world_mut()
        .spawn((sun, Transform::default().looking_to(vec3(1.0, -1.0, 0.0), Vec3::Y)))
        .id();
    let photo = studio.photo();
    assert!(
        photo.at([3.0, 0.0, 0.5]) == [0; 3]
            && photo.at([-3.0, 0.0, 0.5])[1] > 150
            && photo.at([6.0, 0.0, 0.5])[1] > 150
    );

    let green = PointLight { color: LinearRgba::GREEN.into(), ..default() };
    studio.app.world_mut().despawn(sun);
    studio.app.world_mut().spawn((green, Transform::from_xyz(-4.0, 1.0, 0.5)));
    assert_eq!(studio.photo().at([-4.0, 0.0, 0.5]), [0, 255, 0]);

    let falloff = FogFalloff::Linear { start: 1.0, end: 2.0 };
    studio.camera().insert(DistanceFog { color: LinearRgba::BLUE.into(), falloff, ..default() });
    assert_eq!(studio.photo().at([-4.0, 0.0, 0.5]), [0, 0, 255]);
}

#[test]
fn water_tints_its_bed_and_a_new_world_takes_the_place_of_the_old() {
    let mut studio = white_yard();
    studio.camera().insert(ambient());
    for (x, bed) in [(-5, "#ffffff"), (1, "#000000")] {
        fill(&mut studio.app.voxels(), [x, -2, -3], [x + 4, -2, 3], bed);
        fill(&mut studio.app.voxels(), [x, -1, -3], [x + 4, -1, 3], "water");
    }
    let photo = studio.photo();
    let [pale, dark] = [-2.5, 3.5].map(|x| photo.at([x, 0.0, 0.5]));
    assert!(pale[2] > pale[0] + 10 && pale[0] > dark[0] + 30, "{pale:?} {dark:?}");

    studio.app.insert_resource(VoxelWorld::new(Void::new()).unwrap());
    assert!(studio.photo().pixels.iter().all(|&pixel| pixel == SKY));
}

#[test]
fn levels_of_detail_show_the_land_past_bevys_far_plane_without_a_hole() {
    let eye = vec3(0.0, 200.0, 0.0);
    let mut studio =
        Studio::new(VoxelWorld::new(Hills::new(3)).unwrap(), 1600.0, eye, vec3(0.0, 0.0, -420.0));
    studio.camera().insert((ambient(), Msaa::Sample4));
    let photo = studio.photo();
    assert_ne!(photo.at([0.0, 0.0, -1400.0]), SKY);
    assert!(!photo.pixels[photo.pixels.len() / 5..].contains(&SKY));

    let mut meshes = studio.app.world_mut().query::<(&VoxelMesh, &InheritedVisibility)>();
    let shown = Vec::from_iter(
        meshes.iter(studio.app.world()).filter(|(_, shown)| shown.get()).map(|(mesh, _)| mesh.node),
    );
    assert!((0..=3).all(|level| shown.iter().any(|node| node.level() == level)));
    for node in &shown {
        let middle = node.corner() + node.side() / 2.0;
        let is_inside = |other: &&tetravox::remesh::Node| {
            (middle - other.corner() - other.side() / 2.0).abs().max_element() < other.side() / 2.0
        };
        assert!(shown.iter().filter(is_inside).all(|other| other == node), "{node:?} is drawn twice");
    }
}
