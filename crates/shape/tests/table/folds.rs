//! Folds and steep hips against their definitions, point by point.

use std::collections::{HashMap, HashSet};

use glam::DVec3;
use tetravox_shape::internal::{SolidExt, SolidRayExt, SymmetryExt};
use tetravox_shape::{Axis, Crease, Extent, Face, Fold, Shape, ShapeError, Solid, Symmetry};

use crate::definition::{inside, random_point, solids};

/// A point's height over the base, and its u and v, in blocks.
fn frame(direction: Face, point: DVec3) -> [f64; 3] {
    let own = direction.axis().index();
    let [u, v] = [[1, 2], [0, 2], [0, 1]][own].map(|axis| point[axis]);
    [if direction.is_positive() { point[own] } else { 1.0 - point[own] }, u, v]
}

fn inside_fold(fold: Fold, point: DVec3) -> bool {
    let ([height, u, v], [a, b, c, d]) = (frame(fold.direction(), point), fold.heights().map(f64::from));
    let surface = match fold.crease() {
        Crease::Ac if u > v => a * (1.0 - u) + b * (u - v) + c * v,
        Crease::Ac => a * (1.0 - v) + d * (v - u) + c * u,
        Crease::Bd if u + v < 1.0 => a * (1.0 - u - v) + b * u + d * v,
        Crease::Bd => c * (u + v - 1.0) + b * (1.0 - v) + d * (1.0 - u),
    };
    4.0 * height < surface
}

fn new_solids() -> impl Iterator<Item = Solid> {
    Solid::all().filter(|solid| solid.shape().is_none())
}

fn fold(text: &str) -> Solid {
    text.parse().unwrap()
}

/// Enough that any two solids differ at one: most are near the cell's edges, where the thinnest slivers lie.
fn samples() -> Vec<DVec3> {
    let mut rng = fastrand::Rng::with_seed(1);
    let outwards = |along: f64| along * along * (3.0 - 2.0 * along);
    (0..3000).map(|_| random_point(&mut rng).map(outwards)).collect()
}

#[test]
fn the_folds_have_the_check_figures_and_one_id_for_each_solid() {
    let points = samples();
    let print = |inside: &dyn Fn(DVec3) -> bool| Vec::from_iter(points.iter().map(|&point| inside(point)));
    let mut by_points = HashMap::new();
    for fold in Fold::all() {
        let known = by_points.entry(print(&|point| inside_fold(fold, point))).or_insert(fold.solid());
        assert_eq!(*known, fold.solid(), "{fold}");
    }
    let distinct = HashSet::<Solid>::from_iter(by_points.values().copied());
    let in_table = distinct.iter().filter(|solid| solid.shape().is_some()).count();
    assert_eq!((Fold::all().count(), by_points.len(), distinct.len(), in_table), (7500, 6936, 6936, 408));
    assert_eq!((new_solids().count(), Solid::all().count()), (6528 + 432, 39_984));

    // No shape of the table is one of the new solids. Only those with the same volume and sides could be.
    let outside = |solid: Solid| (solid.volume(), Face::ALL.map(|face| solid.section(face)));
    let new = HashMap::<_, _>::from_iter(new_solids().map(|solid| (outside(solid), solid)));
    for shape in solids() {
        if let Some(&solid) = new.get(&outside(shape.into())) {
            assert!(points.iter().any(|&point| inside(shape, point) != solid.contains(point)), "{solid}");
        }
    }
}

#[test]
fn the_named_folds_have_their_volumes() {
    let volumes = [("hip", 128), ("valley", 256), ("fold/+y/2000/ac", 64), ("fold/+y/4222/ac", 256)];
    volumes.into_iter().for_each(|(text, volume)| assert_eq!(fold(text).volume(), volume, "{text}"));
    assert_eq!([fold("fold/+y/4000/ac"), fold("fold/+y/4404/ac")], [Solid::HIP, Solid::VALLEY]);
    assert_eq!(fold("fold/+y/4000/bd").shape(), Some(Shape::OUTER_CORNER));
}

#[test]
fn a_fold_holds_the_points_under_its_surface_and_is_found_again() {
    let mut rng = fastrand::Rng::with_seed(2);
    for fold in Fold::all() {
        let solid = fold.solid();
        assert_eq!(Solid::from_id(solid.id()), Ok(solid), "{fold}");
        assert_eq!(solid.fold(fold.direction()).map(Fold::solid), Some(solid), "{fold}");
        for point in (0..40).map(|_| random_point(&mut rng)) {
            assert_eq!(solid.contains(point), inside_fold(fold, point), "{fold} at {point}");
        }
    }
}

#[test]
fn a_steep_hip_is_where_two_ramps_both_are() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (direction, taper) in Face::ALL.into_iter().flat_map(|face| Extent::ALL.map(|taper| (face, taper))) {
        for (corner, [at_u, at_v]) in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].into_iter().enumerate()
        {
            let hip = Solid::hip(direction, taper, corner);
            assert_eq!(hip.is_some(), taper.scale() > 0);
            for (hip, point) in (0..60).filter_map(|_| Some((hip?, random_point(&mut rng)))) {
                let [height, u, v] = frame(direction, point);
                let reach = (f64::from(taper.reach()) - f64::from(taper.scale()) * height) / 4.0;
                assert_eq!(hip.contains(point), (u - at_u).abs().max((v - at_v).abs()) < reach, "{hip}");
            }
        }
    }
}

#[test]
fn the_new_solids_are_closed_under_inversion_and_the_symmetries() {
    let mut rng = fastrand::Rng::with_seed(4);
    let all = HashSet::<Solid>::from_iter(new_solids());
    for &solid in &all {
        assert!(all.contains(&solid.inverted()) && solid.inverted().inverted() == solid, "{solid}");
        for symmetry in Symmetry::all() {
            let (turned, point) = (solid.transformed(symmetry), random_point(&mut rng));
            assert!(all.contains(&turned), "{solid}");
            assert_eq!(
                turned.contains(symmetry.apply_f64(point - 0.5) + 0.5),
                solid.contains(point),
                "{solid}"
            );
            assert_ne!(solid.inverted().contains(point), solid.contains(point), "{solid}");
        }
    }
}

#[test]
fn sections_polygons_pieces_and_rays_agree_with_the_points() {
    let mut rng = fastrand::Rng::with_seed(5);
    for solid in new_solids() {
        // By the divergence theorem, a closed surface gives the volume from any origin.
        for origin in [DVec3::ZERO, DVec3::new(1.0, 2.0, 3.0)] {
            let cone = |polygon: tetravox_shape::Polygon| {
                let corner = polygon.vertices().next().unwrap().as_dvec3() / 4.0;
                (corner - origin).dot(polygon.normal()) * polygon.area() * 128.0
            };
            let volume: f64 = solid.polygons().map(cone).sum();
            assert!((volume - f64::from(solid.volume())).abs() < 1e-9, "{solid}");
        }
        let pieces = solid.pieces();
        assert!(pieces.len() <= 2);
        for face in Face::ALL.into_iter().cycle().take(36) {
            let (point, axis) = (random_point(&mut rng), face.axis());
            let mut on_face = point;
            on_face[axis.index()] = if face.is_positive() { 1.0 - 1e-9 } else { 1e-9 };
            let [u, v] = axis.others().map(|other| point[other.index()]);
            let section = solid.section(face).prism();
            assert_eq!(inside(section, DVec3::new(u, v, 0.5)), solid.contains(on_face), "{solid} {face:?}");

            let holds = |plane: tetravox_shape::Plane| {
                plane.normal().as_dvec3().dot(point * 4.0) <= plane.offset().into()
            };
            assert_eq!(
                pieces.iter().any(|piece| piece.planes().all(holds)),
                solid.contains(point),
                "{solid}"
            );

            let passage = solid.passage(point, on_face.lerp(point, 0.01) - point, 0.0..1.0);
            assert_eq!(passage.starts_inside(), solid.contains(point), "{solid}");
            let ends_inside = passage.starts_inside() != (passage.crossings().len() == 1);
            assert_eq!(ends_inside, solid.contains(on_face.lerp(point, 0.01)), "{solid}");
        }
    }
}

#[test]
fn the_nearest_shape_is_canonical_and_near() {
    let points = &samples()[..200];
    for solid in new_solids() {
        let shape = solid.nearest_shape();
        assert!(shape == shape.canonical() && ![Shape::AIR, Shape::CUBE].contains(&shape), "{solid}");
        let wrong = points.iter().filter(|&&point| inside(shape, point) != solid.contains(point)).count();
        assert!(wrong < points.len() * 2 / 5, "{solid} and {shape} differ at {wrong} points");
    }
    assert_eq!(fold("fold/+y/4003/ac").nearest_shape(), Shape::SLOPE);
    assert!(solids().all(|shape| Solid::from(shape).nearest_shape() == shape));
}

#[test]
fn a_crease_along_the_top_splits_the_rest_of_the_cell() {
    let [first, second] = fold("fold/+y/4041/ac").split_rest().unwrap();
    assert_eq!([first, second], [fold("fold/-y/0400/ac"), fold("fold/-y/0003/ac")]);
    assert_eq!(Solid::all().filter(|solid| solid.split_rest().is_some()).count(), 6 * 2 * 4 * 4);
}

#[test]
fn every_solid_reads_back_from_its_text_and_mistakes_are_named() {
    for solid in Solid::all() {
        assert_eq!((fold(&solid.to_string()), fold(&solid.id().to_string())), (solid, solid));
    }
    assert_eq!(fold(" Fold/−Y/4000/AC "), Solid::HIP.transformed(Symmetry::mirror(Axis::Y)));
    assert_eq!("fold/+y/5000/ac".parse::<Solid>(), Err(ShapeError::TooHigh(5)));
    for text in
        ["fold", "fold/y/4000/ac", "fold/+y/400/ac", "fold/+y/4000/ab", "hip/+y/2+0/a", "hip/+y/2+2/e"]
    {
        assert_eq!(text.parse::<Solid>(), Err(ShapeError::UnreadableSolid(text.into())));
    }
    assert_eq!(Solid::from_id(0xffff), Err(ShapeError::InvalidId(0xffff)));
}

#[test]
fn a_symmetry_has_its_place_as_its_index() {
    assert!(Symmetry::all().map(SymmetryExt::index).eq(0..48));
    assert_eq!(Symmetry::all().filter(|symmetry| symmetry.is_reflection()).count(), 24);
    assert_eq!(Symmetry::turn(Axis::Y).face(Face::PosZ), Face::PosX);
}
