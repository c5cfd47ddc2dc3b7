use std::collections::HashSet;
use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CellPos, Ray, Region};
use tetravox_edit::{ActionError, Brush, Plan, Relief, Sweep};
use tetravox_shape::{Face, Solid};

use crate::kit::{below, build, fill, is_open, meadow, named};
use crate::void;

#[test]
fn a_wall_at_any_angle_has_its_faces_where_they_should_be() {
    let (mut world, brick) = void();
    for (degrees, thickness) in (0..360).step_by(7).flat_map(|degrees| [(degrees, 1.5), (degrees, 3.0)]) {
        let way = DVec2::from_angle(f64::from(degrees).to_radians());
        let at = |along: f64, aside: f64, y: f64| (way * along + way.perp() * aside + 0.3).extend(y).xzy();
        let change = Sweep::wall([at(-12.0, 0.0, 0.0), at(12.0, 0.0, 0.0)], thickness, 2.5)
            .plan(&world, brick)
            .unwrap()
            .apply(&mut world)
            .unwrap();
        for (along, side) in (-40..40).flat_map(|step| [-1.0, 1.0].map(|side| (f64::from(step) / 4.0, side)))
        {
            let ray = Ray::new(at(along, 5.0 * side, 1.2), at(0.0, -side, 0.0) - at(0.0, 0.0, 0.0)).unwrap();
            let face = 5.0 - world.cast(ray, 10.0).unwrap().unwrap().distance;
            assert!((face - thickness / 2.0).abs() < 0.25, "{degrees}°: {face} at {along}");
        }
        assert_eq!(below(&world, at(0.0, 0.0, 9.0)), Some((2.5, "brick")));
        world.apply(&change.reversed()).unwrap();
    }
}

#[test]
fn a_wall_at_45_degrees_is_two_flat_faces() {
    let (world, brick) = void();
    let plan = Sweep::wall([[0.5, 0.0, 0.5], [12.5, 0.0, 12.5]], 1.0, 1.0).plan(&world, brick).unwrap();
    for step in 2..11 {
        let volumes = [-2, -1, 0, 1, 2]
            .map(|aside| plan.get([step + aside, 0, step]).map_or(0, |block| block.solid().volume()));
        assert_eq!(volumes, [0, 192, 384, 192, 0]);
    }
}

#[test]
fn no_light_gets_through_a_loop_of_walls_whatever_its_corners() {
    let (mut world, mut rng) = (meadow(), Rng::with_seed(4));
    fill(&mut world, [-30, 3, -30], [30, 3, 30], "stone");
    for _ in 0..150 {
        let (corners, thickness) = (rng.u32(3..9), [0.25, 1.0, 1.0, 2.0][rng.usize(..4)]);
        let mut corner = |index: u32| {
            DVec2::from_angle((f64::from(index) + 0.3 * rng.f64()) * TAU / f64::from(corners))
                * (10.0 + 12.0 * rng.f64())
        };
        let mut points = Vec::from_iter((0..corners).map(|index| corner(index).extend(0.0).xzy()));
        points.push(points[0]);
        let wall = Sweep::wall(points.clone(), thickness, 3.0);
        let change = wall.plan(&world, named(&world, "brick")).unwrap().apply(&mut world).unwrap();
        let room = Region::new([-28, -1, -28], [28, 3, 28]);
        assert!(!is_open(&world, [0, 1, 0], room), "{wall:?}");
        world.apply(&change.reversed()).unwrap();
        assert!(is_open(&world, [0, 1, 0], room));
    }
}

#[test]
fn square_corners_are_whole_cubes() {
    let (world, brick) = void();
    let corners = [[0.5, 0.0, 0.5], [6.5, 0.0, 0.5], [6.5, 0.0, 4.5], [0.5, 0.0, 4.5], [0.5, 0.0, 0.5]];
    let walls = tetravox_edit::Selection::new(Region::new([0; 3], [6, 2, 4])).unwrap().walls(brick);
    assert_eq!(Sweep::wall(corners, 1.0, 3.0).plan(&world, brick).unwrap(), walls);
}

#[test]
fn a_wall_on_the_ground_leaves_no_gap_over_a_hollow_and_a_sloping_one_has_a_sloping_top() {
    let mut world = meadow();
    let brick = named(&world, "brick");
    build(&mut world, |world| Relief::Lower(4).plan(world, DVec3::ZERO, 7));
    build(&mut world, |world| {
        Sweep::wall([[-12.0, 0.0, -5.0], [12.0, 0.0, 5.0]], 1.0, 2.0).on_ground().plan(world, brick)
    });
    assert!((-4..2).all(|y| world.block([0, y, 0]).unwrap().solid_material().is_some()));
    build(&mut world, |world| {
        Sweep::wall([[0.0, 0.0, 20.5], [16.0, 4.0, 20.5]], 1.0, 2.0).plan(world, brick)
    });
    for x in [0.3, 5.5, 10.1, 15.9] {
        assert!((below(&world, [x, 20.0, 20.5]).unwrap().0 - 2.0 - x / 4.0).abs() < 0.01, "{x}");
    }
}

#[test]
fn a_slanted_line_or_beam_is_joined_face_to_face_and_keeps_near_its_axis() {
    let ((world, brick), mut rng) = (void(), Rng::with_seed(2));
    for round in 0..120 {
        let to = CellPos::new(rng.i32(-14..15), rng.i32(-14..15) * (round % 2), rng.i32(3..15));
        let (first, last) = (DVec3::splat(0.5), to.center());
        let line = Plan::line([0; 3], to, brick).unwrap();
        assert_eq!(line, Plan::line(to, [0; 3], brick).unwrap());
        for (plan, reach) in
            [(line, 1.8), (Sweep::beam([first, last], 3.0).plan(&world, brick).unwrap(), 3.0)]
        {
            assert!(
                plan.blocks()
                    .all(|(cell, _)| (cell.center() - first).reject_from(last - first).length() < reach),
                "{to}"
            );
            let section = |cell: CellPos, face: Face| plan.get(cell).unwrap_or_default().opaque_section(face);
            let (mut joined, mut frontier) = (HashSet::new(), vec![CellPos::default()]);
            while let Some(cell) = frontier.pop() {
                let touching = Face::ALL.into_iter().filter(|&face| {
                    !section(cell, face).complement().covers(section(cell + face.normal(), face.opposite()))
                });
                frontier
                    .extend(touching.map(|face| cell + face.normal()).filter(|&next| joined.insert(next)));
            }
            assert!(joined.contains(&to), "{to}");
        }
    }
}

#[test]
fn a_ramp_between_cells_that_are_not_in_line_is_as_wide_as_it_was_told() {
    let (mut world, brick) = void();
    build(&mut world, |world| Brush::ramp([26, 0, 14], [8, 7, 2], 3).add(world, brick));
    let (foot, way) = (DVec2::new(26.5, 14.5), DVec2::new(-18.0, -12.0));
    for share in [0.2, 0.5, 0.8] {
        let height = |aside: f64| {
            below(&world, (foot + way * share + way.normalize().perp() * aside).extend(20.0).xzy())
        };
        assert!((height(0.0).unwrap().0 - 8.0 * share).abs() < 0.4);
        assert_eq!([-1.8, -1.2, 1.2, 1.8].map(|aside| height(aside).is_some()), [false, true, true, false]);
    }
}

#[test]
fn a_fence_is_unbroken_and_stands_on_the_ground_and_lamps_keep_their_distance() {
    let mut world = meadow();
    build(&mut world, |world| Relief::Raise(4).plan(world, DVec3::ZERO, 12));
    let [fence, lamp] = ["fence", "street_lamp"]
        .map(|name| world.prop(name).map(|prop| world.materials().prop_block(prop)).unwrap());
    let points = [[-20.0, 0.0, -6.0], [3.0, 0.0, 2.0], [9.0, 0.0, 20.0]];
    let posts =
        Vec::from_iter(Sweep::row(points, 1.0).plan(&world, fence).unwrap().blocks().map(|(cell, _)| cell));
    assert_eq!(posts.len(), 1 + 23 + 8 + 6 + 18);
    for &post in &posts {
        let beside = posts
            .iter()
            .filter(|&&other| (other - post).xz().length_squared() == 1 && (other - post).y.abs() <= 1);
        assert!(beside.count() >= 2 || [-20, 9].contains(&post.x), "{post}");
        assert!(
            world.block(post).unwrap().is_air()
                && world.block(post + Face::NegY.normal()).unwrap().solid() != Solid::AIR
        );
    }
    let lamps = Sweep::row([[-20.0, 0.0, 30.0], [20.0, 0.0, 30.0]], 8.0).plan(&world, lamp).unwrap();
    let mut feet = Vec::from_iter(lamps.blocks().filter(|(cell, _)| cell.y == 0).map(|(cell, _)| cell.x));
    feet.sort_unstable();
    assert_eq!(feet, [-20, -12, -4, 4, 12, 20]);
}

#[test]
fn a_sweep_past_a_limit_is_refused() {
    let (world, brick) = void();
    let line = [[0.0; 3], [9.0, 0.0, 0.0]];
    for sweep in [
        Sweep::wall([[0.0; 3]], 1.0, 1.0),
        Sweep::wall([[0.0; 3]; 2], 1.0, 1.0),
        Sweep::wall(line, 0.0, 1.0),
        Sweep::wall(line, 1.0, f64::NAN),
        Sweep::beam([[0.0; 3], [f64::INFINITY; 3]], 1.0),
        Sweep::road([[0.0; 3], [5000.0, 0.0, 0.0]], 3.0),
        Sweep::road([[0.0; 3], [0.0, 9.0, 0.0]], 3.0),
        Sweep::tunnel(line, 65.0, 4.0),
    ] {
        assert!(
            matches!(sweep.plan(&world, Block::cube(brick)), Err(ActionError::OutOfRange(_))),
            "{sweep:?}"
        );
    }
}
