use std::collections::BTreeSet;

use glam::IVec3;
use tetravox_chunk::{CellPos, ChunkPos, LocalPos, Region, agonals, neighbours};

#[test]
fn a_cell_is_its_chunk_and_its_place_there_below_zero_too() {
    let limit = CellPos::LIMIT;
    for along in (-70..70).chain([-limit, 1 - limit, limit - 1, limit]) {
        let cell = CellPos::new(along, -along, along / 3);
        assert_eq!(cell.chunk().to_ivec3(), cell.to_ivec3().div_euclid(IVec3::splat(32)));
        assert_eq!(cell.local().to_ivec3(), cell.to_ivec3().rem_euclid(IVec3::splat(32)));
        assert_eq!(cell.chunk().cell(cell.local()), cell);
        assert_eq!(CellPos::containing(cell.center()), cell);
    }
    assert!(!CellPos::new(0, -limit - 1, 0).is_in_world());
    assert!(LocalPos::all().map(LocalPos::index).eq(0..LocalPos::COUNT));
}

#[test]
fn a_region_splits_into_its_chunks_without_loss() {
    let region = Region::new([33, -1, 5], [-2, 40, -33]);
    let parts = Vec::from_iter(region.by_chunk());
    assert_eq!(parts.len() as u128, region.chunk_count());
    assert!(parts.iter().all(|(chunk, part)| part.cells().all(|cell| cell.chunk() == *chunk)));
    let cells = BTreeSet::from_iter(parts.iter().flat_map(|(_, part)| part.cells()));
    assert_eq!(cells, BTreeSet::from_iter(region.cells()));
    assert_eq!(region.volume(), 36 * 42 * 39);
}

#[test]
fn the_largest_regions_do_not_overflow() {
    assert_eq!(Region::new([i32::MIN; 3], [i32::MAX; 3]).grown(9).volume(), 1 << 96);
    assert!(!ChunkPos::new(i32::MAX, 0, 0).origin().is_in_world());
}

#[test]
fn the_agonals_are_every_step_with_that_many_axes_once() {
    for dimensions in 0..=7u32 {
        let step = |number: i32| Vec::from_iter((0..dimensions).map(|axis| number / 3i32.pow(axis) % 3 - 1));
        for axes in 0..=8 {
            let mut expected = Vec::from_iter((0..3i32.pow(dimensions)).map(step));
            expected.retain(|step| step.iter().filter(|&&along| along != 0).count() == axes);
            let mut found = Vec::from_iter(agonals(dimensions as usize, axes));
            expected.sort();
            found.sort();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn neighbours_come_as_faces_then_edges_then_corners() {
    let axes = Vec::from_iter(neighbours().map(IVec3::length_squared));
    assert_eq!(axes, [[1; 6].as_slice(), &[2; 12], &[3; 8]].concat());
}
