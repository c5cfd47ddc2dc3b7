//! What water mirrors, and what it lets through.

use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::Shading;

use crate::{Studio, share_unlike};

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lake_at_any_height_mirrors_a_wall_where_its_image_would_be() {
    let script =
        "fill -30 20 -30 30 29 30 stone\nfill -29 21 -29 29 29 29 water\nfill 2 30 -30 12 38 -30 #ff0000";
    let mut studio = Studio::after(script, Quality::Medium, Shading::Lit);
    studio.view.distance = 96.0;
    let picture = studio.aim([0.0, 32.0, 20.0], [0.0, 30.0, -29.0]).gpu();
    let is_red = |x: f64, y: f64| {
        let color = studio.color_at(&picture, [x, y, -29.0]);
        color.x > color.z
    };
    assert_eq!([is_red(7.0, 26.0), is_red(-7.0, 26.0), is_red(7.0, 14.0)], [true, false, false]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn deeper_water_hides_more_of_its_bed_and_waves_bend_it() {
    let pool = |(x, depth): (i32, i32)| {
        format!("fill {x} -20 -4 {0} -1 4 #ffffff\nfill {x} -{depth} -4 {0} -1 4 water\n", x + 3)
    };
    let script = String::from_iter([(-6, 1), (-2, 3), (2, 9)].map(pool));
    let mut studio = Studio::after(&script, Quality::Medium, Shading::Lit);
    studio.view.daylight = tetravox::scene::Daylight::with_sun(Vec3::new(0.0, 1.0, 0.4));
    studio.view.daylight.clouds = 0.0;
    let picture = studio.aim([1.0, 14.0, 0.1], [1.0, 0.0, 0.0]).gpu();
    let [shallow, deeper, deepest] = [-4.0, 0.0, 3.0].map(|x| studio.color_at(&picture, [x, 0.0, 0.0]));
    assert!(
        shallow.x > deeper.x + 20.0 && deeper.x > deepest.x + 20.0 && deepest.z > deepest.x,
        "{shallow} {deeper} {deepest}"
    );

    // The edges of a straight line on the bed move.
    studio.run("fill -2 -4 0 1 -4 0 #000000");
    let first = studio.aim([0.0, 2.0, 0.6], [0.0, 0.0, 0.5]).gpu();
    studio.view.seconds = 1.0;
    assert!(share_unlike(&first, &studio.gpu(), 80) > 0.002);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shore_foams() {
    let script =
        "fill -9 -3 -9 9 -1 9 #000000\nfill -8 -1 -8 8 -1 8 water\nfill 0 -1 -8 0 -1 8 #000000 slope water";
    let mut studio = Studio::after(script, Quality::Medium, Shading::Lit);
    let picture = studio.aim([0.0, 5.0, 0.1], [0.0, 0.0, 0.0]).gpu();
    let mean_red = |x: f64| {
        (-20..20).map(|z| studio.color_at(&picture, [x, 0.0, f64::from(z) / 10.0]).x).sum::<f32>() / 40.0
    };
    assert!(mean_red(0.06).max(mean_red(0.94)) > mean_red(3.0) + 25.0);
}
