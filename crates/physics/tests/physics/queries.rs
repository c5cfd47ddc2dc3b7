use glam::DVec3;
use tetravox_chunk::{Block, Material, Region};
use tetravox_physics::{Aabb, ground_height, overlaps, sweep};
use tetravox_shape::Solid;
use tetravox_world::WorldError;

use crate::{fill, floor, random_solid, scatter};

/// Cuts the box down by each piece's planes, and sees whether anything is left.
fn overlaps_by_clipping(aabb: Aabb, shape: Solid) -> bool {
    let corner = |bits: u32| {
        DVec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), aabb.max(), aabb.min())
    };
    shape.pieces().iter().any(|piece| {
        let sides = (0..3)
            .flat_map(|axis| [(DVec3::AXES[axis], corner(7)[axis]), (-DVec3::AXES[axis], -corner(0)[axis])]);
        let cuts = piece.planes().map(|plane| (plane.normal().as_dvec3(), f64::from(plane.offset()) / 4.0));
        let planes: Vec<(DVec3, f64)> = sides.chain(cuts).collect();
        let triples =
            Region::new([0; 3], [planes.len() as i32 - 1; 3]).cells().filter(|at| at.x < at.y && at.y < at.z);
        triples.map(|at| at.to_array().map(|index| planes[index as usize])).any(|[a, b, c]| {
            let meeting = (b.0.cross(c.0) * a.1 + c.0.cross(a.0) * b.1 + a.0.cross(b.0) * c.1)
                / a.0.dot(b.0.cross(c.0));
            meeting.is_finite() && planes.iter().all(|(normal, offset)| normal.dot(meeting) <= offset + 1e-9)
        })
    })
}

fn point(random: &mut fastrand::Rng, side: f64) -> DVec3 {
    (DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5) * side
}

#[test]
fn overlap_is_exact_for_every_kind_of_shape() {
    let (stone, mut random) = (floor().material("stone").unwrap(), fastrand::Rng::with_seed(1));
    let mut overlapping = 0;
    for _ in 0..4000 {
        let (shape, centre, half) =
            (random_solid(&mut random), point(&mut random, 1.6) + 0.5, point(&mut random, 1.0));
        let aabb = Aabb::new(centre - half, centre + half);
        let expected = overlaps_by_clipping(aabb, shape);
        assert_eq!(
            aabb.overlaps_block([0, 0, 0], Block::from_solid(shape, stone, Material::AIR)),
            expected,
            "{shape} {aabb:?}"
        );
        overlapping += usize::from(expected);
    }
    assert!((500..3500).contains(&overlapping));
}

#[test]
fn a_sweep_stops_where_overlap_begins() {
    let (mut world, mut random) = (floor(), fastrand::Rng::with_seed(2));
    scatter(&mut world, Region::new([-12, 0, -12], [12, 24, 12]), 0.1, 2);
    let mut hits = 0;
    for _ in 0..1500 {
        let aabb = Aabb::standing(point(&mut random, 10.0) + DVec3::Y * 12.0, random.f64(), random.f64());
        let motion = point(&mut random, 14.0);
        let overlaps_at = |fraction: f64| overlaps(&world, aabb.moved(motion * fraction)).unwrap();
        if overlaps_at(0.0) {
            continue;
        }
        let hit = sweep(&world, aabb, motion).unwrap();
        let free = hit.map_or(1.0, |hit| hit.fraction);
        assert!((0..=40).all(|sample| !overlaps_at(free * f64::from(sample) / 40.0)));
        if let Some(hit) = hit {
            assert!(overlaps(&world, aabb.moved(motion * free - hit.normal * 1e-5)).unwrap());
            hits += 1;
        }
    }
    assert!(hits > 300);
}

#[test]
fn the_ground_is_where_the_slope_is() {
    let mut world = floor();
    fill(&mut world, [-1, 0, 0], [-1, 0, 0], "slope");
    assert_eq!(ground_height(&world, [-0.75, 5.0, 0.5], 9.0).unwrap(), Some(0.75));
    assert_eq!(ground_height(&world, [-0.75, 5.0, 0.5], 4.0).unwrap(), None);
}

#[test]
fn unloaded_and_impossible_places_are_errors() {
    let world = floor();
    let at = |x: f64| Aabb::standing([x, 0.0, 0.0], 1.0, 1.0);
    assert!(matches!(overlaps(&world, at(32.0)), Err(WorldError::NotLoaded(_))));
    assert!(matches!(sweep(&world, at(0.0), [1e9, 0.0, 0.0]), Err(WorldError::NotLoaded(_))));
    assert!(matches!(sweep(&world, at(0.0), [f64::NAN; 3]), Err(WorldError::OutsideWorld(_))));
    assert!(matches!(overlaps(&world, Aabb::new([0.0; 3], [1e4; 3])), Err(WorldError::RegionTooLarge(_))));
}
