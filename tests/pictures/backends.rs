use tetravox::prelude::*;
use tetravox::render::{Extras, Gpu, Quality, Renderer};
use tetravox::scene::{Picture, Size};
use tetravox::wgpu::{self, Backends};

use crate::assert_alike;

/// The hills out to their levels of detail, at each quality.
fn pictures(backends: Backends) -> Vec<Picture> {
    let descriptor =
        wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
    let gpu = Gpu::request(&wgpu::Instance::new(descriptor), None).unwrap();
    assert_eq!(Backends::from(gpu.adapter().get_info().backend), backends);

    let mut world = World::new(Hills::new(0)).unwrap();
    let eye = world.generator().spawn() + DVec3::Y * 25.0;
    let mut view = View::new(Camera::new(eye).looking_at(eye + DVec3::new(0.3, -0.3, -1.0)));
    view.distance = 300.0;
    world.add_viewer(Area::sphere(eye, world.detail_distance(view.distance)));
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), &mut world, Quality::Low);
    renderer.finish(&mut world, &view);
    let draw = |&quality: &Quality| {
        renderer.set_quality(quality);
        renderer.picture(&world, &view, &Extras::new(), Size::new(320, 200).unwrap()).unwrap()
    };
    let pictures = Quality::ALL.iter().map(draw).collect();
    gpu.check().unwrap();
    pictures
}

#[test]
#[ignore = "needs a Vulkan and an OpenGL adapter"]
fn opengl_draws_what_vulkan_does() {
    for (opengl, vulkan) in pictures(Backends::GL).iter().zip(&pictures(Backends::VULKAN)) {
        assert_alike(opengl, vulkan, 8, 0.01);
    }
}
