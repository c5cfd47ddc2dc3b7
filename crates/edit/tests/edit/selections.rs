use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Grid, Material, Region};
use tetravox_edit::{History, Mirror, Paste, Plan, Selection};
use tetravox_shape::{Axis, Face, Shape, Symmetry};
use tetravox_world::{World, WorldError};

use crate::{random_shape, void};

fn select(a: [i32; 3], b: [i32; 3]) -> Selection {
    Selection::new(Region::new(a, b)).unwrap()
}

/// Random shapes in a box that spans eight chunks.
fn rubble() -> (World, Material, Selection) {
    let (mut world, brick) = void();
    let selection = select([-3, -1, -2], [2, 1, 1]);
    let mut random = fastrand::Rng::with_seed(1);
    for cell in selection.region().cells() {
        world.set(cell, Block::new(random_shape(&mut random), brick)).unwrap();
    }
    (world, brick, selection)
}

#[test]
fn a_plan_leaves_the_world_alone_until_it_is_applied_as_one_step() {
    let (mut world, brick, selection) = rubble();
    let (before, mut history) = (selection.copy(&world).unwrap(), History::new());
    let plan = select([-40, 0, -40], [40, 70, 40]).fill(brick);
    assert_eq!((plan.len(), selection.copy(&world).unwrap()), (81 * 71 * 81, before.clone()));
    history.push(plan.apply(&mut world).unwrap());
    for cell in Region::new([-41, -1, -41], [41, 71, 41]).cells().filter(|cell| cell.y != -1) {
        assert_eq!(world.block(cell).unwrap() == brick.into(), plan.region().unwrap().contains(cell));
    }
    history.undo(&mut world).unwrap();
    assert_eq!(selection.copy(&world).unwrap(), before);
}

#[test]
fn shells_and_walls_leave_the_inside_as_it_is() {
    let (_, brick) = void();
    let room = select([-2, 0, -3], [3, 4, 3]);
    assert_eq!(room.shell(brick).len(), 6 * 5 * 7 - 4 * 3 * 5);
    assert_eq!(room.walls(brick).len(), 5 * (6 * 7 - 4 * 5));
    assert_eq!(room.walls(brick).get([0, 0, 0]), None);
}

#[test]
fn a_line_of_a_shape_is_unbroken_and_the_same_from_either_end() {
    let brick = Block::new(Shape::SLAB, void().1);
    let (a, b) = ([-4, 9, 1], [6, 4, -2]);
    let line = Plan::line(a, b, brick).unwrap();
    assert_eq!(line, Plan::line(b, a, brick).unwrap());
    let mut cells: Vec<CellPos> = line.blocks().map(|(cell, _)| cell).collect();
    cells.sort();
    assert_eq!((cells[0], cells[10]), (a.into(), b.into()));
    assert!(cells.windows(2).all(|pair| (pair[1] - pair[0]).abs().max_element() == 1));
}

#[test]
fn replacing_keeps_shapes() {
    let (mut world, brick, selection) = rubble();
    let [stone, water] = ["stone", "water"].map(|name| world.material(name).unwrap());
    let before = selection.copy(&world).unwrap();
    for (old, new) in [(brick, stone), (Material::AIR, water)] {
        selection.replace(&world, old, new).unwrap().apply(&mut world).unwrap();
    }
    let after = selection.copy(&world).unwrap();
    assert!(
        before
            .region()
            .cells()
            .all(|at| after.get(at) == Block::filled(before.get(at).shape(), stone, water))
    );
}

#[test]
fn pasting_skips_air_unless_asked() {
    let (_, brick) = void();
    let mut grid = Grid::new([2, 1, 1]);
    grid.set([1, 0, 0], brick);
    let pasted = |paste| {
        let plan = Plan::paste(&grid, [-1, 5, 0], paste).unwrap();
        [-1, 0].map(|x| plan.get([x, 5, 0]))
    };
    assert_eq!(pasted(Paste::SkipAir), [None, Some(brick.into())]);
    assert_eq!(pasted(Paste::WithAir), [Some(Block::AIR), Some(brick.into())]);
}

#[test]
fn a_move_onto_itself_loses_nothing_and_leaves_nothing() {
    let (mut world, _, selection) = rubble();
    let (before, step) = (selection.copy(&world).unwrap(), IVec3::new(2, 0, -1));
    selection.moved(&world, step).unwrap().apply(&mut world).unwrap();
    assert_eq!(Selection::new(selection.region().moved(step)).unwrap().copy(&world).unwrap(), before);
    assert_eq!(select([-9; 3], [9; 3]).copy(&world).unwrap().blocks().count(), before.blocks().count());
}

#[test]
fn stacked_copies_lie_side_by_side() {
    let (mut world, _, selection) = rubble();
    selection.stacked(&world, Face::NegZ, 2).unwrap().apply(&mut world).unwrap();
    let copy =
        |n: i32| Selection::new(selection.region().moved(IVec3::Z * -4 * n)).unwrap().copy(&world).unwrap();
    assert_eq!([copy(1), copy(2)], [copy(0), copy(0)]);
    assert_eq!(copy(3).blocks().count(), 0);
}

#[test]
fn turning_in_place_turns_every_shape() {
    let (mut world, _, selection) = rubble();
    let (before, turn) = (selection.copy(&world).unwrap(), Symmetry::turn(Axis::Y));
    selection.transformed(&world, turn).unwrap().apply(&mut world).unwrap();
    assert_eq!(select([-2, -1, -3], [1, 1, 2]).copy(&world).unwrap(), before.transformed(turn));
}

#[test]
fn mirrors_repeat_the_geometry() {
    let (_, brick) = void();
    let plan: Plan = [(CellPos::new(-4, 0, 2), Block::new(Shape::OUTER_CORNER, brick))].into_iter().collect();
    let is_solid = |plan: &Plan, point: DVec3| {
        let cell = CellPos::containing(point);
        plan.get(cell).is_some_and(|block| block.shape().contains(point - cell.corner()))
    };
    let mirrored = Mirror::across(&[Axis::X, Axis::Z], DVec3::new(-1.5, 0.0, 1.0)).repeat(&plan);
    let turned = Mirror::four_way(DVec3::new(-0.4, 0.0, 0.6)).repeat(&plan);
    assert_eq!([mirrored.len(), turned.len()], [4, 4]);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let point = DVec3::new(random.f64() - 4.0, random.f64(), random.f64() + 2.0);
        let DVec3 { x, y, z } = point;
        assert_eq!(is_solid(&mirrored, DVec3::new(-3.0 - x, y, 2.0 - z)), is_solid(&plan, point));
        assert_eq!(is_solid(&turned, DVec3::new(z - 1.0, y, -x)), is_solid(&plan, point));
    }
}

#[test]
fn work_past_the_limits_is_refused() {
    let (world, brick, selection) = rubble();
    assert!(matches!(Selection::new(Region::new([0; 3], [600; 3])), Err(WorldError::RegionTooLarge(_))));
    assert!(matches!(selection.stacked(&world, Face::PosX, 1 << 24), Err(WorldError::RegionTooLarge(_))));
    assert!(matches!(selection.stacked(&world, Face::PosX, u32::MAX), Err(WorldError::OutsideWorld(_))));
    assert!(matches!(selection.moved(&world, IVec3::MAX), Err(WorldError::OutsideWorld(_))));
    assert!(Plan::line([0; 3], [i32::MIN; 3], brick).is_err());
    assert!(Plan::paste(&Grid::new([9999; 3]), [0; 3], Paste::WithAir).is_err());
}
