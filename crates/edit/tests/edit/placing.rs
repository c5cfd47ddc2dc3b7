use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Ray};
use tetravox_edit::{Aim, Family};
use tetravox_shape::{Axis, Shape, Symmetry};
use tetravox_world::World;

use crate::{aim, shape, world_of};

const CUBE: ([i32; 3], Shape) = ([0, 0, 0], Shape::CUBE);
const WEST_AND_DOWN: [f64; 3] = [-1.0, -1.0, -0.2];
const WEST: [f64; 3] = [-1.0, 0.0, -0.2];

fn placed(world: &World, family: Family, at: [f64; 3], heading: [f64; 3]) -> ([i32; 3], Shape) {
    let placement = aim(world, at, heading).placement(world, family).unwrap();
    (placement.cell().to_array(), placement.shape().canonical())
}

#[test]
fn pieces_rise_away_from_the_builder() {
    let (world, _) = world_of(&[CUBE]);
    for family in [Family::Slope, Family::Stairs, Family::OuterCorner, Family::InnerCorner, Family::Chamfer] {
        assert_eq!(placed(&world, family, [0.5, 1.0, 0.5], WEST_AND_DOWN), ([0, 1, 0], family.shape()));
    }
}

#[test]
fn a_builder_who_turns_gets_the_piece_turned() {
    let (world, _) = world_of(&[CUBE]);
    let views = [([0.3, 1.0, 0.1], WEST_AND_DOWN), ([1.0, 0.7, 0.4], WEST), ([1.0, 0.1, 0.4], WEST)];
    for symmetry in Symmetry::all().filter(|symmetry| symmetry.apply(IVec3::Y).y != 0) {
        let turn = |vector: DVec3| symmetry.apply((vector * 10.0).round().as_ivec3()).as_dvec3() / 10.0;
        for (&family, (at, heading)) in Family::ALL.iter().flat_map(|family| views.map(|view| (family, view)))
        {
            let (cell, shape) = placed(&world, family, at, heading);
            let (at, heading) = (turn(DVec3::from(at) - 0.5) + 0.5, turn(heading.into()));
            let expected = (symmetry.apply(cell.into()).into(), shape.transformed(symmetry).canonical());
            assert_eq!(
                placed(&world, family, at.into(), heading.into()),
                expected,
                "{family:?} {symmetry:?}"
            );
            assert_eq!(Family::of(shape), Some(family));
        }
    }
}

#[test]
fn the_upper_half_of_a_wall_gives_upside_down_pieces() {
    let (world, _) = world_of(&[CUBE]);
    let hanging = Shape::SLOPE.transformed(Symmetry::mirror(Axis::Y));
    assert_eq!(placed(&world, Family::Slope, [1.0, 0.8, 0.5], WEST), ([1, 0, 0], hanging));
    assert_eq!(placed(&world, Family::Slope, [1.0, 0.2, 0.5], WEST).1, Shape::SLOPE);
}

#[test]
fn posts_and_panels_go_to_the_nearest_corner_or_edge() {
    let (world, _) = world_of(&[CUBE]);
    assert_eq!(placed(&world, Family::Post, [0.9, 1.0, 0.2], WEST_AND_DOWN).1, shape("x1f/y4/z1"));
    assert_eq!(placed(&world, Family::Post, [1.0, 0.9, 0.4], WEST).1, shape("x1/y1f/z4"));
    assert_eq!(placed(&world, Family::Panel, [0.6, 1.0, 0.2], WEST_AND_DOWN).1, Shape::PANEL);
    assert_eq!(placed(&world, Family::Panel, [1.0, 0.5, 0.4], WEST).1, shape("x1/y4/z4"));
}

#[test]
fn a_piece_carries_on_one_of_its_kind() {
    let (world, _) = world_of(&[([0, 0, 0], Shape::SLOPE)]);
    assert_eq!(placed(&world, Family::Slope, [0.1, 0.7, 1.0], [0.0, 0.0, -1.0]), ([0, 0, 1], Shape::SLOPE));
}

#[test]
fn ramps_laid_in_a_row_climb() {
    let floor = [0, -1, -2, -3].map(|x| ([x, -1, 0], Shape::CUBE));
    let (mut world, brick) = world_of(&floor);
    for low in 0..4 {
        let aim = aim(&world, [0.1 - f64::from(low), 0.0, 0.5], [-0.2, -1.0, 0.0]);
        let placement = aim.placement(&world, Family::Ramp).unwrap();
        assert_eq!(placement.shape(), shape(&format!("x0+4/y{low}+1/z4")));
        placement.plan(brick).apply(&mut world).unwrap();
    }
}

#[test]
fn a_slanted_face_gives_the_free_cell_it_looks_towards() {
    let (mut world, brick) = world_of(&[([0, 0, 0], Shape::SLOPE)]);
    assert_eq!(placed(&world, Family::Cube, [0.2, 0.8, 0.5], WEST_AND_DOWN).0, [0, 1, 0]);
    assert_eq!(placed(&world, Family::Cube, [0.8, 0.2, 0.5], WEST_AND_DOWN).0, [1, 0, 0]);
    world.set([1, 0, 0], brick).unwrap();
    assert_eq!(placed(&world, Family::Cube, [0.8, 0.2, 0.5], [0.0, -1.0, 0.0]).0, [0, 1, 0]);
    let wall_behind_the_slope = aim(&world, [1.0, 0.8, 0.5], [0.5, -1.0, 0.0]);
    assert_eq!(wall_behind_the_slope.placement(&world, Family::Cube), None);
}

#[test]
fn two_slabs_share_a_cell() {
    let (mut world, brick) = world_of(&[([0, 0, 0], Shape::SLAB)]);
    let stone = world.material("stone").unwrap();
    let placement = aim(&world, [0.5, 0.5, 0.5], WEST_AND_DOWN).placement(&world, Family::Slab).unwrap();
    assert_eq!(placement.plan(stone).get([0, 0, 0]), Some(Block::filled(Shape::SLAB, brick, stone)));
}

#[test]
fn water_stays_around_a_piece_and_closes_over_it() {
    let (mut world, brick) = world_of(&[CUBE]);
    let water = world.material("water").unwrap();
    world.set([0, 1, 0], water).unwrap();
    let placement = aim(&world, [0.5, 1.0, 0.5], WEST_AND_DOWN).placement(&world, Family::Slope).unwrap();
    placement.plan(brick).apply(&mut world).unwrap();
    assert_eq!(world.block([0, 1, 0]), Some(Block::filled(Shape::SLOPE, brick, water)));
    assert_eq!(aim(&world, [0.5, 1.5, 0.5], WEST_AND_DOWN).remove().get([0, 1, 0]), Some(water.into()));
}

#[test]
fn paint_changes_the_part_that_is_aimed_at() {
    let (mut world, brick) = world_of(&[]);
    let [stone, sand] = ["stone", "sand"].map(|name| world.material(name).unwrap());
    world.set([0, 0, 0], Block::filled(Shape::SLOPE, brick, stone)).unwrap();
    let top = aim(&world, [0.5, 1.0, 0.5], WEST_AND_DOWN);
    assert_eq!(top.paint(sand).get([0, 0, 0]), Some(Block::filled(Shape::SLOPE, brick, sand)));
    assert_eq!(top.paint_fill(sand).get([0, 0, 0]), Some(Block::filled(Shape::SLOPE, sand, stone)));
}

#[test]
fn a_dragged_row_stays_in_its_layer() {
    let (mut world, brick) = world_of(&[CUBE]);
    let first = aim(&world, [0.5, 1.0, 0.5], WEST_AND_DOWN).placement(&world, Family::Slope).unwrap();
    first.plan(brick).apply(&mut world).unwrap();
    let down_at = |z| Ray::new([0.5, 5.0, z], [0.0, -1.0, 0.0]).unwrap();
    assert_eq!(first.dragged(&world, down_at(0.5), 9.0), None);
    assert_eq!(first.dragged(&world, down_at(-2.5), 3.0), None);
    let next = first.dragged(&world, down_at(-2.5), 9.0).unwrap();
    assert_eq!((next.cell(), next.shape()), (CellPos::new(0, 1, -3), Shape::SLOPE));
}

#[test]
fn nothing_is_placed_from_inside_a_block() {
    let (world, _) = world_of(&[CUBE]);
    let aim = Aim::cast(&world, Ray::new([0.5; 3], WEST).unwrap(), 5.0).unwrap();
    assert_eq!(aim.placement(&world, Family::Cube), None);
}
