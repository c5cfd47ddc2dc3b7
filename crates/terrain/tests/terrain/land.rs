use std::collections::HashSet;
use std::sync::LazyLock;

use glam::IVec3;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, ColumnPos, Material, Materials, Region};
use tetravox_light::internal::SkyScan;
use tetravox_shape::{Face, Section, Shape};
use tetravox_terrain::Hills;
use tetravox_world::Generator;

use crate::sample::{HEIGHTS, Sample, holds};

const SIDES: [Face; 4] = [Face::NegX, Face::PosX, Face::NegZ, Face::PosZ];

/// Land around the spawn, in the wild, and at the edge of the world.
static LANDS: LazyLock<Vec<(Hills, Sample)>> = LazyLock::new(|| {
    let places =
        [(1, -5, -6, 10), (2, -5, -6, 10), (3, 700, -90, 8), (u64::MAX, -(1 << 25), (1 << 25) - 6, 6)];
    let sample =
        |(seed, x, z, side)| (Hills::new(seed), Sample::new(Hills::new(seed), ColumnPos::new(x, z), side));
    places.map(sample).into()
});

fn samples() -> impl Iterator<Item = &'static Sample> {
    LANDS.iter().map(|(_, sample)| sample)
}

#[test]
fn water_meets_no_air_below_sea_level() {
    let mut shore_cells = 0;
    for sample in samples() {
        let water = sample.material("water");
        for (cell, block) in sample.find(|block| holds(block, water)) {
            assert!(cell.y < 0 && block.shape_where(Material::is_air).volume() == 0, "{cell}");
            shore_cells += usize::from(block.is_shaped());
            for face in Face::ALL.into_iter().filter(|&face| face != Face::PosY || cell.y < -1) {
                let wet = block.shape_where(Material::is_liquid).section(face);
                let filled = sample.get(cell + face.normal()).shape_where(|material| !material.is_air());
                assert!(filled.section(face.opposite()).covers(wet), "a dry notch beside {cell}");
            }
        }
    }
    assert!(shore_cells > 1000);
}

#[test]
fn trunks_are_whole_from_the_ground_to_the_crown() {
    let mut feet = 0;
    for sample in samples() {
        let logs = ["log", "birch_log"].map(|name| sample.material(name));
        let is_trunk = |block| logs.into_iter().any(|log| holds(block, log));
        for (cell, _) in sample.find(is_trunk) {
            let [below, above] = [IVec3::NEG_Y, IVec3::Y].map(|step| sample.get(cell + step));
            assert!(
                is_trunk(below) || below.opaque_section(Face::PosY) == Section::FULL,
                "a gap under {cell}"
            );
            assert!(is_trunk(above) || sample.get(cell).parts().count() == 2, "a bare top at {cell}");
            let beside = SIDES.into_iter().filter(|face| is_trunk(sample.get(cell + face.normal())));
            assert_eq!(beside.count(), 2, "a split trunk at {cell}");
            feet += usize::from(!is_trunk(below));
        }
    }
    assert!(feet > 1000);
}

#[test]
fn the_skyline_holds_all_that_ends_daylight() {
    for (hills, sample) in &*LANDS {
        for column in
            sample.chunks.keys().filter(|position| position.y == 0).map(|position| position.column())
        {
            let skyline = hills.skyline(column);
            let mut scan = SkyScan::new();
            for y in HEIGHTS.rev() {
                let chunk = &sample.chunks[&column.chunk(y)];
                scan.descend(y, chunk, &Materials::new());
                let mut layers = chunk.rows().chunks(32).zip(32 * y..);
                assert!(
                    layers.all(|(rows, y)| y <= *skyline.end() || rows.iter().all(|row| row.occupied() == 0))
                );
            }
            let lowest = scan.finish().lowest();
            assert!(lowest >= *skyline.start(), "{column:?}: {lowest} is below {skyline:?}");
        }
    }
}

#[test]
fn the_blocks_follow_the_smooth_height() {
    let mut random = fastrand::Rng::with_seed(4);
    for (hills, sample) in &*LANDS {
        let (min, max) = (sample.region.min(), sample.region.max());
        let follows = |_: &i32| {
            let (x, z) = (random.i32(min.x..=max.x), random.i32(min.z..=max.z));
            let y = hills.height_at(f64::from(x) + 0.5, f64::from(z) + 0.5).round() as i32;
            let rock = |y| sample.get([x, y, z]).shape_where(Material::is_opaque).volume();
            rock(y - 2) > 192 && rock(y + 1) < 192
        };
        // Cliffs, caves and boulders are the rest.
        assert!((0..1000).filter(follows).count() > 930);
    }
}

#[test]
fn the_spawn_faces_a_level_lawn_for_any_seed() {
    for seed in (0..24).chain([1 << 32, u64::MAX]) {
        let hills = Hills::new(seed);
        let (clearing, spawn) = (hills.clearing(), CellPos::containing(hills.spawn()));
        assert_eq!(clearing.size().to_array(), [80, 1, 64]);
        assert!(clearing.contains(spawn) && spawn.z > clearing.max().z - 4);
        let sample = Sample::new(hills, ColumnPos::new(-2, -2), 4);
        let lawn = Block::cube(sample.material("grass"));
        assert!(clearing.moved(IVec3::NEG_Y).cells().all(|cell| sample.get(cell) == lawn), "seed {seed}");
        let above = Region::new(clearing.min(), clearing.max() + IVec3::Y * 24);
        assert!(above.cells().all(|cell| sample.get(cell).is_air()), "seed {seed}");
    }
}

#[test]
fn every_kind_of_land_lies_near_the_spawn() {
    for sample in samples().take(2) {
        let seen: HashSet<_> =
            sample.find(Block::is_shaped).flat_map(|(_, it)| [it.material(), it.fill()]).collect();
        for name in ["grass", "sand", "snow", "stone", "red_rock", "water", "leaves", "pine_leaves"] {
            assert!(seen.contains(&sample.material(name)), "no {name}");
        }
        let is_ceiling =
            |block: Block| block.fill().is_air() && block.opaque_section(Face::PosY) == Section::FULL;
        let ceilings = sample.find(|block| block.is_shaped() && is_ceiling(block));
        let (deep, high): (Vec<_>, Vec<_>) = ceilings.partition(|(cell, _)| cell.y < 0);
        assert!(deep.len() > 100 && high.len() > 100, "caves: {} and {}", deep.len(), high.len());
    }
}

#[test]
fn cubes_are_the_same_land_without_shapes() {
    let [shaped, cubes] =
        [Hills::new(1), Hills::new(1).cubes()].map(|hills| Sample::new(hills, ColumnPos::new(-2, -5), 4));
    assert_eq!(cubes.find(Block::is_shaped).count(), 0);
    for (cell, block) in shaped.find(|block| block.shape() == Shape::CUBE && block.material().is_opaque()) {
        assert_eq!(cubes.get(cell), block, "{cell}");
    }
}
