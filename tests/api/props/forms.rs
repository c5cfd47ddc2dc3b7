use tetravox::chunk::{PlacedProp, PropDef};
use tetravox::geometry::convex_pieces;
use tetravox::prelude::*;
use tetravox::shape::Solid;

use super::{built, distance, run};

#[test]
fn rays_and_boxes_meet_a_turned_prop_as_they_meet_its_blocks_at_full_size() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (symmetry, resolution) in Symmetry::all().zip([1, 2, 3, 4, 7, 16].into_iter().cycle()) {
        let [mut small, mut large] = [(); 2].map(|()| World::new(Void::new()).unwrap());
        let (stone, scale) = (small.material("stone").unwrap(), f64::from(resolution));
        let grid = Grid::from_fn([resolution.into(); 3], |cell| match Solid::from_id(rng.u16(..)) {
            Ok(solid) if solid != Solid::AIR && rng.u8(..resolution) == 0 => {
                Block::from_solid(solid, stone, Material::AIR)
            }
            _ if cell == CellPos::default() => stone.into(),
            _ => Block::AIR,
        });
        for world in [&mut small, &mut large] {
            world.load(Region::new([-32; 3], [63; 3])).unwrap();
        }
        grid.transformed(symmetry).blocks().for_each(|(cell, block)| _ = large.set(cell, block).unwrap());
        let prop = PlacedProp::new(small.add_prop(PropDef::new("lump", resolution, grid)).unwrap());
        small.set([0, 0, 0], small.materials().prop_block(prop.transformed(symmetry))).unwrap();

        for _ in 0..60 {
            let [from, to] = [(); 2].map(|()| DVec3::new(rng.f64(), rng.f64(), rng.f64()));
            let outside = (from - 0.5).normalize() + 0.5;
            let cast = |world: &World, scale: f64| {
                let hit = world.cast(Ray::new(outside * scale, to - outside).unwrap(), 1.9 * scale).unwrap();
                hit.map_or((9.0, DVec3::ZERO), |hit| (hit.distance / scale, hit.normal))
            };
            let (found, expected) = (cast(&small, 1.0), cast(&large, scale));
            assert!(
                (found.0 - expected.0).abs() < 1e-9 && found.1.distance(expected.1) < 1e-9,
                "{found:?} {expected:?}"
            );
            let touches = |world, scale: f64| {
                overlaps(world, Aabb::new(from * scale, from.lerp(to, 0.3) * scale)).unwrap()
            };
            assert_eq!(touches(&small, 1.0), touches(&large, scale), "{from} {to} at {resolution}");
        }
        assert!(!convex_pieces(&small, Region::new([0; 3], [0; 3])).unwrap().is_empty());
    }
}

#[test]
fn a_fence_reaches_its_kin_a_gate_and_a_wall_but_not_what_only_touches_it() {
    let world = built(
        "prop 0 0 0 fence\nprop 1 0 0 gate\nset 0 0 1 brick\nprop 0 0 -1 picket_fence\nprop -1 0 0 chair",
    );
    let [low, high] = world.prop_bounds([0, 0, 0]).unwrap();
    assert!(low.x > 0.25 && [high.x, low.z, high.z] == [1.0, 0.0, 1.0], "{low} {high}");

    let world = built("set 0 0 -1 brick\nset 0 0 1 brick\nprop 0 0 0 pane");
    let [west, east] = [-1.0, 1.0].map(|x| distance(&world, [0.5 + 2.0 * x, 0.5, 0.2], [-x, 0.0, 0.0]));
    assert!(
        west > 1.8 && west < 2.0 && (west - east).abs() < 1e-9,
        "a pane is centred in its wall: {west} {east}"
    );
}

#[test]
fn a_prop_comes_down_onto_a_slab_or_a_slope() {
    for (ground, height) in [("cube", 1.0), ("slab", 0.5), ("slope", 0.5), ("fold/+y/1111/ac", 0.25)] {
        let world = built(&format!("set 0 0 0 stone {ground}\nprop 0 1 0 barrel"));
        let [low, high] = world.prop_bounds([0, 1, 0]).unwrap();
        assert_eq!(low.y, height, "{ground}");
        assert!(
            (5.0 - distance(&world, [0.5, 5.0, 0.5], [0.0, -1.0, 0.0]) - high.y).abs() < 0.15,
            "{ground}"
        );
    }
}

#[test]
fn a_build_shrinks_expands_unchanged_and_every_copy_follows_it() {
    let mut world = built(
        "fill 0 0 0 3 1 3 planks\nfill 0 2 0 3 3 0 brick hip\nshrink 0 0 0 3 3 3 seat\nprop 8 0 0 seat\nprop 8 0 5 seat gold east",
    );
    let tops =
        |world: &World| [0.5, 5.5].map(|z| 2.0 - distance(world, [8.6, 2.0, z + 0.1], [0.0, -1.0, 0.0]));
    assert_eq!(tops(&world), [0.5; 2]);
    run(&mut world, "expand 8 0 5 20 0 0");
    let grid = |x| world.read_grid(Region::new([x, 0, 0], [x + 3, 3, 3])).unwrap();
    assert!(grid(20) == grid(0));
    run(&mut world, "fill 20 2 1 23 2 3 planks\nshrink 20 0 0 23 3 3 seat");
    assert_eq!(tops(&world), [0.75; 2]);

    run(&mut world, "fill 20 1 0 23 3 3 air\nshrink 20 0 0 23 3 3 seat folded\nuse 8 0 0");
    assert_eq!(tops(&world), [0.25, 0.75]);
}

#[test]
fn copies_keep_their_colours_when_another_material_becomes_the_largest_part() {
    let world = built(
        "fill 0 0 0 1 0 0 planks\nset 0 1 0 gold\nshrink 0 0 0 1 1 0 step\nprop 8 0 0 step\nset 1 1 0 gold\nset 1 0 0 gold\nshrink 0 0 0 1 1 0 step",
    );
    let top = world.cast(Ray::new([8.7, 3.0, 0.2], [0.0, -1.0, 0.0]).unwrap(), 9.0).unwrap().unwrap();
    assert_eq!((top.distance, world.materials().name(top.into)), (2.0, "gold"));
}
