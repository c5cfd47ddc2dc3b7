use glam::IVec3;
use tetravox_chunk::Grid;
use tetravox_formats::{Importer, Smoothing};
use tetravox_shape::{Axis, Face, Shape, Symmetry};

use crate::kit::nbt::{file, sponge};
use crate::kit::points;

fn smoothed(size: [i32; 3], smoothing: Smoothing, state: impl Fn(IVec3) -> &'static str) -> Grid {
    let file = file(&sponge(2, size, &Vec::from_iter(points(size).map(state))));
    let found = Importer::new().smoothing(smoothing).read(&file).unwrap();
    assert_eq!(found.blueprint.grid().blocks().count() as u64, found.report.read, "no block comes or goes");
    found.blueprint.grid().clone()
}

fn cubes(size: [i32; 3], inside: impl Fn(IVec3) -> bool) -> Grid {
    smoothed(size, Smoothing::All, |cell| if inside(cell) { "bricks" } else { "air" })
}

fn shaped(grid: &Grid) -> usize {
    grid.blocks().filter(|(_, block)| block.is_shaped()).count()
}

#[test]
fn a_staircase_becomes_one_slope_across_chunks() {
    for width in [1, 3] {
        let grid = cubes([40, 40, width], |cell| cell.x + cell.y < 40);
        for (cell, block) in grid.blocks() {
            assert_eq!(
                block.shape(),
                if cell.x + cell.y == 39 { Shape::SLOPE } else { Shape::CUBE },
                "{cell}"
            );
        }
    }
}

#[test]
fn a_pyramid_gets_slopes_and_outer_corners_alike_on_all_sides() {
    let grid = cubes([10, 5, 10], |cell| cell.y <= cell.x.min(9 - cell.x).min(cell.z).min(9 - cell.z));
    for y in 0..5 {
        assert_eq!(grid.get([9 - y, y, 9 - y]).shape(), Shape::OUTER_CORNER, "{y}");
    }
    assert!((0..4).all(|y| grid.get([9 - y, y, 5]).shape() == Shape::SLOPE));
    assert_eq!(grid.transformed(Symmetry::turn(Axis::Y)), grid);
}

#[test]
fn a_diagonal_hillside_and_a_valley_show_no_walls() {
    let hillside = cubes([12; 3], |cell| cell.element_sum() < 12);
    let valley = cubes([12; 3], |cell| cell.y + cell.x.min(cell.z) < 12);
    for (grid, corner) in [(hillside, [3, 4, 3]), (valley, [6, 5, 6])] {
        assert_eq!(grid.get(corner).shape(), Shape::INNER_CORNER);
        for (cell, face) in points([9; 3]).flat_map(|cell| [(cell + 1, Face::PosX), (cell + 1, Face::PosZ)]) {
            let [here, next] = [cell, cell + face.normal()].map(|cell| grid.get(cell).shape());
            assert_eq!(here.section(face), next.section(face.opposite()), "{cell} {face:?}");
        }
    }
}

#[test]
fn a_box_on_a_floor_stays_sharp_and_slopes_alone_leaves_cubes() {
    assert_eq!(shaped(&cubes([5; 3], |_| true)), 0);
    assert_eq!(
        shaped(&cubes([15, 6, 15], |cell| cell.y == 0 || (cell.with_y(7) - 7).abs().max_element() < 3)),
        0
    );
    let staircase = |cell: IVec3| if cell.x + cell.y < 4 { "bricks" } else { "air" };
    assert_eq!(shaped(&smoothed([4, 4, 1], Smoothing::Stairs, staircase)), 0);
}

#[test]
fn under_water_the_cut_part_is_water() {
    let grid =
        smoothed([5, 5, 1], Smoothing::All, |cell| if cell.x + cell.y < 4 { "bricks" } else { "water" });
    assert_eq!(
        grid.get([1, 2, 0]).shape_where(|material| material.is_liquid()).canonical(),
        Shape::SLOPE.inverted().canonical()
    );
}
