use glam::DVec3;
use tetravox_chunk::{Block, CellPos, Material, MaterialDef, Region};
use tetravox_edit::{Action, Editor};
use tetravox_physics::{Body, Intent, liquid_velocity};
use tetravox_shape::{Axis, Face, Shape, Solid, Symmetry};

use crate::{Bench, assert_near};

#[test]
fn a_block_holds_the_room_under_its_level_as_point_sampling_finds_it() {
    let Bench { stone, water, .. } = Bench::new();
    let (solids, mut random) = (Vec::from_iter(Solid::all()), fastrand::Rng::with_seed(1));
    for _ in 0..150 {
        let (solid, height) = (solids[random.usize(..solids.len())], random.f64());
        let mut point = || DVec3::new(random.f64(), random.f64(), random.f64());
        let wet =
            (0..20_000).map(|_| point()).filter(|&point| point.y < height && !solid.contains(point)).count();
        let block = Block::from_solid(solid, stone, Material::AIR).flooded(water, height);
        assert_near(block.liquid_volume(), wet as f64 / 20_000.0, 0.015);
        assert_eq!(block.solid_where(Material::is_solid), solid);
    }
}

#[test]
fn water_half_floods_a_slope_and_keeps_its_volume() {
    let mut bench = Bench::new();
    // Two cells of room and a slope's wedge hold 2h + h²/2, which is 1 at h = √6 − 2.
    bench.fill([0, -1, 0], [1, -1, 0], Block::AIR);
    let slope = [Shape::SLOPE, Shape::SLOPE.transformed(Symmetry::mirror(Axis::X))]
        .into_iter()
        .find(|slope| slope.section(Face::PosX).area() == 32);
    bench.world.set([2, -1, 0], Block::new(slope.unwrap(), bench.stone)).unwrap();
    bench.world.set([0, 3, 0], bench.water).unwrap();
    bench.settle(200);
    assert_near(bench.volume([-4, -4, -4], [4, 4, 4]), 1.0, 1e-9);
    for x in 0..=2 {
        assert_near(bench.surface(x, 0), -1.0 + 6f64.sqrt() - 2.0, 0.005);
    }
}

#[test]
fn water_passes_two_shapes_exactly_where_point_sampling_finds_a_gap() {
    let (solids, mut random) =
        (Vec::from_iter(Solid::all().filter(|solid| solid.shape().is_some())), fastrand::Rng::with_seed(2));
    let (mut bench, mut cases) = (Bench::new(), Vec::new());
    for z in (0..400).map(|case| 2 * case) {
        let mut pick = || solids[random.usize(..solids.len())];
        // Half of the pairs only just seal.
        let (first, other) = (pick(), pick());
        let second = if z % 4 == 0 { first.inverted().transformed(Symmetry::mirror(Axis::X)) } else { other };
        bench.world.set([0, -3, z], Block::from_solid(first, bench.stone, bench.water)).unwrap();
        bench.world.set([1, -3, z], Block::from_solid(second, bench.stone, Material::AIR)).unwrap();
        let is_gap = |[y, z]: [f64; 2]| {
            !first.contains(DVec3::new(1.0 - 1e-7, y, z)) && !second.contains(DVec3::new(1e-7, y, z))
        };
        let gaps =
            Vec::from_iter((0..4000).map(|_| [random.f64(), random.f64()]).filter(|&point| is_gap(point)));
        cases.push((z, first, gaps.iter().map(|[y, _]| *y).reduce(f64::min)));
    }
    bench.settle(400);
    let mut counts = [0, 0];
    for (z, first, sill) in cases {
        let passed = bench.volume([1, -3, z], [1, -3, z]);
        assert_near(bench.volume([0, -3, z], [1, -3, z]), 1.0 - f64::from(first.volume()) / 384.0, 1e-9);
        match sill {
            None => assert_eq!(passed, 0.0, "{first} at {z}"),
            Some(sill) if sill < 0.6 && first.volume() < 360 => assert!(passed > 0.0, "{first} at {z}"),
            Some(_) => {}
        }
        counts[usize::from(passed > 0.0)] += 1;
    }
    assert!(counts[0] > 150 && counts[1] > 100, "{counts:?}");
}

#[test]
fn a_basin_of_thin_slopes_in_the_air_is_tight() {
    let mut bench = Bench::new();
    let turns =
        std::iter::successors(Some(Symmetry::IDENTITY), |turn| Some(turn.then(Symmetry::turn(Axis::Y))));
    for slope in turns.take(4).map(|turn| Shape::SLOPE.transformed(turn)) {
        let back = Face::ALL
            .into_iter()
            .find(|&face| face.axis() != Axis::Y && slope.section(face).area() == 32)
            .unwrap();
        bench.world.set(CellPos::new(0, 5, 0) + back.normal(), Block::new(slope, bench.stone)).unwrap();
    }
    for [x, z] in [[-1, -1], [-1, 1], [1, -1], [1, 1]] {
        let is_outer = |solid: &Solid| {
            !solid.contains(DVec3::new(0.5 - 0.4 * f64::from(x), 0.3, 0.5 - 0.4 * f64::from(z)))
        };
        let valley = Symmetry::all()
            .filter(|turn| turn.face(Face::PosY) == Face::PosY)
            .map(|turn| Solid::VALLEY.transformed(turn))
            .find(is_outer);
        bench.world.set([x, 5, z], Block::from_solid(valley.unwrap(), bench.stone, Material::AIR)).unwrap();
    }
    bench.world.set([0, 4, 0], bench.stone).unwrap();
    bench.fill([0, 5, 0], [0, 5, 0], bench.water);
    bench.fill([0, 6, 0], [0, 6, 0], Block::AIR.flooded(bench.water, 0.5));
    bench.settle(300);
    assert_near(bench.volume([-1, 5, -1], [1, 5, 1]), 1.5, 1e-9);
    assert!(bench.volume([1, 5, 1], [1, 5, 1]) > 0.0);
}

#[test]
fn water_rises_in_the_far_arm_of_a_bend_and_a_lake_levels_a_pipe() {
    let mut bench = Bench::new();
    bench.fill([0, -12, 0], [9, -12, 0], Block::AIR);
    bench.fill([9, -12, 0], [9, -1, 0], Block::AIR);
    bench.fill([-19, -12, -10], [0, -1, 9], Block::AIR);
    bench.fill([-19, -12, -10], [0, -5, 9], bench.water);
    bench.settle(1500);
    let level = -12.0 + (3200.0 - 8.0) / 401.0;
    assert_near(bench.surface(9, 0), level, 0.005);
    assert_near(bench.surface(-19, 9), level, 0.005);
}

#[test]
fn a_dam_break_levels_out_and_an_undo_takes_it_all_back() {
    let (mut bench, mut editor) = (Bench::new(), Editor::new());
    let all = Region::new([-40, -8, -8], [40, 4, 8]);
    bench.fill([-30, -6, -6], [29, -1, 5], Block::AIR);
    bench.fill([-30, -6, -6], [-11, -1, 5], bench.water);
    bench.fill([-10, -6, -6], [-10, -1, 5], bench.stone);
    assert!(bench.settle(3) <= 2, "water that is held has nothing to do");
    let before = bench.world.read_grid(all).unwrap();

    editor
        .perform(
            &mut bench.world,
            &Action::Fill { region: Region::new([-10, -6, -6], [-10, -1, 5]), block: Block::AIR },
        )
        .unwrap();
    for ticks in 1.. {
        let tick = bench.simulation.tick(&mut bench.world).unwrap();
        editor.history_mut().add_consequences(&tick.motion);
        // A change that is no step, as a door's is.
        bench
            .world
            .set(
                [-5, -7, ticks % 3],
                if ticks % 2 == 0 { bench.stone } else { bench.world.materials().get("dirt").unwrap() },
            )
            .unwrap();
        if tick.liquid_cells == 0 {
            break;
        }
        assert!(ticks < 600);
    }
    assert_near(bench.volume([-40, -8, -8], [40, 4, 8]), 1440.0, 1e-6);
    [-30, 0, 29].into_iter().for_each(|x| assert_near(bench.surface(x, 0), -4.0, 0.005));
    let flooded = bench.world.read_grid(Region::new([-40, -6, -8], [40, 4, 8])).unwrap();

    editor.perform(&mut bench.world, &Action::Undo).unwrap();
    let after = bench.world.read_grid(all).unwrap();
    assert!(before.blocks().filter(|(cell, _)| cell.y > 1).eq(after.blocks().filter(|(cell, _)| cell.y > 1)));
    editor.perform(&mut bench.world, &Action::Redo).unwrap();
    assert_eq!(bench.world.read_grid(Region::new([-40, -6, -8], [40, 4, 8])).unwrap(), flooded);
}

#[test]
fn water_among_random_shapes_keeps_its_volume_and_comes_to_rest() {
    let solids = Vec::from_iter(Solid::all());
    for seed in 0..12 {
        let (mut bench, mut random) = (Bench::new(), fastrand::Rng::with_seed(seed));
        for cell in Region::new([-5, -8, -5], [4, -2, 4]).cells() {
            let solid = if random.bool() { Solid::AIR } else { solids[random.usize(..solids.len())] };
            let around = if random.u8(..3) == 0 { bench.water } else { Material::AIR };
            bench.world.set(cell, Block::from_solid(solid, bench.stone, around)).unwrap();
        }
        let volume = bench.volume([-8; 3], [8; 3]);
        bench.settle(3000);
        assert_near(bench.volume([-8; 3], [8; 3]), volume, 1e-6);
    }
}

#[test]
fn a_thick_liquid_spreads_less_far_and_does_not_mix() {
    let mut bench = Bench::new();
    let mut definition = MaterialDef::colored("tar", [20, 20, 20]);
    (definition.liquid, definition.viscosity) = (true, 7);
    let tar = bench.world.add_material(definition).unwrap();
    bench.fill([0, 0, 0], [0, 2, 0], tar);
    bench.fill([3, 0, 0], [3, 2, 0], bench.water);
    bench.settle(3000);
    let cells = |liquid| {
        Vec::from_iter(
            bench
                .world
                .blocks(Region::new([-20; 3], [20; 3]))
                .unwrap()
                .filter(|(_, block)| block.liquid() == Some(liquid)),
        )
    };
    assert!(4 * cells(tar).len() < cells(bench.water).len());
    for liquid in [tar, bench.water] {
        assert_near(cells(liquid).iter().map(|(_, block)| block.liquid_volume()).sum(), 3.0, 1e-9);
    }
}

#[test]
fn a_spring_feeds_a_stream_that_carries_a_body_and_still_water_does_not() {
    let mut bench = Bench::new();
    bench.fill([0, -2, 0], [29, -1, 2], Block::AIR);
    bench.fill([30, -30, -10], [50, -1, 10], Block::AIR);
    bench.fill([0, -2, 0], [0, -2, 2], Block::spring(bench.water));
    bench.fill([0, -2, 20], [5, -1, 25], bench.water);
    bench.tick(800);
    assert!(
        bench.world.block([0, -2, 1]).unwrap().is_spring()
            && bench.volume([30, -30, -10], [50, -1, 10]) > 5.0
    );
    assert!(liquid_velocity(&bench.world, [10.5, -1.98, 1.5]).x > 0.5);
    assert_eq!(liquid_velocity(&bench.world, [2.5, -1.0, 22.5]), DVec3::ZERO);
    let mut body = Body::new([10.5, -2.0, 1.5]).unwrap();
    body.advance(&bench.world, Intent::default(), 1.0);
    assert!(body.position().x > 11.0, "{}", body.position());
}

#[test]
fn one_liquid_falls_on_another_and_neither_turns_into_the_other() {
    let mut bench = Bench::new();
    let mut definition = MaterialDef::colored("oil", [90, 70, 20]);
    definition.liquid = true;
    let oil = bench.world.add_material(definition).unwrap();
    bench.fill([0, -9, 0], [0, -1, 0], Block::AIR);
    bench.fill([0, -2, 0], [0, -2, 0], bench.water);
    bench.fill([0, -1, 0], [0, -1, 0], oil);
    bench.settle(20);
    assert_eq!(
        [-9, -8, -7].map(|y| bench.world.block([0, y, 0]).unwrap()),
        [bench.water.into(), oil.into(), Block::AIR]
    );
}
