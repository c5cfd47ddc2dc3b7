//! Games' generators call these, and saves hold only what differs from a generator, so their results never
//! change. The surfaces use only arithmetic that is the same on every platform.

use std::ops::Range;

use tetravox::chunk::ColumnPos;
use tetravox::fit::{self, Ground};
use tetravox::modelling::{lathe, profile};
use tetravox::prelude::*;

use crate::fingerprint::{Fingerprint, of_grid, of_shapes};

/// Level, gentle and steep in turn.
fn dunes(x: f64, z: f64) -> f64 {
    let wave = |at: f64| {
        let phase = at.rem_euclid(2.0) - 1.0;
        4.0 * phase * (1.0 - phase.abs())
    };
    (5.0 * wave(x / 19.0) * wave(z / 23.0) + wave((x + z) / 7.0) + x / 4.0).max(-3.0)
}

fn cube(reach: i32) -> Region {
    Region::new([-reach; 3], [reach; 3])
}

#[test]
fn solids_and_prisms_get_the_same_shapes() {
    let ball = |point: DVec3| 7.3 - point.distance(DVec3::new(0.5, 0.0, -1.25));
    let ring = |point: DVec3| 2.5 - DVec2::new(point.with_y(0.0).length() - 7.0, point.y).length();
    assert_eq!(of_shapes(fit::solid(cube(10), ball)), "254586deba32dea1");
    assert_eq!(of_shapes(fit::solid(cube(10), ring)), "d066ffd8f30578b5");
    let tube = |point: DVec3| 6.4 - point.with_z(0.0).length();
    let wedge = |point: DVec3| point.z * 0.3 - point.x;
    assert_eq!(of_shapes(fit::prism(cube(8), Axis::Z, tube)), "d982c989252f0f49");
    assert_eq!(of_shapes(fit::prism(cube(8), Axis::Y, wedge)), "de68a9645aef5c58");
}

#[test]
fn ground_gets_the_same_shapes() {
    assert_eq!(of_shapes(fit::ground(cube(20), dunes)), "e073da904e20c4ae");
    let (column, region) = (ColumnPos::new(0, -1), Region::new([0, -8, -32], [31, 20, -1]));
    let shapes = |ground: &Ground| of_shapes(region.cells().map(|cell| (cell, ground.shape(cell))));
    assert_eq!(shapes(&Ground::new(column, dunes)), "a8cd02400b800d56");
    let faceted = Ground::faceted(column, dunes);
    assert_eq!(shapes(&faceted), "e27fc60c9ef2b3fd");
    let surface: Range<i32> = faceted.surface(5, -9);
    assert_eq!(
        [surface.start - 1, surface.end].map(|y| faceted.shape([5, y, -9])),
        [Shape::CUBE, Shape::AIR]
    );
}

#[test]
fn every_pattern_of_corners_gets_the_same_facet() {
    let mut print = Fingerprint::new();
    for pattern in 0..3usize.pow(8) {
        let value = |corner: usize| [-1.5, -0.25, 0.75][pattern / 3usize.pow(corner as u32) % 3];
        print.shape(fit::facet(std::array::from_fn(value)));
    }
    assert_eq!(print.text(), "474c8d83624b04b3");
    assert_eq!(fit::facet_of([3, -3, 0], |corner: IVec3| f64::from(1 - corner.x - corner.y)), Shape::SLOPE);
}

#[test]
fn modelling_makes_the_same_grids() {
    let materials = tetravox::materials::builtin();
    let paint = |cell: CellPos| materials.get(if cell.y % 2 == 0 { "stone" } else { "planks" }).unwrap();
    let tower: Grid = lathe(&[6, 5, 3, 3, 2, 2, 4, 4, 1, 0], paint);
    let boat: Grid = profile(&["..1.....", "01233332", ".0122222", "..01111."], paint);
    assert_eq!(of_grid(&tower, &materials), "6ab5f922fde164ac");
    assert_eq!(of_grid(&boat, &materials), "5276c35401cbd99d");
}
