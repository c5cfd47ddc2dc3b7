use std::collections::{HashMap, HashSet};

use glam::{DVec3, IVec3, Vec3};
use tetravox_formats::{Blueprint, ExportFormat, Exporter};
use tetravox_shape::{Axis, Shape, Symmetry};

use crate::kit::nbt::row;
use crate::kit::{build, export, folder_with, import, jumble, points, solid_volume};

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
    let mut uses: HashMap<_, i32> = HashMap::new();
    for &[normal, a, b, c] in &facets {
        assert!((b - a).cross(c - a).normalize().dot(normal) > 0.99, "a facet is flat or faces in");
        [(a, b), (b, c), (c, a)]
            .into_iter()
            .for_each(|(from, to)| *uses.entry([key(from), key(to)]).or_default() += 1);
    }
    assert!(
        uses.iter().all(|(&[from, to], &count)| count == 1 && uses.contains_key(&[to, from])),
        "an edge lacks its one twin"
    );

    let point = |bits: [u64; 3]| DVec3::from(bits.map(f64::from_bits));
    let vertices =
        Vec::from_iter(HashSet::<_>::from_iter(uses.keys().map(|edge| edge[0])).into_iter().map(point));
    for [from, to] in uses.keys().filter(|[from, to]| from < to).map(|edge| edge.map(point)) {
        let is_on_edge = |vertex: &DVec3| {
            (vertex - from).dot(vertex - to) < 0.0 && (vertex - from).reject_from(to - from).length() < 1e-5
        };
        assert_eq!(vertices.iter().find(|vertex| is_on_edge(vertex)), None, "a T-junction on {from} to {to}");
    }
    let volume: f64 = facets.iter().map(|[_, a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert!((volume - solid_volume(blueprint.grid())).abs() < 2e-3 * volume);
}

/// How many parts a slicer finds: sets of facets that are joined by their edges.
fn parts(facets: &[[DVec3; 4]]) -> usize {
    let edges = |&[_, a, b, c]: &[DVec3; 4]| {
        [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| end.to_array().map(f64::to_bits)))
    };
    let owners = HashMap::<_, _>::from_iter(
        facets.iter().enumerate().flat_map(|(index, facet)| edges(facet).map(|edge| (edge, index))),
    );
    let mut seen = HashSet::new();
    let flood = |&start: &usize| {
        let (is_new, mut waiting) = (!seen.contains(&start), vec![start]);
        while let Some(index) = waiting.pop() {
            if seen.insert(index) {
                waiting.extend(edges(&facets[index]).map(|[from, to]| owners[&[to, from]]));
            }
        }
        is_new
    };
    (0..facets.len()).filter(flood).count()
}

#[test]
fn blocks_that_touch_only_along_edges_are_one_solid_across_chunks_too() {
    let diagonal = Vec::from_iter((0..40).map(|step| ([step, step, 31], "stone", Shape::CUBE)));
    let diagonal = build([40, 40, 32], &diagonal);
    assert_printable(&diagonal);
    assert_eq!(parts(&facets(&diagonal)), 1);
}

#[test]
fn props_are_closed_shells_that_share_no_edge_and_what_cannot_be_printed_is_told() {
    let garden = import(&row(&["stone", "oak_fence", "oak_fence", "torch", "poppy", "water"])).blueprint;
    let facets = facets(&garden);
    let edges = facets.iter().flat_map(|&[_, a, b, c]| {
        [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| end.to_array().map(f64::to_bits)))
    });
    assert_eq!(HashSet::<_>::from_iter(edges).len(), 3 * facets.len());
    assert!(parts(&facets) >= 4 && facets.iter().any(|facet| facet[1].x > 3.0));
    let report = Exporter::new(ExportFormat::Stl)
        .save_with_report(&garden, folder_with(&[]).path().join("a"))
        .unwrap();
    assert_eq!(report.to_string(), "wrote 4 of 6 blocks\nskipped: 1 poppy, 1 water\napproximated: 1 torch");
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
