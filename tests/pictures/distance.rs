use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::{Daylight, Picture, Shading, Size};

use crate::{MAGENTA, Studio, materials};

/// Whether the sky shows lower than 3° below the middle of the picture.
fn has_hole(picture: &Picture) -> bool {
    let width = picture.size().width() as usize;
    let lower_half = &picture.pixels()[picture.pixels().len() / 2 + 12 * width..];
    lower_half.contains(&MAGENTA)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_sky_shows_below_the_horizon_between_any_two_levels_at_rest_or_in_flight() {
    let mut studio = Studio::new(World::new(Hills::new(2)).unwrap(), Quality::Low, Shading::Normals);
    (studio.view.distance, studio.size) = (4096.0, Size::new(480, 240).unwrap());
    let eye = DVec3::new(-700.3, 130.0, 310.7);
    for heading in [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z] {
        assert!(!has_hole(&studio.aim(eye, eye + heading).gpu()), "towards {heading}");
        assert!(studio.renderer.figures().faces < 1_500_000);
    }
    // The workers get no time to catch up, so coarse levels have to stand in.
    studio.view.camera.position.z -= 400.0;
    studio.renderer.update(&studio.world, &studio.view);
    studio.view.camera.position.y = 320.0;
    studio.view.camera.pitch = -0.15;
    studio.view.camera.field_of_view = 0.2;
    assert!(!has_hole(&studio.gpu()));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_farthest_view_shows_what_stands_at_its_edge() {
    let mut studio = Studio::after("fill 16000 0 -128 16031 255 127 #ff0000", Quality::Low, Shading::Albedo);
    studio.view.distance = World::FARTHEST;
    studio.aim([0.0, 64.0, 0.0], [16_000.0, 64.0, 0.0]).view.camera.field_of_view = 0.1;
    let picture = studio.gpu();
    assert_eq!(crate::middle(&picture), [255, 0, 0, 255]);
    assert!(!has_hole(&picture));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_a_player_built_shows_from_far_away_saved_or_not() {
    let folder = tempfile::tempdir().unwrap();
    let (world, _) = tetravox::store::create(folder.path().join("w.tvx"), Flat::new()).unwrap();
    let mut studio = Studio::new(world, Quality::Low, Shading::Albedo);
    let [red] = materials(&mut studio.world, ["#ff0000"]);
    let red_pixels = |studio: &mut Studio, x: f64| {
        studio.aim([x, 40.0, -70.0], [-1500.0, 40.0, -70.0]).view.camera.field_of_view = 0.2;
        studio.gpu().pixels().iter().filter(|&&pixel| pixel == [255, 0, 0, 255]).count() as f64
    };
    studio.view.distance = 2048.0;
    assert_eq!(red_pixels(&mut studio, 0.0), 0.0);
    // A wall one block thick and 96 × 64, which a pixel sees about 1.5 blocks of.
    studio.world.fill(Region::new([-1500, 0, -128], [-1500, 63, -33]), red).unwrap();
    let expected = 96.0 * 64.0 / 1.5 / 1.5;
    assert!((red_pixels(&mut studio, 0.0) / expected - 1.0).abs() < 0.2);

    studio.world.save().unwrap();
    let mut reopened = Studio::new(
        tetravox::store::open_read_only(folder.path().join("w.tvx")).unwrap().0,
        Quality::Low,
        Shading::Albedo,
    );
    reopened.view.distance = 2048.0;
    assert!((red_pixels(&mut reopened, 0.0) / expected - 1.0).abs() < 0.2);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ridge_beyond_the_loaded_chunks_shades_the_near_ground_and_the_far() {
    let mut studio = Studio::after("fill 500 0 -40 503 199 40 stone", Quality::Medium, Shading::Lit);
    studio.view.daylight = Daylight::with_sun(Vec3::new(1.0, 0.3, 0.0));
    (studio.view.distance, studio.view.daylight.clouds, studio.view.daylight.mist) = (800.0, 0.0, 0.0);
    let picture = studio.aim([-60.0, 50.0, 0.0], [100.0, 0.0, 0.0]).gpu();
    for x in [30.0, 300.0] {
        let [behind, beside] = [0.0, 70.0].map(|z| studio.color_at(&picture, [x, 0.0, z]).y);
        assert!(behind < beside - 15.0, "{behind} {beside} at {x}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn far_ground_and_water_look_like_near_ones() {
    for (top, quality) in [("#5a8c3c", Quality::Medium), ("water", Quality::Medium), ("water", Quality::Low)]
    {
        let mut studio = Studio::after(&format!("fill -32 -8 -224 31 -1 -97 {top}"), quality, Shading::Lit);
        (studio.view.distance, studio.view.daylight.clouds) = (400.0, 0.0);
        // From this height, the loaded chunks end at z = −128.
        let picture = studio.aim([0.0, 60.0, 0.0], [0.0, 0.0, -128.0]).gpu();
        let strip =
            |z: f64| (-20..20).map(|x| studio.color_at(&picture, [x.into(), 0.0, z])).sum::<Vec3>() / 40.0;
        assert!(strip(-125.0).distance(strip(-131.0)) < 8.0, "{top}: {} {}", strip(-125.0), strip(-131.0));
    }
}
