//! Particles, what is held, and labels.

use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::render::{Extras, Label, PointLight, Quality};
use tetravox::scene::{ParticleStyle, Particles, Shading};

use crate::{Studio, assert_alike, materials, middle};

const CAVE: &str = "fill -4 -20 -4 4 -16 4 air";

fn one_particle(style: ParticleStyle, position: [f64; 3]) -> Particles {
    let mut particles = Particles::new(1);
    particles.burst(&style.sized(1.0, 1.0), position, 1);
    particles
}

#[test]
#[ignore = "needs a graphics adapter"]
fn particles_glow_or_take_the_light_of_their_place_and_blend_from_far_to_near() {
    let mut studio = Studio::after(CAVE, Quality::Medium, Shading::Lit);
    let (white, place) = (ParticleStyle::new([1.0; 4]), [0.0, -18.0, 0.0]);
    studio.aim([0.0, -18.0, 4.0], place);
    assert!(middle(&studio.with(|extras| extras.particles(&one_particle(white, place))))[0] < 50);
    assert!(middle(&studio.with(|extras| extras.particles(&one_particle(white.glowing(), place))))[0] > 200);
    let lit = middle(&studio.with(|extras| {
        extras.particles(&one_particle(white.soft(), place));
        extras.light(PointLight::new([0.0, -19.0, 0.0], [0.0, 0.0, 1.0], 8.0));
    }));
    assert!(lit[2] > 180 && lit[0] < 50, "{lit:?}");

    let both = middle(&studio.with(|extras| {
        extras
            .particles(&one_particle(ParticleStyle::new([0.0, 1.0, 0.0, 1.0]).glowing(), [0.0, -18.0, 1.0]));
        extras.particles(&one_particle(ParticleStyle::new([1.0, 0.0, 0.0, 1.0]).glowing(), place));
    }));
    assert!(both[1] > 200 && both[0] < 20, "{both:?}");
    let in_rock = studio.with(|extras| extras.particles(&one_particle(white.glowing(), [0.0, -18.0, -6.0])));
    assert_alike(&in_rock, &studio.gpu(), 0, 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_is_held_follows_the_eye_and_never_sinks_into_a_wall() {
    let mut studio = Studio::after("fill -9 0 -1 9 9 -1 #0000ff", Quality::Medium, Shading::Albedo);
    let [red] = materials(&mut studio.world, ["#ff0000"]);
    let model = Model::new(&Grid::from_fn([1; 3], |_| red.into()));
    let billboard = Mesh::billboard(&Image::from_fn(1, 1, |_, _| [0, 255, 0, 255]).unwrap());
    let hold = |extras: &mut Extras| {
        extras.model(&model, Instance::at([0.0, 0.0, -2.0]).about([0.5; 3]).scaled(0.5).held());
        extras.mesh(&billboard, Instance::at([0.3, 0.0, -2.5]).held());
    };
    let against_wall = studio.aim([0.0, 4.0, 0.08], [0.0, 4.0, -1.0]).with(hold);
    assert_eq!(middle(&against_wall), [255, 0, 0, 255]);
    assert!(against_wall.pixels().contains(&[0, 255, 0, 255]));
    assert_alike(&studio.aim([1.0, 5.0, 2.0], [1.5, 4.5, -1.0]).with(hold), &against_wall, 2, 0.002);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_is_held_is_in_the_light_at_the_eye_even_where_it_reaches_into_rock() {
    let mut studio = Studio::after(CAVE, Quality::Medium, Shading::Lit);
    let [white] = materials(&mut studio.world, ["#ffffff"]);
    let model = Model::new(&Grid::from_fn([1; 3], |_| white.into()));
    let hold = |extras: &mut Extras| _ = extras.model(&model, Instance::at([-0.5, -0.5, -2.5]).held());
    assert!(middle(&studio.aim([0.0, 2.0, 0.0], [0.0, 2.0, -1.0]).with(hold))[0] > 120);
    assert!(middle(&studio.aim([0.0, -18.0, -3.7], [0.0, -18.0, -9.0]).with(hold))[0] < 50);
    let by_torch = studio.with(|extras| {
        hold(extras);
        extras.light(PointLight::new([0.0, -18.0, -3.7], Vec3::ONE, 10.0));
    });
    assert!(middle(&by_torch)[0] > 180);
    studio.run("set 2 -18 -3 red_lamp");
    let by_lamp = middle(&studio.aim([0.0, -18.0, -3.7], [0.0, -18.0, -9.0]).with(hold));
    assert!(by_lamp[0] > 150 && by_lamp[0] - 40 > by_lamp[2], "{by_lamp:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_label_reads_upright_from_any_side_and_walls_hide_it() {
    let mut studio = Studio::after("fill -9 0 -3 9 30 -3 stone", Quality::Low, Shading::Albedo);
    let label = |text: &str| Label::new([0.0, 20.0, 0.0], text).sized(1.0).colored([0.0, 1.0, 0.0, 1.0]);
    for eye in [[0.0, 20.0, 3.0], [-2.0, 22.0, 1.0]] {
        let picture = studio.aim(eye, [0.0, 20.0, 0.0]).with(|extras| extras.label(label("L")));
        let inked = (0..).zip(picture.pixels()).filter(|(_, pixel)| **pixel == [0, 255, 0, 255]);
        let inked = Vec::from_iter(inked.map(|(at, _)| DVec2::new(f64::from(at % 320), f64::from(at / 320))));
        let [low, high] = [DVec2::min, DVec2::max].map(|pick| inked.iter().copied().reduce(pick).unwrap());
        // An L is heavy at its lower left.
        let weight = inked.iter().sum::<DVec2>() / inked.len() as f64 - low.midpoint(high);
        assert!(weight.x < -1.0 && weight.y > 1.0 && high.y < 100.0, "{weight} {high}");
    }
    let plain = studio.gpu();
    let senseless = studio.with(|extras| {
        [label(""), label(" \n"), label("A").sized(f32::NAN), Label::new(DVec3::NAN, "A")]
            .into_iter()
            .for_each(|label| extras.label(label));
    });
    assert_alike(&senseless, &plain, 0, 0.0);
    let hidden = studio.aim([0.0, 20.0, -9.0], [0.0, 20.0, 0.0]).with(|extras| {
        extras.label(label(&"é漢\n".repeat(100_000)));
    });
    assert_alike(&hidden, &studio.gpu(), 0, 0.0);
}
