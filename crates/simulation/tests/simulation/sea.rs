use tetravox_chunk::{Block, Chunk, ChunkPos, Region};
use tetravox_terrain::Hills;
use tetravox_world::World;

use crate::{Bench, assert_near};

/// Land up to y = 4 from x = 0 to 7, a sea up to y = 0 before it, and a plain at y = −8 without end behind it.
fn coast() -> Bench {
    let known = Bench::new();
    let (stone, water) = (known.stone, known.water);
    let generate = move |position: ChunkPos| {
        Chunk::from_fn(|local| match position.cell(local).to_array() {
            [_, ..-8, _] | [0..8, ..4, _] => stone.into(),
            [..0, ..0, _] => water.into(),
            _ => Block::AIR,
        })
    };
    Bench::of(World::new(generate).unwrap())
}

#[test]
fn the_sea_fills_a_tunnel_and_a_well_to_its_own_level_and_stays_as_it_is() {
    let mut bench = coast();
    bench.fill([0, -6, 0], [5, -6, 0], Block::AIR);
    bench.fill([4, -6, 0], [5, 3, 1], Block::AIR);
    bench.settle(600);
    assert_near(bench.surface(5, 1), 0.0, 1e-9);
    assert_near(bench.volume([0, -9, -9], [7, 9, 9]), 4.0 + 4.0 * 6.0, 1e-9);
    assert_near(bench.volume([-9, -9, -9], [-1, 9, 9]), 9.0 * 8.0 * 19.0, 1e-9);
}

#[test]
fn the_sea_takes_what_is_poured_on_it_and_closes_a_hole() {
    let mut bench = coast();
    bench.fill([-6, 3, 0], [-4, 5, 2], bench.water);
    bench.fill([-20, -4, 0], [-18, -1, 2], Block::AIR);
    bench.settle(600);
    assert_near(bench.volume([-30, -9, -9], [-1, 9, 9]), 30.0 * 8.0 * 19.0, 1e-9);
}

#[test]
fn the_sea_stops_pouring_onto_an_endless_plain() {
    let mut bench = coast();
    bench.fill([0, -8, -150], [7, 3, 150], Block::AIR);
    let mut gain_after = |ticks| {
        bench.tick(ticks);
        let motion = bench.simulation.tick(&mut bench.world).unwrap().motion;
        motion.cells().map(|cell| cell.after.liquid_volume() - cell.before.liquid_volume()).sum::<f64>()
    };
    assert!(gain_after(10) > 10.0);
    assert!((0..20).any(|_| gain_after(20) < 1e-6));
}

#[test]
fn the_hills_lie_still_when_something_is_built_by_their_sea() {
    let mut bench = Bench::of(World::new(Hills::new(7)).unwrap());
    let wet = |x: &i32| bench.world.read_block([*x, -1, 0]).unwrap().liquid().is_some();
    let shore = (0..4000).find(wet).unwrap();
    bench.fill([shore - 20, 30, -20], [shore + 20, 30, 20], bench.stone);
    let blocks = Vec::from_iter(
        bench.world.blocks(Region::new([shore - 20, -20, -20], [shore + 20, 20, 20])).unwrap(),
    );
    bench.fill([shore - 20, -20, -20], [shore + 20, 20, 20], Block::AIR);
    blocks.into_iter().for_each(|(cell, block)| _ = bench.world.set(cell, block).unwrap());
    assert_eq!(bench.simulation.tick(&mut bench.world).unwrap().liquid_cells, 0);
}
