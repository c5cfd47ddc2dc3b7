//! Frames that follow one another, as a game draws them.

use tetravox::prelude::*;
use tetravox::render::internal::RendererExt;
use tetravox::render::{Extras, Label, PointLight, Quality};
use tetravox::scene::{Daylight, ParticleStyle, Particles, Shading, Weather};
use tetravox::wgpu;

use crate::{GPU, Studio, assert_alike, materials, scatter};

/// A meadow with trees, a pond, a hut with props in and around it, and a heap of every shape.
fn meadow(quality: Quality) -> Studio {
    let mut studio = Studio::new(World::new(Wilds::new(0)).unwrap(), quality, Shading::Lit);
    for line in [
        "fill -6 4 -6 6 9 6 plaster",
        "fill -5 4 -5 5 8 5 air",
        "fill 0 4 6 1 6 6 air",
        "fill -3 6 6 -2 7 6 glass",
        "fill 9 2 4 14 3 9 water",
        "prop -3 4 -3 torch",
        "prop 3 4 8 fence",
    ] {
        studio.run(line);
    }
    let heap = materials(&mut studio.world, ["brick", "leaves", "stone"]);
    scatter(&mut studio.world, Region::new([-16, 4, -4], [-9, 9, 4]), &heap);
    studio.view.distance = 96.0;
    studio
}

/// Goes round a point while looking across it, and returns the least share of the faces that culling left.
fn circle_with_and_without_culling(studio: &mut Studio, middle: DVec3, radius: f64, steps: i32) -> f64 {
    let mut share = 1.0;
    for step in 0..steps {
        let angle = 0.25 * f64::from(step * step);
        // So long that the eye carries nothing over, and the frames can be compared.
        studio.view.seconds += 2.3;
        let eye = middle + DVec3::new(angle.sin(), 0.1 * f64::from(step % 3), angle.cos()) * radius;
        studio.aim(eye, middle + DVec3::X * f64::from(step));
        let [(first, _), (second, left), (whole, all)] = [true, true, false].map(|culls| {
            studio.renderer.set_culling(culls);
            (studio.frame(), studio.renderer.figures().faces as f64)
        });
        // A face that has just come into view is drawn late, and so wins where two overlap at the very same depth.
        assert_alike(&first, &whole, 2, 2e-4);
        assert_alike(&second, &whole, 0, 0.0);
        share = (left / all).min(share);
    }
    share
}

fn is_software() -> bool {
    GPU.adapter().get_info().device_type == wgpu::DeviceType::Cpu
}

#[test]
#[ignore = "needs a graphics adapter"]
fn occlusion_culling_changes_no_pixel_of_a_meadow_in_a_gale() {
    let mut studio = meadow(Quality::Low);
    studio.view.weather = Weather::RAIN;
    let share = circle_with_and_without_culling(&mut studio, DVec3::new(0.3, 5.7, 0.2), 24.0, 7);
    assert!(share < 0.5 || !is_software(), "{share}");
    circle_with_and_without_culling(&mut studio, DVec3::new(0.3, 5.7, 0.2), 4.6, 4);
    studio.renderer.set_quality(Quality::Medium);
    studio.view.distance = 40.0;
    circle_with_and_without_culling(&mut studio, DVec3::new(0.3, 5.7, 0.2), 11.0, 2);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn occlusion_culling_changes_no_pixel_of_the_levels_of_detail() {
    let mut studio = Studio::new(World::new(Hills::new(1)).unwrap(), Quality::Low, Shading::Lit);
    studio.view.distance = 600.0;
    let share = circle_with_and_without_culling(&mut studio, DVec3::new(0.3, 30.0, 0.2), 9.0, 4);
    assert!(share < 0.5 || !is_software(), "{share}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_software_adapter_s_short_cuts_give_the_picture_that_a_gpu_draws() {
    let [mut frugal, mut full] = [Quality::Low; 2].map(meadow);
    full.renderer.treat_as_gpu();
    for (weather, hour) in [(Weather::CLEAR, 10.0), (Weather::SNOW, 18.5)] {
        let [frugal, full] = [&mut frugal, &mut full].map(|studio| {
            (studio.view.weather, studio.view.daylight) = (weather, Daylight::at_hour(hour));
            studio.aim([14.0, 16.0, 25.0], [0.0, 4.0, 0.0]).frame()
        });
        assert_alike(&frugal, &full, 6, 0.02);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_gpu_compiles_no_pipeline_after_its_first_frame() {
    let mut studio = Studio::after("", Quality::Medium, Shading::Lit);
    studio.renderer.treat_as_gpu();
    studio.size = tetravox::scene::Size::new(64, 32).unwrap();
    let bare = studio.aim([0.0, 3.0, 6.0], [0.0, 0.0, 0.0]).frame();
    let compiled = studio.renderer.pipeline_count();

    ["fill 1 0 0 2 0 1 water", "set -2 0 0 leaves slope", "prop 0 0 1 fence"]
        .into_iter()
        .for_each(|line| studio.run(line));
    (studio.view.weather, studio.view.daylight) = (Weather::RAIN, Daylight::at_hour(23.0));
    let [brick] = materials(&mut studio.world, ["brick"]);
    let (mut extras, mut particles) = (Extras::new(), Particles::new(1));
    particles.burst(&ParticleStyle::new([1.0; 4]), DVec3::Y, 5);
    extras.particles(&particles);
    extras.label(Label::new(DVec3::Y * 2.0, "Night"));
    extras.light(PointLight::new(DVec3::Y * 2.0, [3.0, 2.0, 1.0], 9.0));
    let ghost = Instance::at([0.0, 1.0, 2.0]).tinted([1.0, 1.0, 1.0, 0.5]);
    extras.model(&Model::new(&Grid::from_fn([1; 3], |_| brick.into())), ghost);
    assert_ne!(studio.aim([0.0, 3.0, 6.0], [0.0, 0.0, 0.0]).frame_with(&extras).pixels(), bare.pixels());
    assert_eq!(studio.renderer.pipeline_count(), compiled);
}
