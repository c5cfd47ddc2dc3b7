use tetravox::prelude::*;
use tetravox::render::{Extras, Label, PointLight, Quality, Renderer};
use tetravox::scene::{ParticleStyle, Particles, Picture, Size};
use tetravox::wgpu::Backends;

use crate::{assert_alike, gpu_on};

/// The hills out to their levels of detail, with one of each effect, at each quality.
fn pictures(backends: Backends) -> Vec<Picture> {
    let gpu = gpu_on(backends);
    let mut world = World::new(Hills::new(0)).unwrap();
    let eye = world.generator().spawn() + DVec3::Y * 25.0;
    let mut view = View::new(Camera::new(eye).looking_at(eye + DVec3::new(0.3, -0.3, -1.0)));
    view.distance = 300.0;
    world.add_viewer(Area::sphere(eye, world.detail_distance(view.distance)));
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), &mut world, Quality::Low);
    let (mut extras, mut particles) = (Extras::new(), Particles::new(1));
    let ahead = eye + view.camera.forward() * 6.0;
    particles.burst(&ParticleStyle::new([1.0; 4]).sized(0.5, 0.5).within(2.0), ahead, 20);
    extras.particles(&particles);
    extras.label(Label::new(ahead + DVec3::Y * 2.0, "Hills").sized(1.0));
    extras.light(PointLight::new(eye + DVec3::new(10.0, -18.0, -35.0), [9.0, 0.0, 0.0], 30.0));
    let stone = world.material("stone").unwrap();
    extras
        .model(&Model::new(&Grid::from_fn([1; 3], |_| stone.into())), Instance::at([1.0, -1.5, -3.0]).held());
    renderer.finish(&mut world, &view);
    let draw = |&quality: &Quality| {
        renderer.set_quality(quality);
        renderer.picture(&world, &view, &extras, Size::new(320, 200).unwrap()).unwrap()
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
