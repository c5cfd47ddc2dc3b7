use glam::{DVec3, Vec3Swizzles};
use tetravox_chunk::{CellPos, Region};
use tetravox_edit::{Relief, Sweep};
use tetravox_physics::{Body, Intent};
use tetravox_shape::{Face, Section};
use tetravox_world::World;

use crate::kit::{below, build, fill, meadow, named, walls_of_water};
use crate::void;

const POINTS: [[f64; 3]; 4] = [[-40.0, 0.0, 30.0], [-18.0, 3.0, 24.0], [4.0, 6.5, 14.0], [-2.0, 9.0, -6.0]];

fn hill() -> World {
    let mut world = meadow();
    build(&mut world, |world| Relief::Raise(14).plan(world, DVec3::ZERO, 28));
    world
}

/// Walks along a line without jumping, and gives the largest change of height in one step.
fn walk(world: &World, line: &[DVec3]) -> f64 {
    let (mut body, mut jolt) = (Body::new(line[0] + DVec3::Y * 0.3).unwrap(), 0.0_f64);
    (0..30).for_each(|_| body.step(world, Intent::default()));
    for &goal in line {
        let is_there = (0..200).any(|_| {
            let before = body.position();
            body.step(world, Intent::towards((goal - before).with_y(0.0).normalize_or_zero()));
            jolt = jolt.max((body.position().y - before.y).abs());
            body.position().xz().distance(goal.xz()) < 0.3
        });
        assert!(
            is_there && (body.position().y - goal.y).abs() < 0.7,
            "stuck at {} before {goal}",
            body.position()
        );
    }
    jolt
}

/// The material that the picture shows at a point of the ground.
fn shown(world: &World, point: DVec3) -> &str {
    let (height, own) = below(world, point).unwrap();
    let cell = CellPos::containing(point.with_y(height - 1e-3));
    let inside = (point - cell.corner()).zx().extend(0.5);
    if !world.block(cell).unwrap().reveal().prism().contains(inside)
        || world.block(cell).unwrap().reveal() == Section::EMPTY
    {
        return own;
    }
    let mut under = (1..).map(|depth| world.block(cell + Face::NegY.normal() * depth).unwrap());
    world.materials().name(under.find(|block| block.reveal() == Section::EMPTY).unwrap().material())
}

#[test]
fn a_road_passes_through_its_points_level_across_and_evenly_wide() {
    let (mut world, road) = (hill(), Sweep::road(POINTS, 4.0));
    build(&mut world, |world| road.plan(world, named(world, "paving")));
    for point in POINTS.map(DVec3::from) {
        let (height, material) = below(&world, point + DVec3::Y * 30.0).unwrap();
        assert!((height - point.y).abs() < 0.2 && material == "paving", "{height} of {material} at {point}");
    }
    for ends in road.center_line().windows(2) {
        let (over, aside) =
            (ends[0].midpoint(ends[1]) + DVec3::Y * 30.0, (ends[1] - ends[0]).cross(DVec3::Y).normalize());
        let [left, right] = [-1.7, 1.7].map(|side| below(&world, over + aside * side).unwrap().0);
        assert!((left - right).abs() < 0.3, "{left} and {right} at {over}");
        let across = [-2.3, -1.7, 1.7, 2.3].map(|side| shown(&world, over + aside * side));
        assert_eq!(across, ["grass", "paving", "paving", "grass"], "at {over}");
    }
    let jolt = walk(&world, &road.center_line());
    assert!(jolt < 0.06, "{jolt}");
}

#[test]
fn the_banks_of_a_road_slope_into_the_land() {
    let mut world = hill();
    build(&mut world, |world| {
        Sweep::road([[-50.0, 4.0, 16.0], [50.0, 4.0, 16.0]], 3.0).plan(world, named(world, "paving"))
    });
    for x in [-44.0, -20.0, 0.0, 33.0] {
        let heights = Vec::from_iter(
            (0..160).map(|step| below(&world, [x, 40.0, f64::from(step) / 4.0 - 4.0]).unwrap().0),
        );
        assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.55), "a wall at x = {x}");
        assert_eq!(heights[80].round(), 4.0);
    }
}

#[test]
fn a_road_is_a_bridge_over_nothing_and_a_tunnel_through_a_mountain() {
    let (mut world, brick) = void();
    world.load(Region::new([-64; 3], [63; 3])).unwrap();
    fill(&mut world, [-10, -30, -30], [10, 30, 30], "stone");
    let road = Sweep::road([[-30.0, 0.0, -6.0], [0.0, 2.0, 3.0], [30.0, 5.0, 0.0]], 3.0);
    build(&mut world, |world| road.plan(world, brick));
    assert!(walk(&world, &road.center_line()) < 0.3);
    assert_eq!(below(&world, [0.0, 40.0, 3.0]), Some((31.0, "stone")));
}

#[test]
fn a_road_fells_the_tree_in_its_way_and_leaves_its_neighbour_and_a_house() {
    let mut world = meadow();
    for z in [0, 6] {
        fill(&mut world, [-2, 4, z - 2], [2, 6, z + 3], "leaves");
        fill(&mut world, [0, 0, z], [0, 5, z], "log");
    }
    fill(&mut world, [8, 0, 1], [12, 3, 5], "brick");
    let plan = Sweep::road([[-20.0, 0.0, 0.5], [20.0, 0.0, 0.5]], 3.0)
        .plan(&world, named(&world, "paving"))
        .unwrap();
    plan.apply(&mut world).unwrap();
    let kept = [[0, 1, 0], [2, 6, -2], [0, 1, 6], [2, 6, 8], [8, 0, 1]]
        .map(|cell| !world.block(cell).unwrap().is_air());
    assert_eq!(kept, [false, false, true, true, true]);
    assert_eq!(below(&world, [0.5, 20.0, 0.5]), Some((0.0, "paving")));
}

#[test]
fn a_tunnel_can_be_walked_and_leaves_the_hill_over_it() {
    let (mut world, tunnel) =
        (hill(), Sweep::tunnel([[-34.0, 0.0, 4.0], [0.0, 2.0, -5.0], [34.0, 0.0, 6.0]], 4.0, 4.0));
    let top = below(&world, [0.0, 40.0, -5.0]).unwrap().0;
    build(&mut world, |world| tunnel.plan(world, named(world, "paving")));
    assert!(walk(&world, &tunnel.center_line()) < 0.3);
    assert_eq!(below(&world, [0.0, 40.0, -5.0]).unwrap().0, top);
    assert_eq!(below(&world, [0.0, 5.4, -5.0]), Some((2.0, "paving")));
}

#[test]
fn a_stream_has_water_all_along_and_its_banks_hold_it() {
    let (mut world, stream) = (hill(), Sweep::stream(POINTS, 4.0));
    build(&mut world, |world| stream.plan(world, named(world, "water")));
    let (line, untouched) = (stream.center_line(), hill());
    let level_at = |point: &DVec3| {
        let is_wet = |&y: &i32| tetravox_physics::is_in_liquid(&world, point.with_y(f64::from(y) - 0.02));
        (-8..20).rev().find(is_wet).unwrap_or_else(|| panic!("dry at {point}"))
    };
    let levels = Vec::from_iter(line.iter().map(level_at));
    assert!(levels.is_sorted() && levels[0] == 0 && levels[levels.len() - 1] >= 8, "{levels:?}");
    for (point, &level) in line.iter().zip(&levels) {
        let land = below(&untouched, point.with_y(30.0).to_array()).unwrap().0;
        assert!(f64::from(level) < land + 1.0, "it runs on a dyke at {point}");
    }
    // Water shows a side only where it falls into the next pool.
    let falls =
        Vec::from_iter((1..line.len()).filter(|&at| levels[at] != levels[at - 1]).map(|at| line[at].xz()));
    for cell in walls_of_water(&world, Region::new([-50, -8, -20], [20, 20, 40])) {
        assert!(falls.iter().any(|fall| fall.distance(cell.center().xz()) < 4.0), "{cell}");
    }
    build(&mut world, |world| {
        Sweep::stream([[-30.0, 2.0, -50.0], [0.0, 2.0, -44.0], [30.0, 2.0, -52.0]], 3.0)
            .plan(world, named(world, "water"))
    });
    assert_eq!(walls_of_water(&world, Region::new([-50, -8, -60], [50, 20, -36])), []);
}
