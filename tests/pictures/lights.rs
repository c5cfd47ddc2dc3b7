//! Moving lights, and the walls that stop them.

use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::render::internal::RendererExt;
use tetravox::render::{Extras, PointLight, Quality};
use tetravox::scene::{Daylight, Picture, Shading};

use crate::{Studio, assert_alike, materials, middle};

fn night(script: &str, quality: Quality) -> Studio {
    let mut studio = Studio::after(script, quality, Shading::Lit);
    studio.view.daylight = Daylight::at_hour(0.0);
    studio
}

fn share_brighter(lit: &Picture, dark: &Picture) -> f64 {
    let brighter =
        lit.pixels().iter().zip(dark.pixels()).filter(|(lit, dark)| lit[0] > dark[0].saturating_add(20));
    brighter.count() as f64 / lit.pixels().len() as f64
}

/// A hut under a roof of slopes, whose long walls are a quarter of a block thick. One end has a door.
fn hut(quality: Quality) -> Studio {
    let mut studio = night("", quality);
    let [plaster] = materials(&mut studio.world, ["#e0e0e0"]);
    let turned = |shape: Shape, wanted: &dyn Fn(Block) -> bool| {
        Symmetry::all()
            .map(|turn| Block::new(shape, plaster).transformed(turn))
            .find(|&block| wanted(block))
            .unwrap()
    };
    let seals = |block: Block, face| block.opaque_section(face) == Block::from(plaster).opaque_section(face);
    for (side, x, inwards) in [(-1, -3, Face::PosX), (1, 2, Face::NegX)] {
        let panel = turned(Shape::PANEL, &|block| seals(block, inwards));
        studio.world.fill(Region::new([x, 0, -4], [x, 2, 4]), panel).unwrap();
        let slope = turned(Shape::SLOPE, &|block| seals(block, inwards) && seals(block, Face::NegY));
        for step in 0..3 {
            let x = x - side * step;
            studio.world.fill(Region::new([x, 3 + step, -4], [x, 3 + step, 4]), slope).unwrap();
        }
    }
    for z in [-4, 4] {
        for (y, half) in [(0, 2), (1, 2), (2, 2), (3, 2), (4, 1)] {
            studio.world.fill(Region::new([-half, y, z], [half - 1, y, z]), plaster).unwrap();
        }
    }
    let door = studio.world.prop("door").unwrap();
    let door = studio.world.materials().prop_block(door);
    for (cell, part) in studio.world.materials().prop_cells(CellPos::new(0, 0, 4), door) {
        studio.world.set(cell, part).unwrap();
    }
    studio
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_light_fills_a_hut_of_thin_walls_and_changes_no_pixel_outside_until_the_door_opens() {
    for quality in [Quality::Low, Quality::High] {
        let mut studio = hut(quality);
        // A software adapter takes short cuts while there is no light, and they round differently.
        studio.renderer.treat_as_gpu();
        let light = |at: [f64; 3]| {
            move |extras: &mut Extras| extras.light(PointLight::new(at, [3.0, 2.0, 1.0], 20.0))
        };
        let dark = studio.aim([0.0, 1.6, 3.0], [0.0, 2.0, -4.0]).gpu();
        assert!(share_brighter(&studio.with(light([0.3, 1.5, 1.0])), &dark) > 0.9);

        for eye in [[7.0, 3.0, 10.0], [-8.0, 9.0, -7.0], [0.5, 1.5, 7.0]] {
            let dark = studio.aim(eye, [0.0, 1.0, 0.0]).gpu();
            // In the open, low in a corner, against the door, under the ridge, and inside a wall.
            for at in
                [[0.3, 1.5, 1.0], [1.97, 0.03, -2.97], [0.5, 0.2, 3.9], [0.1, 4.9, 0.0], [2.1, 1.0, 0.5]]
            {
                assert_alike(&studio.with(light(at)), &dark, 0, 0.0);
            }
        }

        // The light has not moved since it was last drawn.
        studio.with(light([0.5, 1.5, 2.0]));
        studio.run("use 0 0 4");
        let dark = studio.aim([0.5, 1.5, 9.0], [0.5, 0.0, 7.5]).gpu();
        assert!(share_brighter(&studio.with(light([0.5, 1.5, 2.0])), &dark) > 0.1);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_light_colours_blocks_props_models_meshes_and_billboards() {
    let mut studio = night("set 0 0 0 #ffffff\nprop 4 0 0 crate", Quality::Low);
    let [white] = materials(&mut studio.world, ["#ffffff"]);
    let model = Model::new(&Grid::from_fn([1; 3], |_| white.into()));
    let billboard = Mesh::billboard(&Image::from_fn(1, 1, |_, _| [255; 4]).unwrap());
    let mut triangle = tetravox::mesh::Triangles::default();
    triangle.positions = vec![[0.0; 3], [1.0, 0.0, 0.0], [0.5, 1.0, 0.0]];
    triangle.indices = vec![0, 1, 2];
    let mesh = Mesh::new(&triangle).unwrap();
    for x in [0.5, 4.5, 8.5, 12.5, 16.5] {
        let picture = studio.aim([x, 0.5, 4.0], [x, 0.5, 0.0]).with(|extras| {
            extras.model(&model, Instance::at([8.0, 0.0, 0.0]));
            extras.mesh(&mesh, Instance::at([12.0, 0.0, 0.0]));
            extras.mesh(&billboard, Instance::at([16.5, 0.5, 0.0]));
            extras.light(PointLight::new([x, 0.3, 2.0], [2.0, 0.0, 0.0], 8.0));
        });
        let [red, green, ..] = middle(&picture);
        assert!(red > 120 && red / 2 > green, "{x}: {red} {green}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_nearest_lights_win_and_senseless_ones_change_nothing() {
    let mut studio = night("", Quality::Low);
    let dark = studio.aim([0.0, 6.0, 8.0], DVec3::ZERO).gpu();
    let near = |extras: &mut Extras| {
        for number in 0..PointLight::LIMIT {
            extras.light(PointLight::new([number as f64 / 2.0 - 4.0, 0.5, 2.0], [0.0, 0.3, 0.0], 2.0));
        }
    };
    let far = PointLight::new([0.0, 1.0, -5.0], [1.0, 0.0, 0.0], 6.0);
    assert!(share_brighter(&studio.with(|extras| extras.light(far)), &dark) > 0.01);
    let too_many = studio.with(|extras| {
        extras.light(far);
        near(extras);
    });
    assert_alike(&too_many, &studio.with(near), 0, 0.0);

    let senseless = studio.with(|extras| {
        extras.light(PointLight::new(DVec3::NAN, Vec3::ONE, 5.0));
        extras.light(PointLight::new(DVec3::splat(1e300), Vec3::ONE, f32::INFINITY));
        extras.light(PointLight::new(DVec3::Y, Vec3::INFINITY, 5.0));
        extras.light(PointLight::new(DVec3::Y, Vec3::NEG_ONE, 5.0));
        extras.light(PointLight::new(DVec3::Y, Vec3::ONE, f32::NAN));
    });
    assert_alike(&senseless, &dark, 0, 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_light_and_its_shadows_are_the_same_far_from_the_origin() {
    let picture = |x: i32| {
        let (mut studio, place) =
            (night(&format!("prop {x} 0 0 chair"), Quality::Low), DVec3::X * f64::from(x));
        studio.aim(place + DVec3::new(2.0, 4.0, 4.0), place);
        studio
            .with(|extras| extras.light(PointLight::new(place + DVec3::new(-1.3, 1.4, 0.2), Vec3::ONE, 12.0)))
    };
    assert_alike(&picture(1 << 29), &picture(0), 2, 0.002);
}
