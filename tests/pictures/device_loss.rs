//! A program with its own loop whose device is lost.

use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::render::{Extras, Gpu, Label, PointLight, Quality, RenderError, Renderer, Resolution, Target};
use tetravox::scene::Shading;

use crate::{GPU, Studio, assert_alike, color_target};

#[test]
#[ignore = "needs a graphics adapter"]
fn nothing_panics_on_a_lost_device_and_a_new_renderer_draws_the_same() {
    // This device keeps wgpu's own error handler, which panics.
    let adapter = Gpu::headless().unwrap().adapter().clone();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let mut studio = Studio::after("set 0 0 0 brick", Quality::Low, Shading::Albedo);
    studio.view.distance = 32.0;
    studio.renderer = Renderer::new(&device, &queue, &mut studio.world, Quality::Low);
    let Studio { world, renderer, view, size, .. } = studio.aim([3.0, 3.0, 4.0], DVec3::ZERO);
    let (mut extras, stone) = (Extras::new(), world.material("stone").unwrap());
    extras.model(&Model::new(&Grid::from_fn([1; 3], |_| stone.into())), Instance::at([-2.0, 0.0, 0.0]));
    extras.mesh(&Mesh::billboard(&Image::placeholder()), Instance::at([2.0, 0.5, 0.0]));
    let before = renderer.picture(world, view, &extras, *size).unwrap();
    let color = color_target(&device, [32, 32]);

    device.destroy();
    let mut more = extras.clone();
    more.label(Label::new(DVec3::Y, "lost"));
    more.light(PointLight::new(DVec3::Y, [1.0; 3], 8.0));
    for renderer in [renderer, &mut Renderer::new(&device, &queue, world, Quality::High)] {
        renderer.set_quality(Quality::Medium);
        renderer.set_resolution(Resolution::Scaled(0.5));
        let image = Image::from_fn(4, 4, |_, _| [world.materials().iter().len() as u8; 4]).unwrap();
        let name = format!("new_{}", world.materials().iter().len());
        let material = world.add_material(MaterialDef::textured(name, image.to_texture())).unwrap();
        world.fill(Region::new([-40, -9, -40], [40, -8, 40]), material).unwrap();
        renderer.update(world, view);
        renderer.finish(world, view);
        renderer.draw(world, view, &more, &Target::new(&color));
        let picture = renderer.picture(world, view, &more, *size);
        assert_eq!(picture.err(), Some(RenderError::Device("it was lost".into())));
    }

    let mut renewed = Renderer::new(GPU.device(), GPU.queue(), world, Quality::Low);
    renewed.finish(world, view);
    assert_alike(&before, &renewed.picture(world, view, &extras, *size).unwrap(), 0, 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gpu_knows_of_its_loss_without_being_polled() {
    let gpu = Gpu::headless().unwrap();
    assert!(!gpu.is_lost() && gpu.check().is_ok());
    gpu.device().destroy();
    assert!(gpu.is_lost() && gpu.check() == Err(RenderError::Device("it was lost".into())));
}
