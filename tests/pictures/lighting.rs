use tetravox::glam::{Quat, Vec3};
use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::{Daylight, Shading, Size};

use crate::{Studio, assert_alike, materials, mean, scatter};

/// Shapes on a floor, turned about the origin and then moved.
fn yard(names: [&str; 2], turn: Symmetry, shift: IVec3) -> World {
    let mut plain = World::new(Void::new()).unwrap();
    let mut world = World::new(Void::new()).unwrap();
    let ([floor, piece], _) = (materials(&mut plain, names), materials(&mut world, names));
    plain.fill(Region::new([-20, -1, -20], [19, -1, 19]), floor).unwrap();
    scatter(&mut plain, Region::new([-5, 0, -5], [4, 2, 4]), &[piece]);
    for cell in Region::new([-20, -1, -20], [19, 2, 19]).cells() {
        let turned = (turn.apply(cell.to_ivec3() * 2 + 1) - 1) / 2;
        world.set(turned + shift, plain.block(cell).unwrap().transformed(turn)).unwrap();
    }
    world
}

#[test]
#[ignore = "needs a graphics adapter"]
fn scene_sun_and_camera_turned_a_quarter_give_the_same_picture() {
    let [first, second] =
        [(Symmetry::IDENTITY, 0.0), (Symmetry::turn(Axis::Y), 90f32)].map(|(turn, degrees)| {
            let rotation = Quat::from_rotation_y(degrees.to_radians());
            let mut studio =
                Studio::new(yard(["#c0c0c0", "#c08060"], turn, IVec3::ZERO), Quality::Low, Shading::Lit);
            studio.view.daylight = Daylight::with_sun(rotation * Vec3::new(0.5, 0.7, 0.2));
            studio.aim((rotation * Vec3::new(4.2, 9.0, 5.3)).as_dvec3(), DVec3::ZERO).gpu()
        });
    assert_alike(&first, &second, 6, 0.01);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn far_from_the_origin_looks_like_near_it() {
    let [near, far, farthest] = [0, 1 << 24, (1 << 13) - (1 << 30)].map(|along| {
        let shift = IVec3::splat(along);
        let mut studio =
            Studio::new(yard(["paving", "brick"], Symmetry::IDENTITY, shift), Quality::Low, Shading::Lit);
        studio.aim(shift.as_dvec3() + DVec3::new(4.25, 9.125, 5.375), shift.as_dvec3()).gpu()
    });
    assert_alike(&near, &far, 0, 0.0);
    assert_alike(&near, &farthest, 0, 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shadows_fall_where_rays_say() {
    let mut world = World::new(Void::new()).unwrap();
    let [white] = materials(&mut world, ["#d0d0d0"]);
    world.fill(Region::new([-50, -1, -50], [50, -1, 50]), white).unwrap();
    for x in (-32..=32).step_by(8) {
        world.fill(Region::new([x, 12, -30], [x + 2, 12, 30]), white).unwrap();
    }
    let mut studio = Studio::new(world, Quality::High, Shading::Lit);
    (studio.view.distance, studio.view.daylight.clouds) = (192.0, 0.0);
    let with_maps = studio.aim([0.5, 11.0, 14.0], [3.0, 0.0, 3.0]).gpu();
    assert_alike(&with_maps, &studio.cpu(), 25, 0.03);
    studio.renderer.set_quality(Quality::Low);
    assert!(mean(&studio.gpu()).x > mean(&with_maps).x + 8.0, "low quality has no shadows");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cave_is_dark_until_a_lamp_lights_it_in_its_colour_in_the_next_frame() {
    let mut world = World::new(Flat::new()).unwrap();
    let [lamp] = materials(&mut world, ["blue_lamp"]);
    world.fill(Region::new([10, -50, 10], [18, -46, 18]), Block::AIR).unwrap();
    let mut studio = Studio::new(world, Quality::Medium, Shading::Lit);
    assert!(mean(&studio.aim([12.0, -48.0, 12.0], [18.0, -49.0, 18.0]).gpu()).max_element() < 14.0);
    studio.world.set([11, -48, 11], lamp).unwrap();
    studio.world.update();
    studio.renderer.update(&studio.world, &studio.view);
    let lit = mean(&studio.gpu());
    assert!(lit.z > 30.0 && lit.z > 3.0 * lit.x, "{lit}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn dusk_is_red_night_is_dark_and_under_water_is_blue() {
    let mut studio = Studio::new(World::new(Flat::new()).unwrap(), Quality::Low, Shading::Lit);
    let [noon, dusk, night] = [12.0, 17.9, 0.0].map(|hour| {
        studio.view.daylight = Daylight::at_hour(hour);
        mean(&studio.aim([0.0, 2.0, 0.0], [-10.0, 6.0, 0.0]).gpu())
    });
    assert!(
        noon.z > noon.x && dusk.x > dusk.z && night.element_sum() < noon.element_sum() / 3.0,
        "{noon} {dusk} {night}"
    );

    let [water] = materials(&mut studio.world, ["water"]);
    studio.view.daylight = Daylight::default();
    let dry = mean(&studio.aim([0.0, 2.0, 0.0], [-10.0, 0.0, 0.0]).gpu());
    studio.world.fill(Region::new([-60, 0, -60], [60, 5, 60]), water).unwrap();
    let wet = mean(&studio.aim([0.0, 2.0, 0.0], [-10.0, 0.0, 0.0]).gpu());
    assert!(wet.z / wet.x > 1.5 * dry.z / dry.x, "{dry} {wet}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn low_quality_shows_the_sky_of_high_with_its_sun_and_its_stars() {
    let mut studio = Studio::new(World::new(Flat::new()).unwrap(), Quality::Low, Shading::Lit);
    for hour in [12.0, 17.9, 0.0] {
        studio.view.daylight = Daylight::at_hour(hour);
        // Clouds are plainer at low quality, and the sun has no bloom.
        studio.view.daylight.clouds = 0.0;
        let [low, high] = [Quality::Low, Quality::High].map(|quality| {
            studio.renderer.set_quality(quality);
            studio.aim([0.0, 900.0, 0.0], [-3.0, 910.0, 0.0]).gpu()
        });
        assert_alike(&low, &high, 6, 0.08);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_face_seen_edge_on_brings_no_sky_into_a_sealed_room() {
    let (mut world, mut console) = (World::new(Void::new()).unwrap(), tetravox::console::Console::new());
    let script = "box -30 0 -110 30 12 6 stone\nfill 3 1 -90 25 4 -60 stone\nfill -20 1 -40 -3 4 -20 stone\n\
                  fill -25 1 -100 -6 4 -70 stone\nfill 1 1 -50 2 11 -30 stone";
    script.lines().for_each(|line| _ = console.run(&mut world, line, &mut std::io::sink()).unwrap());
    let mut studio = Studio::new(world, Quality::Medium, Shading::Lit);
    (studio.view.distance, studio.size) = (192.0, Size::new(640, 360).unwrap());
    for height in [5.017, 5.05, 5.083] {
        let picture = studio.aim([0.5, 5.1, 0.5], [3.0, height, -50.0]).gpu();
        let brightest = picture.pixels().iter().map(|pixel| pixel[2]).max().unwrap();
        assert!(brightest < 24, "a pixel of {brightest} when looking at {height}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_colour_in_a_recycled_place_is_drawn_as_itself() {
    let mut studio = Studio::new(World::new(Void::new()).unwrap(), Quality::Low, Shading::Albedo);
    let paint = |studio: &mut Studio, name: &str| {
        let color = studio.world.material(name).unwrap();
        studio.world.set([0, 0, 0], color).unwrap();
    };
    (0..Material::LIMIT).for_each(|number| paint(&mut studio, &format!("#{number:06x}")));
    studio.aim([0.5, 0.5, 1.5], [0.5, 0.5, 0.0]);
    paint(&mut studio, "#ff0000");
    let seen = mean(&studio.aim([0.5, 0.5, 1.3], [0.5, 0.5, 0.0]).gpu());
    assert!(seen.distance(Vec3::X * 255.0) < 3.0, "{seen}");
}
