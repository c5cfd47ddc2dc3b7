use tetravox_chunk::{Block, Material, Region};
use tetravox_physics::ground_height;
use tetravox_shape::Shape;

use crate::{Bench, assert_near};

fn sand_volume(bench: &Bench, sand: Material) -> f64 {
    let blocks = bench.world.blocks(Region::new([-16, -9, -16], [16, 80, 16])).unwrap();
    blocks.map(|(_, block)| f64::from(block.solid_where(|part| part == sand).volume()) / 384.0).sum()
}

#[test]
fn columns_of_sand_fall_into_a_heap_without_a_step() {
    for (side, top) in [(1, 69), (2, 24), (3, 16)] {
        let mut bench = Bench::new();
        let sand = bench.world.material("sand").unwrap();
        bench.fill([0, 10, 0], [side - 1, top, side - 1], sand);
        bench.settle(200);
        assert_near(sand_volume(&bench, sand), f64::from(side * side * (top - 9)), 4.0);
        bench.world.load(Region::new([-16; 3], [16; 3])).unwrap();
        let height = |x: i32, z: i32| {
            ground_height(&bench.world, [f64::from(x) / 4.0 + 0.01, 12.0, f64::from(z) / 4.0 + 0.02], 20.0)
                .unwrap()
                .unwrap()
        };
        for (x, z) in (-40..40).flat_map(|x| (-40..40).map(move |z| (x, z))) {
            assert!(
                (height(x, z) - height(x + 1, z)).abs().max((height(x, z) - height(x, z + 1)).abs()) < 0.251,
                "a step at {x} {z}"
            );
        }
        assert!((1.4..4.1).contains(&height(2, 2)), "{}", height(2, 2));
    }
}

#[test]
fn sand_fills_a_shaft_with_cubes_and_lifts_its_water() {
    let mut bench = Bench::new();
    let sand = bench.world.material("sand").unwrap();
    bench.fill([0, -8, 0], [0, -1, 0], Block::AIR);
    bench.fill([0, -8, 0], [0, -6, 0], bench.water);
    bench.fill([0, 4, 0], [0, 6, 0], sand);
    bench.settle(200);
    let column = Vec::from_iter((-8..-2).map(|y| bench.world.block([0, y, 0]).unwrap()));
    assert_eq!(column, [sand, sand, sand, bench.water, bench.water, bench.water].map(Block::cube));
}

#[test]
fn sand_that_is_held_stays_as_it_was_built_until_its_support_goes() {
    let mut bench = Bench::new();
    let sand = bench.world.material("sand").unwrap();
    bench.fill([0, 0, 0], [0, 3, 0], bench.stone);
    bench.world.set([0, 4, 0], sand).unwrap();
    bench.world.set([0, 5, 0], Block::new(Shape::SLOPE, sand)).unwrap();
    assert!(bench.simulation.tick(&mut bench.world).unwrap().motion.is_empty());
    bench.fill([0, 0, 0], [0, 3, 0], Block::AIR);
    bench.settle(50);
    assert_eq!(bench.world.blocks(Region::new([-4, 1, -4], [4, 9, 4])).unwrap().count(), 0);
    assert_near(sand_volume(&bench, sand), 1.5, 0.9);
}
