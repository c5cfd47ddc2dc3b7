use std::collections::{HashMap, HashSet};

use glam::{DVec3, IVec3, Vec3};
use tetravox_formats::{Blueprint, ExportFormat};
use tetravox_shape::{Axis, Shape, Symmetry};

use crate::kit::{build, export, jumble, points, solid_volume};

/// The stated normal, and the corners.
fn facets(blueprint: &Blueprint) -> Vec<[DVec3; 4]> {
    let file = export(blueprint, ExportFormat::Stl);
    let (records, rest) = file[84..].as_chunks::<50>();
    assert!(rest.is_empty() && !file.starts_with(b"solid"));
    assert_eq!(file[80..84], (records.len() as u32).to_le_bytes());
    let vector =
        |bytes: &[u8]| Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(bytes.as_chunks().0[axis])));
    records.iter().map(|record| [0, 12, 24, 36].map(|start| vector(&record[start..]).as_dvec3())).collect()
}

fn area(facets: &[[DVec3; 4]]) -> f64 {
    facets.iter().map(|[_, a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn assert_printable(blueprint: &Blueprint) {
    let facets = facets(blueprint);
    let key = |point: DVec3| point.to_array().map(f64::to_bits);
    let mut balance: HashMap<_, i32> = HashMap::new();
    for &[normal, a, b, c] in &facets {
        assert!((b - a).cross(c - a).normalize().dot(normal) > 0.99, "a facet is flat or faces in");
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry([key(from), key(to)]).or_default() += 1;
            *balance.entry([key(to), key(from)]).or_default() -= 1;
            assert!(
                balance[&[key(from), key(to)]] < 2,
                "a tool that pairs edges as they come would turn a facet"
            );
        }
    }
    assert!(balance.values().all(|&surplus| surplus == 0), "the surface is open");

    let point = |bits: [u64; 3]| DVec3::from(bits.map(f64::from_bits));
    let vertices =
        Vec::from_iter(HashSet::<_>::from_iter(balance.keys().map(|edge| edge[0])).into_iter().map(point));
    for [from, to] in balance.keys().filter(|[from, to]| from < to).map(|edge| edge.map(point)) {
        let is_on_edge = |vertex: &DVec3| {
            (vertex - from).dot(vertex - to) < 0.0 && (vertex - from).reject_from(to - from).length() < 1e-5
        };
        assert_eq!(vertices.iter().find(|vertex| is_on_edge(vertex)), None, "a T-junction on {from} to {to}");
    }
    let volume: f64 = facets.iter().map(|[_, a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert!((volume - solid_volume(blueprint.grid())).abs() < 1e-3);
}

#[test]
fn any_mix_of_shapes_is_closed_free_of_t_junctions_and_holds_its_volume() {
    (0..40).for_each(|seed| assert_printable(&jumble(seed, [4, 4, 4])));
    assert_printable(&jumble(40, [2, 2, 40]));
}

#[test]
fn hidden_parts_are_cut_away_exactly() {
    let block = Vec::from_iter(
        points([40, 2, 3])
            .map(|cell| (cell.to_array(), ["stone", "glass"][cell.x as usize % 2], Shape::CUBE)),
    );
    assert_eq!(area(&facets(&build([40, 2, 3], &block))), 2.0 * (80.0 + 120.0 + 6.0));

    // The two gables share a quarter of their face, and each loses it.
    let opposite = Shape::SLOPE.transformed(Symmetry::mirror(Axis::X));
    let crossed = build([1, 1, 2], &[([0, 0, 0], "stone", Shape::SLOPE), ([0, 0, 1], "stone", opposite)]);
    assert!((area(&facets(&crossed)) - (2.0 * (3.0 + 2f64.sqrt()) - 0.5)).abs() < 1e-6);
}

#[test]
fn z_is_up_without_a_mirror_and_water_is_left_out() {
    let corner =
        build([1, 3, 2], &[([0, 2, 0], "stone", Shape::OUTER_CORNER), ([0, 0, 1], "water", Shape::CUBE)]);
    let corners =
        facets(&corner).into_iter().flat_map(|[_, corners @ ..]| corners.map(|corner| corner.as_ivec3()));
    assert_eq!(
        HashSet::from_iter(corners),
        HashSet::from([[0, 2, 2], [1, 2, 2], [0, 1, 2], [0, 2, 3]].map(IVec3::from))
    );
}
