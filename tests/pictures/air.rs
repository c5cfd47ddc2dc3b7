//! The adapting eye, bloom, haze, sun shafts and the weather.

use tetravox::prelude::*;
use tetravox::render::{Label, Quality};
use tetravox::scene::{Daylight, Shading, Size, Weather};

use crate::{Studio, assert_alike, mean, middle, rgb, share_unlike};

#[test]
#[ignore = "needs a graphics adapter"]
fn the_same_sky_is_brighter_through_the_window_of_a_dark_room() {
    for quality in [Quality::Low, Quality::Medium] {
        let mut studio = Studio::after("", quality, Shading::Lit);
        studio.view.daylight.clouds = 0.0;
        let sky = |studio: &mut Studio| rgb(middle(&studio.aim([0.5, 1.5, 8.0], [0.5, 4.5, 0.5]).gpu()));
        let outdoors = sky(&mut studio);
        studio.run("box -6 -1 0 6 7 12 stone");
        studio.run("fill 0 4 0 0 5 0 air");
        assert!(sky(&mut studio).y > outdoors.y + 25.0, "{} {outdoors} at {quality}", sky(&mut studio));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lamp_blooms_across_the_border_of_two_tiles_and_a_label_does_not() {
    let mut studio = Studio::after("fill 0 100 0 1 101 0 lamp", Quality::Medium, Shading::Lit);
    studio.view.daylight = Daylight::at_hour(0.0);
    (studio.view.daylight.clouds, studio.view.daylight.stars) = (0.0, 0.0);
    // The tiles meet just to the left of the lamp, so the left one does not hold it.
    studio.size = Size::new(2050, 120).unwrap();
    let tiled = studio.aim([-0.1, 101.0, 12.0], [-0.1, 101.0, 0.0]).gpu();
    let [beside, away] = [-0.5, -30.0].map(|x| studio.color_at(&tiled, [x, 101.0, 1.0]));
    assert!(beside.x > away.x + 8.0, "{beside} {away}");

    let label = Label::new([-30.0, 100.0, 1.0], "M").sized(9.0).colored([1.0; 4]);
    let labelled = studio.with(|extras| extras.label(label));
    assert!(labelled.pixels().contains(&[255; 4]));
    assert_eq!(middle(&labelled), middle(&tiled));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn haze_is_what_rays_find_and_mist_lies_low() {
    let mut studio = Studio::after("fill -60 0 -150 60 120 -150 #000000", Quality::Medium, Shading::Lit);
    (studio.view.distance, studio.view.daylight.clouds, studio.view.daylight.mist) = (200.0, 0.0, 0.0);
    studio.aim([0.0, 60.0, 0.0], [0.0, 60.0, -150.0]);
    let (clear, traced) = (studio.gpu(), studio.cpu());
    assert!(rgb(middle(&clear)).z > 30.0 && rgb(middle(&clear)).distance(rgb(middle(&traced))) < 10.0);
    studio.view.daylight.mist = 1.0;
    let misty = studio.gpu();
    let [low, high] = [8.0, 110.0]
        .map(|y| (studio.color_at(&misty, [0.0, y, -149.0]) - studio.color_at(&clear, [0.0, y, -149.0])).x);
    assert!(low > high + 12.0, "{low} {high}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hole_in_the_roof_lets_in_a_shaft_of_sun() {
    let mut studio =
        Studio::after("box -9 -1 -9 9 9 9 #000000\nfill -1 9 -1 0 9 0 air", Quality::High, Shading::Lit);
    studio.view.daylight = Daylight::with_sun(Vec3::Y);
    let picture = studio.aim([0.0, 3.0, 7.0], [0.0, 4.0, 0.0]).gpu();
    let [inside, beside] = [0.0, 4.0].map(|x| studio.color_at(&picture, [x, 4.0, 0.0]).x);
    assert!(inside > beside + 10.0, "{inside} {beside}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn clouds_shade_some_of_the_land() {
    let mut studio = Studio::after("", Quality::Medium, Shading::Lit);
    studio.aim([0.0, 30.0, 0.0], [0.0, 0.0, -1.0]).size = Size::new(16, 16).unwrap();
    let greens = Vec::from_iter((0..24).map(|step| {
        studio.view.seconds = 80.0 * f64::from(step);
        mean(&studio.gpu()).y
    }));
    let sunny = greens.iter().copied().fold(0.0, f32::max);
    assert!((1..16).contains(&greens.iter().filter(|&&green| green < sunny - 4.0).count()), "{greens:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn rain_and_snow_stop_at_a_roof_of_glass_or_far_overhead() {
    for weather in [Weather::RAIN, Weather::SNOW] {
        for (roof, is_open) in [
            ("set 90 0 0 stone", true),
            ("fill -20 9 -20 20 9 20 glass", false),
            ("fill -20 150 -20 20 150 20 stone", false),
        ] {
            let mut studio = Studio::after(roof, Quality::Low, Shading::Lit);
            studio.view.weather = weather;
            let first = studio.aim([0.0, 6.0, 0.0], [0.0, 0.0, -3.0]).gpu();
            studio.view.seconds = 0.4;
            assert_eq!(share_unlike(&first, &studio.gpu(), 0) > 0.0, is_open, "{weather:?} under {roof}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_overcast_sky_is_grey_and_senseless_weather_is_clear() {
    let mut studio = Studio::after("", Quality::Low, Shading::Lit);
    let clear = studio.aim([0.0, 2.0, 0.0], [0.0, 9.0, -3.0]).gpu();
    studio.view.weather.overcast = 1.0;
    let [blue, grey] = [mean(&clear), mean(&studio.gpu())].map(|color| color.z - color.x);
    assert!(blue > 50.0 && grey < 20.0, "{blue} {grey}");
    (studio.view.weather.overcast, studio.view.weather.rain) = (f32::NAN, -3.0);
    assert_alike(&studio.gpu(), &clear, 0, 0.0);
}
