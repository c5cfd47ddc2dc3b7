use tetravox_edit::matching_shapes;
use tetravox_shape::{Face, Shape, Symmetry};

use crate::{random_shape, shape, world_of};

/// Checks the first offer for the cell at the origin, with the scene turned every way.
fn assert_best(around: &[([i32; 3], &str)], expected: &str) {
    for turn in Symmetry::all() {
        let turned = |&(cell, name): &([i32; 3], &str)| {
            (turn.apply(cell.into()).into(), shape(name).transformed(turn))
        };
        let (world, _) = world_of(&around.iter().map(turned).collect::<Vec<_>>());
        assert_eq!(matching_shapes(&world, [0, 0, 0], 1), [shape(expected).transformed(turn).canonical()]);
    }
}

#[test]
fn two_roof_slopes_are_joined_by_their_corner() {
    let south = "x4/y0+4/z0+4";
    assert_best(&[([0, 0, -1], "slope"), ([-1, 0, 0], south)], "outer_corner");
    assert_best(&[([0, 0, 1], "slope"), ([1, 0, 0], south)], "inner_corner");
}

#[test]
fn a_long_ramp_goes_on_up_and_down_and_into_the_next_layer() {
    assert_best(&[([1, 0, 0], "ramp")], "x0+4/y2+1/z4");
    assert_best(&[([-1, 0, 0], "ramp")], "x0+4/y0+1/z4");
    assert_best(&[([1, -1, 0], "x0+4/y3+1/z4"), ([0, -1, 0], "cube")], "x0+4/y0+1/z4");
}

#[test]
fn a_roof_goes_on_sideways_upwards_and_along_its_hip() {
    assert_best(&[([0, 0, 1], "slope")], "slope");
    assert_best(&[([1, -1, 0], "slope")], "slope");
    assert_best(&[([0, 0, 1], "stairs")], "stairs");
    assert_best(&[([1, 0, 0], "outer_corner")], "inner_corner");
}

#[test]
fn a_corner_is_among_the_first_offers_at_the_end_of_a_slope() {
    let (world, _) = world_of(&[([0, 0, -1], Shape::SLOPE), ([0, -1, 0], Shape::CUBE)]);
    assert!(matching_shapes(&world, [0, 0, 0], 4).contains(&Shape::OUTER_CORNER));
}

#[test]
fn cubes_alone_suggest_nothing() {
    let (world, _) = world_of(&[([0, -1, 0], Shape::CUBE), ([1, 0, 0], Shape::CUBE)]);
    assert_eq!(matching_shapes(&world, [0, 0, 0], 9), []);
}

#[test]
fn a_gap_that_some_shape_fits_gets_one_that_fits() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..50 {
        let lost = random_shape(&mut random);
        let reflected = |face: Face| (face.normal().into(), lost.transformed(Symmetry::mirror(face.axis())));
        let (world, _) = world_of(&Face::ALL.map(reflected));
        let offers = matching_shapes(&world, [0, 0, 0], 1);
        for face in Face::ALL.into_iter().filter(|&face| (1..32).contains(&lost.section(face).area())) {
            assert_eq!(offers[0].section(face), lost.section(face));
        }
    }
}
