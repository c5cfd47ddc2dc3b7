//! Materials whose textures differ widely in size.

use tetravox::chunk::Opacity;
use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::render::{Extras, Gpu, Quality, Renderer};
use tetravox::scene::{Daylight, Picture, Shading, Size};
use tetravox::wgpu::Backends;

use crate::{Studio, assert_alike, gpu_on};

/// Four by four squares of different colours, of which some are holes.
fn squares(side: u32, blue: u8) -> Image {
    let pixel = |x: u32, y: u32| {
        let [across, down] = [x, y].map(|along| (4 * along / side) as u8);
        [80 * across, 80 * down, blue, if across == 1 && down > 1 { 0 } else { 255 }]
    };
    Image::from_fn(side, side, pixel).unwrap()
}

/// A row of blocks behind three kinds of ground. Each pair of blocks has a texture of one of these sides.
fn world_of(sides: [u32; 3]) -> World {
    let mut world = World::new(Flat::new()).unwrap();
    for ((x, side), blue) in [-3, -1, 1].into_iter().zip(sides).zip([0, 128, 255]) {
        let mut add = |name: &str, change: fn(&mut MaterialDef)| {
            let mut definition =
                MaterialDef::textured(format!("{name}_{blue}"), squares(side, blue).to_texture());
            change(&mut definition);
            world.add_material(definition).unwrap()
        };
        let solid = add("solid", |definition| definition.relief = 1.0);
        let cutout = add("cutout", |definition| definition.opacity = Opacity::Cutout);
        let ground = add("ground", |definition| definition.natural = true);
        world.set([x, 0, 0], solid).unwrap();
        world.set([x + 1, 0, 0], cutout).unwrap();
        world.fill(Region::new([x, -1, 1], [x + 1, -1, 3]), ground).unwrap();
    }
    world
}

/// Adds small textures that no block shows.
fn add_many(world: &mut World, count: u16) {
    for number in 0..count {
        let [low, high] = number.to_le_bytes();
        let image = Image::from_fn(16, 16, |_, _| [low, high, 0, 255]).unwrap();
        world.add_material(MaterialDef::textured(format!("spare_{number}"), image.to_texture())).unwrap();
    }
}

fn draw(gpu: &Gpu, world: &mut World, quality: Quality) -> (Picture, Renderer) {
    let mut view = View::new(Camera::new([0.0, 2.5, 3.5]).looking_at([0.0, 0.0, 1.0]));
    (view.distance, view.daylight) = (32.0, Daylight::with_sun(Vec3::new(0.3, 0.7, -1.0)));
    world.add_viewer(Area::sphere(view.camera.position, view.distance));
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), world, quality);
    renderer.finish(world, &view);
    let picture = renderer.picture(world, &view, &Extras::new(), Size::new(240, 150).unwrap());
    gpu.check().unwrap();
    (picture.unwrap(), renderer)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn textures_of_three_sizes_lie_where_rays_find_them() {
    let mut studio = Studio::new(world_of([16, 128, 512]), Quality::Low, Shading::Albedo);
    studio.view.distance = 32.0;
    // These move the larger textures to other numbers.
    add_many(&mut studio.world, 10);
    studio.aim([0.0, 2.0, 3.5], [0.0, 0.0, 0.5]);
    assert_alike(&studio.gpu(), &studio.cpu(), 24, 0.03);
}

#[test]
#[ignore = "needs a Vulkan and an OpenGL adapter"]
fn relief_shadows_and_blended_ground_look_the_same_from_one_array_as_from_three() {
    let (vulkan, mut world) = (gpu_on(Backends::VULKAN), world_of([16, 64, 128]));
    let (from_one, _) = draw(&vulkan, &mut world, Quality::Medium);
    add_many(&mut world, 300);
    for gpu in [vulkan, gpu_on(Backends::GL)] {
        // Edges are filtered a little differently in a texture that has been scaled up.
        assert_alike(&from_one, &draw(&gpu, &mut world, Quality::Medium).0, 12, 0.03);
    }
}

#[test]
#[ignore = "needs a Vulkan adapter"]
fn one_large_texture_does_not_make_the_small_ones_large() {
    let (gpu, mut world) = (gpu_on(Backends::VULKAN), world_of([16, 128, 512]));
    add_many(&mut world, 1899);
    let _drawn = draw(&gpu, &mut world, Quality::Low);
    let bytes = gpu.device().generate_allocator_report().unwrap().total_allocated_bytes;
    assert!(bytes < 64 << 20, "{bytes}");
}
