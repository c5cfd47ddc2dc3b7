use std::collections::{BinaryHeap, HashMap, HashSet};

use glam::{DVec2, IVec2, Vec3Swizzles};
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos};
use tetravox_terrain::LandmarkKind::{self, *};
use tetravox_terrain::{Biome, Wilds};
use tetravox_world::Generator;

use super::{LANDS, places};
use crate::sample::bound;

#[test]
fn every_seed_has_a_peak_of_600_within_4000_of_the_start() {
    let others = (100..108).map(Wilds::new);
    for wilds in LANDS.iter().map(|(wilds, _)| wilds.clone()).chain(others) {
        let grid = (-80..=80).flat_map(|z| (-80..=80).map(move |x| IVec2::new(x, z).as_dvec2() * 50.0));
        let near = grid.filter(|point| point.length() < 4000.0);
        let highest = near.map(|point| wilds.height_at(point.x, point.y)).fold(0.0, f64::max);
        assert!((600.0..1000.0).contains(&highest), "{wilds:?}: {highest}");
    }
}

#[test]
fn there_are_reasons_to_travel() {
    for (wilds, landmarks) in &*LANDS {
        let least: [(LandmarkKind, usize); 6] =
            [(Summit, 1), (Village, 8), (Ruin, 10), (Bridge, 2), (Waterfall, 10), (Cavern, 100)];
        for (kind, least) in least {
            assert!(places(landmarks, kind).count() >= least, "{wilds:?} has too few of {kind:?}");
        }
    }
}

/// The width is that of a disc with a patch's area, and the median is that of the land's area.
#[test]
fn at_least_eight_biomes_lie_in_patches_of_500_to_2000_blocks() {
    const STEP: i32 = 64;
    for (wilds, _) in &*LANDS {
        let points = (-120..60).flat_map(|z| (-90..90).map(move |x| IVec2::new(x, z)));
        let biome = |point: IVec2| (point, wilds.biome_at((point.x * STEP).into(), (point.y * STEP).into()));
        let mut map: HashMap<_, _> =
            points.clone().map(biome).filter(|&(_, biome)| biome != Biome::Sea).collect();
        let (mut widths, mut kinds) = (Vec::new(), HashSet::new());
        for first in points {
            let Some(own) = map.remove(&first) else { continue };
            let (mut open, mut area) = (vec![first], 0);
            while let Some(point) = open.pop() {
                area += 1;
                for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| point + step) {
                    if map.get(&next) == Some(&own) {
                        map.remove(&next);
                        open.push(next);
                    }
                }
            }
            let width = (f64::from(area) * 4.0 / std::f64::consts::PI).sqrt() * f64::from(STEP);
            widths.extend(std::iter::repeat_n(width as i32, area as usize));
            kinds.extend((width >= 500.0).then_some(own));
        }
        widths.sort_unstable();
        let [low, median, high] = [10, 50, 90].map(|share| widths[widths.len() * share / 100]);
        println!("{wilds:?}: {} biomes, {low} to {high} blocks across, median {median}", kinds.len());
        assert!(kinds.len() >= 8 && low >= 400 && (500..=2000).contains(&median));
    }
}

#[test]
fn from_a_waterfall_water_leads_down_to_the_sea_without_ever_rising() {
    for (wilds, landmarks) in &*LANDS {
        for fall in places(landmarks, Waterfall).step_by(9).take(3) {
            let level = |at: IVec2| wilds.water_at(at.x.into(), at.y.into()).map(|level| level as i32);
            let start = (fall.xz() / 2.0).round().as_ivec2() * 2;
            let mut open = BinaryHeap::from([(-level(start).expect("a fall is wet"), start.to_array())]);
            let mut seen = HashSet::from([start]);
            while let Some((depth, at)) = open.pop().filter(|&(depth, _)| depth < 0) {
                for next in (0..9).map(|step| IVec2::from(at) + 2 * IVec2::new(step % 3 - 1, step / 3 - 1)) {
                    let lower = level(next).filter(|&level| level <= -depth && seen.insert(next));
                    open.extend(lower.map(|level| (-level, next.to_array())));
                }
            }
            assert!(seen.iter().any(|&at| level(at) == Some(0)), "{wilds:?} from {fall}");
        }
    }
}

#[test]
fn continents_meet_in_deep_water_and_do_not_repeat() {
    let wilds = &LANDS[0].0;
    let heights = Vec::from_iter((0..24_000).map(|x| wilds.height_at(x.into(), -2500.0)));
    let mut steps_at_sea =
        heights.windows(2).filter(|pair| pair[0] < -40.0).map(|pair| (pair[1] - pair[0]).abs());
    assert!(steps_at_sea.clone().count() > 500 && steps_at_sea.all(|step| step < 1.0));
    assert!(heights[..2000].iter().zip(&heights[11_520..]).all(|(here, there)| here != there));
}

#[test]
fn places_outside_the_world_are_harmless() {
    let (wilds, _) = bound(LANDS[1].0.clone());
    for far in [i32::MIN, i32::MAX] {
        assert_eq!(wilds.generate(ChunkPos::new(far, 0, far)).unwrap(), Chunk::AIR);
        assert!(wilds.generate(ChunkPos::new(0, far, 0)).unwrap().as_uniform().is_some());
        assert!(!wilds.skyline(ColumnPos::new(far, far)).is_empty());
        assert_eq!(wilds.overview(IVec2::splat(far), far, 1).map(|surfaces| surfaces.len()), Some(1));
    }
    for far in [f64::NAN, f64::INFINITY, -1e300] {
        assert!(wilds.height_at(far, far).is_finite());
        assert!(wilds.landmarks(0.0, 0.0, -far.abs()).iter().all(|found| found.position.xz() == DVec2::ZERO));
    }
}
