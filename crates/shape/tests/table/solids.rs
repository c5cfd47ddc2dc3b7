use std::collections::HashMap;

use glam::{DVec3, IVec3};
use tetravox_shape::internal::{PolygonExt, SolidExt, SolidRayExt};
use tetravox_shape::{Axis, Plane, Shape, Solid, Symmetry};

use crate::definition::{inside, random_point, solids};

#[test]
fn point_tests_pieces_and_canonical_forms_follow_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    for shape in Shape::all() {
        let pieces = shape.pieces();
        assert!(pieces.len() <= 7);
        for _ in 0..40 {
            let point = random_point(&mut rng);
            let holds = |plane: Plane| plane.normal().as_dvec3().dot(point * 4.0) <= plane.offset().into();
            let expected = inside(shape, point);
            assert_eq!(shape.contains(point), expected, "{shape} at {point}");
            assert_eq!(inside(shape.canonical(), point), expected, "{shape} at {point}");
            assert_eq!(pieces.iter().any(|piece| piece.planes().all(holds)), expected, "{shape} at {point}");
        }
    }
}

#[test]
fn a_convex_piece_has_the_vertices_of_the_surface() {
    for shape in solids().filter(|shape| !shape.is_inverted()).skip(1) {
        let quarters = |vertex: DVec3| (vertex * 4.0).as_ivec3().to_array();
        let mut corners: Vec<_> = shape.pieces()[0].vertices().into_iter().map(quarters).collect();
        let mut surface: Vec<_> = shape.polygons().flat_map(|p| p.vertices()).map(<[i32; 3]>::from).collect();
        corners.sort_unstable();
        surface.sort_unstable();
        surface.dedup();
        assert_eq!(corners, surface, "{shape}");
    }
}

#[test]
fn every_surface_is_closed_and_encloses_its_volume() {
    for shape in Shape::all() {
        assert!(shape.polygons().count() <= 19);
        let mut volume = 0;
        let mut edges: HashMap<(IVec3, IVec3), i32> = HashMap::new();
        for polygon in shape.polygons() {
            let corners @ [a, b, c, d] = polygon.corners();
            volume += a.dot(b.cross(c)) + a.dot(c.cross(d));
            // Edges are cut at every grid point, since a long one may meet several short ones.
            for (from, to) in corners.into_iter().zip([b, c, d, a]).filter(|(from, to)| from != to) {
                let steps = (1..=4).rfind(|&steps| (to - from) % steps == IVec3::ZERO).unwrap();
                let step = (to - from) / steps;
                for start in (0..steps).map(|i| from + step * i) {
                    *edges.entry((start, start + step)).or_default() += 1;
                    *edges.entry((start + step, start)).or_default() -= 1;
                }
            }
            let centre = (a + b + c).as_dvec3() / 12.0;
            assert!(inside(shape, centre - polygon.normal() * 1e-6), "{shape}: nothing behind {polygon:?}");
            assert!(!shape.contains(centre + polygon.normal() * 1e-6), "{shape}: {polygon:?} is buried");
        }
        assert_eq!(volume, shape.volume() as i32, "{shape}");
        assert!(edges.values().all(|&balance| balance == 0), "{shape} is not closed");
    }
}

#[test]
fn bits_and_geometry_agree_for_all_48_symmetries() {
    let mut rng = fastrand::Rng::with_seed(2);
    const HALF: i32 = 1 << 20;
    let in_cell = |from_centre: IVec3| from_centre.as_dvec3() / f64::from(2 * HALF) + 0.5;
    assert_eq!(Symmetry::all().collect::<std::collections::HashSet<_>>().len(), 48);
    for shape in Shape::all() {
        for symmetry in Symmetry::all() {
            let turned = shape.transformed(symmetry);
            let point = IVec3::from_array([(); 3].map(|()| rng.i32(-HALF..HALF) | 1));
            assert_eq!(inside(turned, in_cell(symmetry.apply(point))), inside(shape, in_cell(point)));
            assert_eq!(turned.transformed(symmetry.inverse()), shape);
        }
        // Sampling alone would miss a slip in a sliver, so the surface's moments must turn too.
        let moment = |shape: Shape| -> DVec3 {
            let pieces = Solid::from(shape).inner_polygons();
            pieces.map(|polygon| polygon.normal() * polygon.area()).sum()
        };
        let turn = Symmetry::turn(Axis::Y);
        let (before, after) = (moment(shape), moment(shape.transformed(turn)));
        assert!(after.abs_diff_eq(DVec3::new(before.z, before.y, -before.x), 1e-12), "{shape}");
    }
}

#[test]
fn turns_are_right_handed_and_compose_in_order() {
    assert_eq!(Symmetry::turn(Axis::Z).apply(IVec3::X), IVec3::Y);
    assert_eq!(Symmetry::mirror(Axis::Y).apply(IVec3::ONE), IVec3::new(1, -1, 1));
    let vector = IVec3::new(1, 2, 3);
    for (first, second) in Symmetry::all().flat_map(|a| Symmetry::all().map(move |b| (a, b))) {
        assert_eq!(first.then(second).apply(vector), second.apply(first.apply(vector)));
    }
}

#[test]
fn a_passage_changes_sides_where_the_definition_does() {
    let mut rng = fastrand::Rng::with_seed(3);
    for shape in Shape::all() {
        let (from, to) = (random_point(&mut rng), random_point(&mut rng));
        let passage = Solid::from(shape).passage(from, to - from, 0.0..1.0);
        for t in (0..20).map(|_| rng.f64()) {
            let crossed = passage.crossings().iter().filter(|crossing| crossing.distance < t).count();
            assert_eq!(passage.starts_inside() != (crossed % 2 == 1), inside(shape, from.lerp(to, t)));
        }
        assert!(passage.crossings().iter().all(|crossing| crossing.normal.dot(to - from) < 0.0));
    }
}
