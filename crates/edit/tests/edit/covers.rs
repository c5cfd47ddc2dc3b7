use std::collections::HashSet;

use fastrand::Rng;
use glam::{DVec2, IVec2};
use tetravox_chunk::{Block, CellPos, Region};
use tetravox_edit::{ActionError, Cover, Pitch, Plan, RoofStyle};
use tetravox_world::World;

use crate::kit::{below, build, is_open, meadow, named};

/// Rectangles, as their lowest and highest x and z.
type Wings = [[i32; 4]];

const L: &Wings = &[[0, 0, 17, 7], [0, 0, 7, 16]];
const T: &Wings = &[[0, 0, 20, 8], [8, 0, 12, 17]];
const U: &Wings = &[[0, 0, 20, 6], [0, 0, 6, 18], [14, 0, 20, 18]];
const COURTYARD: &Wings = &[[0, 0, 22, 6], [0, 0, 6, 22], [16, 0, 22, 22], [0, 16, 22, 22]];

/// Walls three high around some wings, and the columns that those hold.
fn building(world: &mut World, wings: &Wings) -> (HashSet<IVec2>, Region) {
    let cells = wings
        .iter()
        .flat_map(|&[west, north, east, south]| Region::new([west, 0, north], [east, 0, south]).cells());
    let floor = HashSet::from_iter(cells.map(|cell| IVec2::new(cell.x, cell.z)));
    for place in &floor {
        if Region::new([-1, 0, -1], [1, 0, 1])
            .cells()
            .any(|step| !floor.contains(&(place + IVec2::new(step.x, step.z))))
        {
            world
                .fill(Region::new([place.x, 0, place.y], [place.x, 2, place.y]), named(world, "plaster"))
                .unwrap();
        }
    }
    (floor, Region::new([-1, 0, -1], [30, 2, 30]))
}

/// By brute force: the side of the largest square around a point that holds no column outside the floor, halved.
fn distance_to_eaves(floor: &HashSet<IVec2>, point: DVec2) -> f64 {
    let outside = Region::new([-1, 0, -1], [30, 0, 30])
        .cells()
        .map(|cell| IVec2::new(cell.x, cell.z))
        .filter(|place| !floor.contains(place));
    outside.map(|place| (point - place.as_dvec2() - 0.5).abs().max_element() - 0.5).fold(f64::MAX, f64::min)
}

#[test]
fn a_hipped_roof_over_any_outline_is_its_straight_skeleton_and_is_tight() {
    let (lawn, mut rng, mut pieces) = (meadow(), Rng::with_seed(5), HashSet::new());
    let mut wing = || {
        let (x, z) = (rng.i32(0..12), rng.i32(0..12));
        [x, z, x + rng.i32(4..12), z + rng.i32(4..12)]
    };
    let by_chance = Vec::from_iter((0..60).map(|_| [wing(), wing(), wing()]));
    let pitches = [(1, 1), (1, 2), (2, 1), (1, 4), (4, 1)];
    let outlines = [L, T, U, COURTYARD].into_iter().chain(by_chance.iter().map(|wings| &wings[..]));
    for (wings, (rise, run)) in outlines.zip(pitches.into_iter().cycle()) {
        let mut world = lawn.fork().unwrap();
        let (floor, walls) = building(&mut world, wings);
        let plan = Cover::new(walls, Pitch::new(rise, run).unwrap(), RoofStyle::Hipped)
            .with_courtyards()
            .plan(&world, named(&world, "slate"))
            .unwrap();
        assert!(plan.region().unwrap().min().y == 3, "nothing hangs in the rooms");
        pieces.extend(plan.blocks().filter_map(|(_, block)| Some(block.prop()?.prop())));
        plan.apply(&mut world).unwrap();
        for point in floor.iter().flat_map(|place| {
            [[0.2, 0.3], [0.7, 0.45], [0.4, 0.9]].map(|inside| place.as_dvec2() + DVec2::from(inside))
        }) {
            let expected = 3.0 + distance_to_eaves(&floor, point) * f64::from(rise) / f64::from(run);
            let height = below(&world, [point.x, 60.0, point.y]).unwrap().0;
            assert!(
                (height - expected).abs() < 0.01,
                "{height} for {expected} at {point} of {wings:?}, {rise}:{run}"
            );
        }
        assert!(
            !is_open(
                &world,
                [wings[0][0] + 2, 1, wings[0][1] + 2],
                walls.grown(1).union(CellPos::new(0, 50, 0).into())
            ),
            "{wings:?}"
        );
    }
    assert!(pieces.len() >= 8, "only {} kinds of ridge piece were tried", pieces.len());
}

#[test]
fn each_wing_ends_in_a_gable_of_its_wall_and_the_attic_is_open() {
    for (wings, gables) in [
        (L, vec![[17, 4, 3], [3, 4, 16]]),
        (T, vec![[0, 5, 4], [20, 5, 4], [10, 3, 17]]),
        (U, vec![[3, 4, 18], [17, 4, 18]]),
    ] {
        for overhang in [0, 1] {
            let mut world = meadow();
            let cover = Cover::new(building(&mut world, wings).1, Pitch::default(), RoofStyle::Gabled)
                .with_overhang(overhang);
            build(&mut world, |world| cover.plan(world, named(world, "slate")));
            for &gable in &gables {
                assert_eq!(
                    world.block(gable),
                    Some(named(&world, "plaster").into()),
                    "{gable:?} of {wings:?}"
                );
            }
            assert_eq!(world.block([4, 3, 4]), Some(Block::AIR));
            assert!(!is_open(&world, [2, 1, 2], Region::new([-3, -1, -3], [30, 20, 30])), "{wings:?}");
            assert_eq!(below(&world, [-0.5, 30.0, 3.0]).unwrap().1 == "slate", overhang == 1);
        }
    }
}

#[test]
fn a_courtyard_is_closed_unless_it_is_asked_for_and_nothing_has_no_roof() {
    let mut world = meadow();
    let cover = Cover::new(Region::new([0; 3], [22, 2, 22]), Pitch::default(), RoofStyle::Hipped);
    assert!(matches!(cover.plan(&world, named(&world, "slate")), Err(ActionError::NothingToCover)));
    building(&mut world, COURTYARD);
    let is_over_middle = |cover: Cover| {
        cover
            .plan(&world, named(&world, "slate"))
            .unwrap()
            .blocks()
            .any(|(cell, _)| (cell.x, cell.z) == (11, 11))
    };
    assert_eq!([cover, cover.with_courtyards()].map(is_over_middle), [true, false]);
}

#[test]
fn a_dormer_on_any_side_has_a_window_into_the_attic_and_lets_in_nothing_else() {
    for (rise, run) in [(1, 1), (1, 2), (2, 1)] {
        for (x, z) in [(14, 2), (14, 25), (2, 14), (25, 14)] {
            let mut world = meadow();
            let cover = Cover::new(
                building(&mut world, &[[0, 0, 27, 27]]).1,
                Pitch::new(rise, run).unwrap(),
                RoofStyle::Hipped,
            );
            build(&mut world, |world| cover.plan(world, named(world, "slate")));
            let cell = CellPos::new(
                x,
                below(&world, [f64::from(x) + 0.5, 60.0, f64::from(z) + 0.5]).unwrap().0 as i32,
                z,
            );
            let room = Region::new([-3, -1, -3], [30, 40, 30]);
            for (window, is_tight) in [(Block::AIR, false), (named(&world, "glass").into(), true)] {
                let change = Plan::dormer(&world, cell, 4, named(&world, "brick"), window)
                    .unwrap()
                    .apply(&mut world)
                    .unwrap();
                assert_eq!(!is_open(&world, [9, 1, 9], room), is_tight, "{rise}:{run} at {cell}");
                world.apply(&change.reversed()).unwrap();
            }
        }
    }
    let lawn = meadow();
    assert!(matches!(
        Plan::dormer(&lawn, [0, -1, 0], 4, named(&lawn, "brick"), Block::AIR),
        Err(ActionError::NoRoomForDormer)
    ));
}

#[test]
fn a_tree_in_the_corner_of_a_house_gets_no_roof() {
    let mut world = meadow();
    let cover = Cover::new(building(&mut world, L).1, Pitch::default(), RoofStyle::Hipped);
    let slate = named(&world, "slate");
    let roof = |world: &World| HashSet::<_>::from_iter(cover.plan(world, slate).unwrap().blocks());
    let without_tree = roof(&world);
    world.fill(Region::new([8, 1, 8], [12, 2, 12]), named(&world, "leaves")).unwrap();
    assert_eq!(roof(&world), without_tree);
}
