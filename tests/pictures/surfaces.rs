//! Blended ground, relief and wind.

use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::{Daylight, Shading};

use crate::{Studio, assert_alike, share_unlike};

#[test]
#[ignore = "needs a graphics adapter"]
fn a_border_frays_texel_by_texel_and_a_lone_block_still_shows() {
    for quality in [Quality::Low, Quality::Medium] {
        let script = "fill -9 -1 -9 9 -1 9 grass\nfill 0 -1 -9 9 -1 9 red_sand\nset -4 -1 0 red_sand";
        let mut studio = Studio::after(script, quality, Shading::Lit);
        let picture = studio.aim([0.0, 9.0, 0.01], DVec3::ZERO).gpu();
        let is_sand = |x: f64, z: f64| {
            let color = studio.color_at(&picture, [x, 0.0, z]);
            color.x > color.y
        };
        let sandy = |x: f64| (-40..40).filter(|&z| is_sand(x, f64::from(z) / 10.0)).count();
        let counts = [-1.1, -0.3, 0.3, 1.1].map(sandy);
        assert!(matches!(counts, [0, 3..40, 40..78, 80]) && is_sand(-3.5, 0.5), "{counts:?} at {quality}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn relief_lights_the_side_of_a_ridge_that_faces_the_sun() {
    // A ridge along z, in the middle of each block.
    let ridge = Image::from_fn(16, 16, |x, _| [(230 - 20 * (2 * x).abs_diff(15) / 2) as u8; 4]).unwrap();
    let [flat, raised, sunk] = [0.0, 1.0, -1.0].map(|relief| {
        let mut studio = Studio::after("", Quality::Medium, Shading::Lit);
        let mut definition = MaterialDef::textured("ridge", ridge.to_texture());
        definition.relief = relief;
        studio.world.add_material(definition).unwrap();
        studio.run("fill -3 0 -3 3 0 3 ridge");
        studio.view.daylight = Daylight::with_sun(Vec3::new(1.0, 0.6, 0.0));
        let picture = studio.aim([0.5, 3.0, 0.01], [0.5, 1.0, 0.0]).gpu();
        studio.color_at(&picture, [0.72, 1.0, 0.0]).x - studio.color_at(&picture, [0.28, 1.0, 0.0]).x
    });
    assert!(flat.abs() < 4.0 && raised > 8.0 && sunk < -8.0, "{flat} {raised} {sunk}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn leaves_and_plants_sway_and_nothing_else_does() {
    for (command, sways) in [
        ("set 0 0 0 leaves", true),
        ("prop 0 0 0 tall_grass", true),
        ("prop 0 0 0 pebbles", false),
        ("set 0 0 0 stone", false),
    ] {
        let mut studio = Studio::after(command, Quality::Low, Shading::Lit);
        let first = studio.aim([0.5, 2.0, 1.6], [0.5, 0.0, 0.5]).gpu();
        studio.view.seconds = 0.7;
        assert_eq!(share_unlike(&first, &studio.gpu(), 0) > 0.0, sways, "{command}");
        // The clock wraps without a jump.
        studio.view.seconds = 256.0 - 1e-4;
        assert_alike(&first, &studio.gpu(), 8, 0.01);
    }
}
