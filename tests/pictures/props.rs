use tetravox::chunk::{PlacedProp, PropDef};
use tetravox::materials::builtin_props;
use tetravox::prelude::*;
use tetravox::render::Quality;
use tetravox::scene::Shading;

use crate::{Studio, assert_alike, share_of_sky};

#[test]
#[ignore = "needs a graphics adapter"]
fn every_built_in_prop_turned_any_way_is_where_rays_find_it() {
    let (mut world, mut rng) = (World::new(Void::new()).unwrap(), fastrand::Rng::with_seed(1));
    for (place, (_, definition)) in (0..).zip(builtin_props().props()) {
        let placed = PlacedProp::new(world.prop(&definition.name).unwrap())
            .in_state(rng.usize(..definition.states.len()));
        let block =
            world.materials().prop_block(placed.transformed(Symmetry::all().nth(rng.usize(..48)).unwrap()));
        world.set([place % 10 - 5, place / 10 - 4, place % 2 - 1], block).unwrap();
    }
    for (shading, steps, share) in [(Shading::Normals, 3, 0.02), (Shading::Albedo, 32, 0.04)] {
        let mut studio = Studio::new(world.fork().unwrap(), Quality::Low, shading);
        studio.size = tetravox::scene::Size::new(640, 480).unwrap();
        for eye in [[1.3, 2.1, 7.2], [-2.4, -1.7, -6.9]] {
            let picture = studio.aim(eye, DVec3::ZERO).gpu();
            assert!(shading == Shading::Albedo || share_of_sky(&picture) < 0.85);
            assert_alike(&picture, &studio.cpu(), steps, share);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_copy_on_screen_follows_a_new_definition() {
    let picture = |shapes: &[Shape]| {
        let mut studio = Studio::new(World::new(Void::new()).unwrap(), Quality::Low, Shading::Normals);
        let brick = studio.world.material("brick").unwrap();
        for &shape in shapes {
            let grid = Grid::from_fn([2; 3], |_| Block::new(shape, brick));
            let prop = studio.world.add_prop(PropDef::new("knob", 2, grid)).unwrap();
            let block = studio.world.materials().prop_block(prop);
            studio.world.fill(Region::new([-2, 0, 0], [1, 0, 0]), block).unwrap();
            studio.aim([0.7, 2.2, 3.1], DVec3::ZERO);
        }
        studio.gpu()
    };
    assert_alike(&picture(&[Shape::SLAB, Shape::SLOPE]), &picture(&[Shape::SLOPE]), 0, 0.0);
    assert!(picture(&[Shape::SLAB]) != picture(&[Shape::SLOPE]));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_reveal_shows_the_material_beneath_in_its_part_of_the_top_however_it_is_turned() {
    let corner = "x0+4/y4/z0+4".parse::<Shape>().unwrap();
    for symmetry in Symmetry::all().filter(|symmetry| symmetry.apply(IVec3::Y) == IVec3::Y) {
        let mut world = World::new(Void::new()).unwrap();
        let [red, blue] = ["#ff0000", "#0000ff"].map(|name| world.material(name).unwrap());
        world.set([0, -1, 0], blue).unwrap();
        world
            .set(
                [0, 0, 0],
                Block::new(Shape::RAMP, red).with_reveal(corner.section(Face::PosY)).transformed(symmetry),
            )
            .unwrap();
        let mut studio = Studio::new(world, Quality::Low, Shading::Albedo);
        for inside in [
            DVec3::new(0.4, 0.4, 0.2),
            DVec3::new(0.2, 0.4, 0.65),
            DVec3::new(0.8, 0.4, 0.45),
            DVec3::new(0.65, 0.4, 0.8),
        ] {
            let picture = studio.aim(inside + DVec3::new(0.0, 3.0, 0.01), inside).gpu();
            let middle = picture.pixels()
                [(studio.size.height() / 2 * studio.size.width() + studio.size.width() / 2) as usize];
            assert_eq!(
                middle[2] > middle[0],
                corner.transformed(symmetry).contains(inside),
                "{symmetry:?} at {inside}"
            );
        }
    }
}
