use std::f64::consts::PI;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Region};
use tetravox_fit::{facet, prism, solid};
use tetravox_shape::{Axis, Shape, Symmetry};

use crate::measure::Shapes;

fn around(radius: f64) -> Region {
    Region::new([0; 3], [0; 3]).grown(radius as u16 + 3)
}

/// `center` is 0 for a corner of cell 0 and 0.5 for its middle.
fn assert_symmetric(shapes: &Shapes, center: f64, symmetry: Symmetry) {
    let shift = 1 - (2.0 * center) as i32;
    for (cell, shape) in &shapes.0 {
        let image = (symmetry.apply(cell.to_ivec3() * 2 + shift) - shift) / 2;
        assert_eq!(shapes.at(image), shape.transformed(symmetry), "{cell} {symmetry:?}");
    }
}

#[test]
fn balls_are_symmetric_and_keep_their_volume() {
    for (radius, center) in
        (6..20).flat_map(|halves| [0.0, 0.5].map(|center| (f64::from(halves) / 2.0, center)))
    {
        let ball: Shapes = solid(around(radius), |point| radius - (point - center).length()).collect();
        Symmetry::all().for_each(|symmetry| assert_symmetric(&ball, center, symmetry));
        let fitted_radius = (ball.volume() * 0.75 / PI).cbrt();
        assert!((fitted_radius - radius).abs() < 0.35, "{radius} became {fitted_radius}");
    }
}

#[test]
fn shells_have_no_holes() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let (radius, center) = (3.0 + 9.0 * random.f64(), DVec3::from([(); 3].map(|()| random.f64())));
        let shell = |point: DVec3| 0.625 - (point.distance(center) - radius).abs();
        let shapes: Shapes = solid(around(radius), shell).collect();
        assert!(!shapes.leaks(CellPos::default(), around(radius)), "radius {radius} at {center}");
    }
}

#[test]
fn a_box_on_cell_borders_is_cubes() {
    let density = |point: DVec3| (DVec3::new(3.0, 1.0, 2.0) - point.abs()).min_element();
    let cubes: Shapes =
        Region::new([-3, -1, -2], [2, 0, 1]).cells().map(|cell| (cell, Shape::CUBE)).collect();
    assert_eq!(solid(around(3.0), density).collect::<Shapes>(), cubes);
    assert_eq!(prism(around(3.0), Axis::X, density).collect::<Shapes>(), cubes);
}

#[test]
fn a_cell_gets_the_same_shape_when_fitted_alone() {
    let blob = |at: DVec3| (at.x * 0.9).sin() + (at.y * 0.7).cos() + (at.z * 1.1 + at.x).sin();
    let alone = around(2.0).cells().flat_map(|cell| solid(Region::new(cell, cell), blob));
    assert_eq!(alone.collect::<Shapes>(), solid(around(2.0), blob).collect());
}

#[test]
fn a_facet_turns_with_its_corners() {
    let corner = |index: usize| IVec3::from([0, 1, 2].map(|bit| (index >> bit & 1) as i32 * 2 - 1));
    let index = |corner: IVec3| ((corner + 1) / 2).dot(IVec3::new(1, 2, 4)) as usize;
    for inside in 0..256 {
        let values = std::array::from_fn(|at| f64::from(inside >> at & 1) - 0.5);
        for symmetry in Symmetry::all() {
            let turned = std::array::from_fn(|at| values[index(symmetry.inverse().apply(corner(at)))]);
            assert_eq!(facet(turned), facet(values).transformed(symmetry).canonical());
        }
    }
}

#[test]
fn a_density_that_is_not_a_number_is_outside() {
    assert_eq!(solid(around(1.0), |_| f64::NAN).chain(prism(around(1.0), Axis::Y, |_| f64::NAN)).count(), 0);
}

#[test]
fn cylinders_are_round_to_a_fraction_of_a_quarter() {
    for (axis, quarters) in
        Axis::ALL.into_iter().flat_map(|axis| (8..30).map(move |quarters| (axis, quarters)))
    {
        let (radius, [u, v]) = (f64::from(quarters) / 4.0, axis.others());
        let round = |point: DVec3| radius - point[u.index()].hypot(point[v.index()]);
        let layer = Region::new(axis.point(0, [-9; 2]), axis.point(0, [8; 2]));
        let disc: Shapes = prism(layer, axis, round).collect();
        assert!(((disc.volume() / PI).sqrt() - radius).abs() < 0.1, "radius {radius}");
        assert_symmetric(&disc, 0.0, Symmetry::turn(axis));
        assert_symmetric(&disc, 0.0, Symmetry::mirror(u));
    }
}
