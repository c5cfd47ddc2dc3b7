use std::collections::HashSet;
use std::sync::LazyLock;

use glam::{DVec3, IVec3};
use tetravox_chunk::{Block, CellPos, Material, Region};
use tetravox_light::internal::SkyScan;
use tetravox_shape::{Face, Section, Solid};
use tetravox_terrain::LandmarkKind::{self, *};
use tetravox_terrain::Wilds;
use tetravox_world::Generator;

use super::{LANDS, around, places};
use crate::sample::{Sample, holds};

/// The land around the nearest landmark of each kind, in two seeds.
static SIGHTS: LazyLock<Vec<(&Wilds, LandmarkKind, DVec3, Sample)>> = LazyLock::new(|| {
    let kinds = [Village, Ruin, Bridge, Waterfall, CaveMouth, Summit];
    let sights = LANDS[..2].iter().flat_map(|land| kinds.map(|kind| (land, kind)));
    let sample = |((wilds, landmarks), kind): (&'static (Wilds, Vec<_>), _)| {
        let place = places(landmarks, kind).next().unwrap();
        (wilds, kind, place, around(wilds, place, if kind == CaveMouth { 5 } else { 2 }))
    };
    sights.map(sample).collect()
});

fn sights(wanted: LandmarkKind) -> impl Iterator<Item = (&'static Wilds, DVec3, &'static Sample)> {
    SIGHTS
        .iter()
        .filter(move |sight| sight.1 == wanted)
        .map(|(wilds, _, place, sample)| (*wilds, *place, sample))
}

fn rock(block: Block) -> Solid {
    block.solid_where(Material::is_opaque)
}

#[test]
fn under_a_quarter_of_the_grass_is_level() {
    let (mut level, mut all) = (0.0, 0.0);
    for (wilds, landmarks) in &*LANDS {
        for place in places(landmarks, CaveMouth).step_by(12).take(10) {
            let sample = around(wilds, place + DVec3::X * 90.0, 0);
            let grasses = ["grass", "lush_grass", "dry_grass"].map(|name| sample.material(name));
            for (cell, block) in sample.find(|block| grasses.iter().any(|&grass| holds(block, grass))) {
                let is_covered = rock(sample.get(cell + IVec3::Y)).section(Face::NegY) != Section::EMPTY;
                for polygon in
                    rock(block).polygons().filter(|polygon| polygon.face().is_none() || !is_covered)
                {
                    let plan = polygon.area() * polygon.normal().y.max(0.0);
                    (level, all) = (level + if polygon.normal().y > 0.9999 { plan } else { 0.0 }, all + plan);
                }
            }
        }
    }
    println!("{:.1}% of {all:.0} blocks of grass are level", 100.0 * level / all);
    assert!(all > 10_000.0 && level < 0.25 * all);
}

#[test]
fn the_ground_has_no_more_walls_between_chunks_than_within_them() {
    // On the borders, and halfway between them.
    let mut walls = [0; 2];
    for (_, _, _, sample) in SIGHTS.iter().filter(|sight| matches!(sight.1, Waterfall | CaveMouth | Summit)) {
        for (cell, block) in sample.find(|block| block.is_shaped() && block.prop().is_none()) {
            for face in [Face::PosX, Face::PosY, Face::PosZ] {
                let (next, along) = (sample.get(cell + face.normal()), cell.to_ivec3().dot(face.normal()));
                let is_fold = |block: Block| block.solid().shape().is_none();
                if along & 15 == 15 && (is_fold(block) || is_fold(next)) {
                    let differs = rock(block).section(face) != rock(next).section(face.opposite());
                    walls[usize::from(along & 31 == 15)] += usize::from(differs);
                }
            }
        }
    }
    assert!(walls[0] <= walls[1] * 3 / 2 + 10, "{walls:?}");
}

#[test]
fn water_stands_beside_air_only_where_it_falls() {
    let (mut leaks, mut held, mut falling) = (Vec::new(), 0, 0);
    for (_, _, _, sample) in &*SIGHTS {
        for (cell, block) in sample.find(|block| block.liquid().is_some()) {
            let is_falling = |block: Block| block.liquid().is_some() && block.liquid_height() < 1.0;
            falling += usize::from(is_falling(block));
            for face in Face::ALL.into_iter().filter(|&face| face != Face::PosY && !is_falling(block)) {
                let next = sample.get(cell + face.normal());
                let is_sealed = rock(block).section(face).seals_with(rock(next).section(face.opposite()));
                if is_sealed || next.liquid().is_some() {
                    held += 1;
                } else {
                    leaks.push(cell);
                }
            }
        }
    }
    println!("{} leaks, {held} held, {falling} falling: {:?}", leaks.len(), &leaks[..leaks.len().min(20)]);
    assert!(falling > 50 && leaks.len() * 2000 < held);
}

#[test]
fn the_skyline_holds_all_that_ends_daylight() {
    for (wilds, kind, place, sample) in SIGHTS.iter().filter(|sight| sight.1 != Summit) {
        let (wilds, _) = crate::sample::bound((*wilds).clone());
        let middle = CellPos::containing(*place).chunk();
        for column in sample
            .chunks
            .keys()
            .filter(|at| at.y == middle.y && (at.x - middle.x).abs() < 2)
            .map(|at| at.column())
        {
            let skyline = wilds.skyline(column);
            let [bottom, top] = [skyline.start(), skyline.end()].map(|y| y.div_euclid(32));
            assert_eq!(wilds.generate(column.chunk(top + 1)).unwrap().count(), 0, "{kind:?} {column:?}");
            let mut scan = SkyScan::new();
            (bottom..=top)
                .rev()
                .for_each(|y| scan.descend(y, &wilds.generate(column.chunk(y)).unwrap(), &sample.materials));
            assert!(scan.is_done(), "{kind:?} {column:?}");
        }
    }
}

#[test]
fn a_mouth_leads_to_a_cavern_that_glows() {
    for (wilds, mouth, sample) in sights(CaveMouth) {
        let inner = Region::new(sample.region.min() + IVec3::ONE, sample.region.max() + IVec3::NEG_ONE);
        let is_underground =
            |cell: CellPos| f64::from(cell.y) < wilds.height_at(cell.x.into(), cell.z.into()) - 2.0;
        let first = CellPos::containing(mouth - DVec3::Y * 4.0);
        let (mut seen, mut open) = (HashSet::from([first]), vec![first]);
        while let Some(cell) = open.pop() {
            let next =
                Face::ALL.map(|face| cell + face.normal()).into_iter().filter(|&next| inner.contains(next));
            open.extend(next.filter(|&next| {
                rock(sample.get(next)) == Solid::AIR && seen.insert(next) && is_underground(next)
            }));
        }
        let near = wilds.landmarks(mouth.x, mouth.z, 130.0);
        let reached = |cavern: DVec3| {
            Region::from(CellPos::containing(cavern)).grown(2).cells().any(|cell| seen.contains(&cell))
        };
        assert!(places(&near, Cavern).any(reached), "{wilds:?} at {mouth}");
        let shines = |cell: &&CellPos| {
            let prop = sample.get(**cell).prop();
            prop.is_some_and(|prop| {
                sample.materials.prop_definition(prop.prop()).state(prop.state()).light != [0; 3]
            })
        };
        assert!(seen.iter().filter(shines).count() > 30, "{wilds:?} at {mouth}");
    }
}

#[test]
fn a_village_has_lanes_and_doors_that_stand_on_floors() {
    for (_, _, sample) in sights(Village) {
        let is_door = |block: Block| {
            block
                .prop()
                .is_some_and(|prop| sample.materials.prop_definition(prop.prop()).name.ends_with("door"))
        };
        let doors = Vec::from_iter(
            sample.find(|block| is_door(block) && block.prop().is_some_and(|door| door.part().y == 0)),
        );
        assert!(doors.len() >= 4, "{} doors", doors.len());
        for (cell, _) in doors {
            assert!(
                is_door(sample.get(cell + IVec3::Y)) && !sample.get(cell + IVec3::NEG_Y).is_air(),
                "{cell}"
            );
        }
        let path = sample.material("path");
        assert!(sample.find(|block| holds(block, path)).count() > 500);
    }
}

#[test]
fn a_bridge_carries_its_road_over_water() {
    for (wilds, middle, sample) in sights(Bridge) {
        let level = wilds.water_at(middle.x, middle.z).expect("a bridge's middle is over water");
        let line = Region::new(
            CellPos::containing(middle.with_y(level)),
            CellPos::containing(middle + DVec3::Y * 3.0),
        );
        assert!(line.cells().any(|cell| holds(sample.get(cell), sample.material("paving"))), "{middle}");
    }
}

#[test]
fn the_clearing_is_a_bare_level_lawn_on_solid_ground() {
    for (wilds, _) in &*LANDS {
        let (sample, lawn) = (around(wilds, DVec3::ZERO, 2), wilds.clearing());
        for cell in lawn.cells() {
            assert_eq!(sample.get(cell + IVec3::NEG_Y), sample.material("grass").into(), "{wilds:?} {cell}");
            assert!(
                (1..12).all(|depth| rock(sample.get(cell + IVec3::NEG_Y * depth)) == Solid::CUBE),
                "{wilds:?} {cell}"
            );
            assert!((0..40).all(|up| sample.get(cell + IVec3::Y * up).is_air()), "{wilds:?} {cell}");
        }
    }
}
