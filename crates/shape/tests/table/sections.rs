use glam::{DVec2, DVec3};
use tetravox_shape::internal::{ExactPoint, PolygonCutExt};
use tetravox_shape::{Axis, Extent, Face, Section, Shape};

use crate::definition::inside;

const SIDE: usize = 120;

/// Points of a face, dense enough to fall in the thinnest sliver between two sections and on no edge.
fn samples() -> impl Iterator<Item = DVec2> {
    let point = |i: usize| DVec2::new((i % SIDE) as f64 + 0.414_213, (i / SIDE) as f64 + 0.732_05);
    (0..SIDE * SIDE).map(move |i| point(i) / SIDE as f64)
}

fn sampled(section: Section) -> Vec<u64> {
    let mut bits = vec![0; (SIDE * SIDE).div_ceil(64)];
    for (i, point) in samples().enumerate() {
        bits[i / 64] |= u64::from(inside(section.prism(), point.extend(0.5))) << (i % 64);
    }
    bits
}

#[test]
fn every_pair_of_sections_agrees_with_point_sampling() {
    let sections: Vec<_> = Section::all().map(|section| (section, sampled(section))).collect();
    for (a, a_points) in &sections {
        for (b, b_points) in &sections {
            let pairs = || a_points.iter().zip(b_points);
            assert_eq!(a.covers(*b), pairs().all(|(a, b)| b & !a == 0), "{} {}", a.prism(), b.prism());
            assert_eq!(a.seals_with(*b), pairs().all(|(a, b)| a | b == !0), "{} {}", a.prism(), b.prism());
        }
    }
}

#[test]
fn a_section_is_what_lies_just_inside_the_face() {
    let mut rng = fastrand::Rng::with_seed(4);
    for shape in Shape::all() {
        for face in Face::ALL {
            let [u, v] = face.axis().others();
            for _ in 0..8 {
                let mut point = DVec3::splat(if face.is_positive() { 1.0 - 1e-12 } else { 1e-12 });
                (point[u.index()], point[v.index()]) = (rng.f64(), rng.f64());
                let on_face = DVec3::new(point[u.index()], point[v.index()], 0.5);
                assert_eq!(inside(shape.section(face).prism(), on_face), inside(shape, point), "{shape}");
            }
        }
    }
}

#[test]
fn shapes_on_one_line_of_the_table_share_their_cross_section() {
    for shape in Shape::all() {
        for axis in Axis::ALL {
            let prism = shape.with_extent(axis, Extent::FULL);
            assert!(shape.is_in_line_with(prism, axis));
            let [across, _] = axis.others();
            assert!(!shape.is_in_line_with(shape.with_extent(across, shape.extent(across).flipped()), axis));
            let outline = Shape::new(prism.extents()).section(axis.faces()[1]);
            let has_length = shape.extent(axis).reach() > 0;
            assert_eq!(shape.cross_section(axis), if has_length { outline } else { Section::EMPTY });
        }
    }
}

#[test]
fn subtraction_leaves_the_sampled_area() {
    let ring_area = |ring: Vec<ExactPoint>| {
        let points: Vec<DVec3> = ring.into_iter().map(ExactPoint::to_blocks).collect();
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        edges.map(|(a, b)| a.cross(*b)).sum::<DVec3>() / 2.0
    };
    let left = |a: Section, b: Section, face: Face| -> f64 {
        let rings = a.polygons(face).flat_map(|polygon| polygon.minus(b));
        rings.map(|ring| ring_area(ring).dot(face.normal().as_dvec3())).sum()
    };
    let sections: Vec<_> = Section::all().map(|section| (section, sampled(section))).collect();
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..20_000 {
        let [(a, a_points), (b, b_points)] = [(); 2].map(|()| rng.choice(&sections).unwrap());
        let face = rng.choice(Face::ALL).unwrap();
        let points: u32 = a_points.iter().zip(b_points).map(|(a, b)| (a & !b).count_ones()).sum();
        assert!((left(*a, *b, face) - f64::from(points) / (SIDE * SIDE) as f64).abs() < 0.01);
        let both_sides = left(*a, *b, face) + left(*a, b.complement(), face);
        assert!((both_sides - f64::from(a.area()) / 32.0).abs() < 1e-12);
    }
}

#[test]
fn a_line_holds_exactly_the_shapes_that_are_in_line_and_inverted_alike() {
    for (shape, axis) in Shape::all().step_by(1009).zip(Axis::ALL.into_iter().cycle()) {
        let is_on_line =
            |other: &Shape| other.is_in_line_with(shape, axis) && other.is_inverted() == shape.is_inverted();
        assert!(shape.line(axis).eq(Shape::all().filter(is_on_line)), "{shape} along {axis:?}");
    }
}
