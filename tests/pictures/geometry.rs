use tetravox::chunk::{Opacity, Texture};
use tetravox::prelude::*;
use tetravox::render::{Quality, Renderer};
use tetravox::scene::{Picture, Shading, Size};

use crate::{GPU, Studio, assert_alike, materials, scatter, share_of_sky};

const EYES: [[f64; 3]; 3] = [[9.3, 7.1, 8.2], [-8.4, -6.7, 7.9], [0.3, 9.6, -9.1]];

fn jumble(names: [&str; 3], shading: Shading) -> Studio {
    let mut world = World::new(Void::new()).unwrap();
    let materials = materials(&mut world, names);
    scatter(&mut world, Region::new([-5; 3], [4; 3]), &materials);
    Studio::new(world, Quality::Low, shading)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn any_shapes_across_chunk_borders_are_where_rays_find_them() {
    let mut studio = jumble(["stone", "brick", "leaves"], Shading::Normals);
    for eye in EYES {
        let picture = studio.aim(eye, DVec3::ZERO).gpu();
        assert!(share_of_sky(&picture) < 0.7);
        assert_alike(&picture, &studio.cpu(), 2, 0.02);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_hills_are_where_rays_find_them_in_a_picture_of_several_tiles() {
    let mut studio = Studio::new(World::new(Hills::new(3)).unwrap(), Quality::Low, Shading::Normals);
    let ground = Hills::new(3).height_at(-300.0, 200.0).max(0.0);
    (studio.size, studio.view.distance) = (Size::new(2051, 30).unwrap(), 128.0);
    studio.aim([-300.3, ground + 35.0, 200.1], [-299.0, ground, 199.0]).view.camera.field_of_view = 0.03;
    let picture = studio.gpu();
    assert_eq!(share_of_sky(&picture), 0.0);
    assert_alike(&picture, &studio.cpu(), 2, 0.01);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn textures_lie_where_rays_find_them() {
    let mut studio = jumble(["brick", "timber_frame", "log"], Shading::Albedo);
    studio.aim([5.9, 5.3, 6.1], [3.0, 3.0, 3.0]).view.camera.field_of_view = 0.5;
    assert_alike(&studio.gpu(), &studio.cpu(), 24, 0.05);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn glass_is_cut_and_blended_in_the_order_that_rays_meet_it() {
    let mut world = World::new(Void::new()).unwrap();
    let [red, green] = [("red", [255, 0, 0, 110]), ("green", [0, 255, 0, 110])].map(|(name, color)| {
        let mut definition = MaterialDef::colored(name, [0; 3]);
        (definition.color, definition.opacity) = (color, Opacity::Translucent);
        world.add_material(definition).unwrap()
    });
    // Two kinds of glass that touch would lie in one plane, where either order is right.
    let stone = world.material("#808080").unwrap();
    scatter(&mut world, Region::new([-4, -4, -4], [-1, 3, 3]), &[red, red, red, stone]);
    scatter(&mut world, Region::new([1, -4, -4], [4, 3, 3]), &[green]);
    let mut studio = Studio::new(world, Quality::Low, Shading::Albedo);
    for eye in EYES {
        assert_alike(&studio.aim(eye, DVec3::ZERO).gpu(), &studio.cpu(), 4, 0.02);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_closed_room_shows_no_pixel_of_sky() {
    let mut world = World::new(Void::new()).unwrap();
    let [stone, brick, planks] = materials(&mut world, ["stone", "brick", "planks"]);
    let walls = Region::new([-30, -3, -30], [30, 6, 30]);
    let mut edit = world.edit();
    // Patches of many sizes meet in T-junctions.
    edit.map(walls, |cell, _| {
        if (cell.x * 7 + cell.y * 3 + cell.z * cell.z) % 11 < 2 { brick } else { stone }.into()
    })
    .unwrap();
    edit.fill(Region::new([-29, -2, -29], [29, 5, 29]), Block::AIR).unwrap();
    edit.commit();
    scatter(&mut world, Region::new([-29, -2, 5], [29, -2, 29]), &[planks]);
    let mut studio = Studio::new(world, Quality::Low, Shading::Albedo);
    (studio.size, studio.view.distance) = (Size::new(800, 600).unwrap(), 128.0);
    for turn in (0..12).map(f64::from) {
        let eye = DVec3::new(turn * 1.37 - 8.0, 0.3 + turn * 0.31, -3.3);
        assert_eq!(share_of_sky(&studio.aim(eye, eye + DVec3::new(turn.sin(), -0.2, turn.cos())).gpu()), 0.0);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_other_textures_colour_bleeds_in_at_a_grazing_angle() {
    let (mut world, folder) = (World::new(Void::new()).unwrap(), tempfile::tempdir().unwrap());
    let [_, red, _] = [[0, 255, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255]].map(|color| {
        let (mut picture, file) =
            (Picture::new(Size::new(24, 10).unwrap()), folder.path().join("texture.png"));
        picture.rows_mut().for_each(|row| row.fill(color));
        picture.save_png(&file).unwrap();
        let name = format!("pure{}", world.materials().iter().len());
        world
            .add_material(MaterialDef::textured(name, Texture::from_png(std::fs::read(file).unwrap())))
            .unwrap()
    });
    world.fill(Region::new([-60, -1, -60], [60, -1, 60]), red).unwrap();
    let mut studio = Studio::new(world, Quality::Low, Shading::Albedo);
    for quality in [Quality::Low, Quality::High] {
        studio.renderer.set_quality(quality);
        let picture = studio.aim([0.3, 0.2, 0.0], [20.0, 0.0, 50.0]).gpu();
        let below_horizon = &picture.pixels()[320 * 103..];
        assert!(below_horizon.iter().all(|&pixel| pixel == [255, 0, 0, 255]));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_device_with_no_extra_feature_and_plain_limits_draws_the_same() {
    let mut studio = jumble(["glass", "brick", "leaves"], Shading::Lit);
    let with_features = studio.aim(EYES[0], DVec3::ZERO).gpu();
    let (device, queue) = pollster::block_on(GPU.adapter().request_device(&Default::default())).unwrap();
    studio.renderer = Renderer::new(&device, &queue, &mut studio.world, Quality::Low);
    assert_alike(&with_features, &studio.aim(EYES[0], DVec3::ZERO).gpu(), 0, 0.0);
}
