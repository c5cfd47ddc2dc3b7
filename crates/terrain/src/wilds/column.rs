//! All that the chunks of one column share: the ground's heights, what covers it, and what stands on it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DVec2, IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, CHUNK_SIZE};
use tetravox_fit::internal::MARGIN;

use super::caves::CaveSystem;
use super::continent::Continent;
use super::cover::Layers;
use super::flora::{self, Growth, Planting, REACH, Species, Tuft};
use super::land::Sample;
use super::palette::Palette;
use crate::arithmetic::{floor, tiles};
use crate::clearing::clearing;
use crate::random::Lattice;

/// The corners along a side of what is fitted.
const SIDE: i32 = CHUNK_SIZE + 2 * MARGIN + 1;
/// The relief is sampled this far apart.
const STEP: i32 = 4;
/// Stands for the level of water where there is none.
const DRY: i32 = i32::MIN;

/// One vertical line of cells.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The layers of the ground's lowest corner here, and of the lowest near it.
    pub floor: i32,
    pub lowest_near: i32,
    pub layers: Layers,
    /// Water fills the open cells below this.
    pub water: i32,
    /// From here up, the water falls.
    pub fall: i32,
    pub tuft: Option<Tuft>,
    /// The highest layer that a building or a bridge has here. Nothing grows under it.
    pub roof: i32,
    pub patch: f64,
}

/// Cells are counted from the continent's corner.
pub(super) struct Column {
    pub corner: IVec2,
    heights: Vec<f64>,
    /// By `x + 32 z`.
    pub lines: Vec<Line>,
    /// The layers that the ground's surface passes through.
    pub surface: RangeInclusive<i32>,
    /// The highest layer that is not all air.
    pub top: i32,
    pub growths: Vec<(Species, Growth)>,
    pub buildings: Vec<(IVec3, Block)>,
    pub bridges: Vec<(IVec3, Block)>,
    pub caves: Arc<Option<CaveSystem>>,
    pub sites: Lattice,
}

fn index(corner: IVec2) -> usize {
    (corner.x + MARGIN + (corner.y + MARGIN) * SIDE) as usize
}

impl Column {
    pub(super) fn new(continent: &Continent, corner: IVec2, palette: &Palette) -> Self {
        let last = corner + CHUNK_SIZE - 1;
        let plantings =
            Vec::from_iter(flora::plantings(continent, [corner - REACH - MARGIN, last + 1 + REACH + MARGIN]));
        let mut samples = sample(continent, corner);
        level_footings(&mut samples, corner, &plantings);
        let cells = tiles(IVec2::ZERO, IVec2::splat(CHUNK_SIZE - 1), IVec2::ONE);
        let mut lines = Vec::from_iter(cells.map(|cell| line(continent, &samples, corner, cell)));

        let is_within =
            |[min, max]: [IVec2; 2], reach: i32| (min - last).max(corner - max).max_element() <= reach;
        let is_here = |(cell, _): &(IVec3, Block)| is_within([cell.xz(); 2], 0);
        let near =
            continent.buildings.iter().filter(|near| is_within([near.cell.xz(); 2], near.kind.radius()));
        let buildings =
            Vec::from_iter(near.flat_map(|building| building.blocks(&palette.kit)).filter(is_here));
        let near = continent.bridges.iter().filter(|bridge| is_within(bridge.bounds(), 0));
        let bridges = Vec::from_iter(near.flat_map(|bridge| bridge.blocks(palette)).filter(is_here));
        for (cell, _) in buildings.iter().chain(&bridges) {
            let line = &mut lines[(cell.xz() - corner).dot(IVec2::new(1, CHUNK_SIZE)) as usize];
            (line.tuft, line.roof) = (None, line.roof.max(cell.y));
        }

        let caves = continent.caves(corner);
        let underground = caves.iter().flat_map(|caves| &caves.plantings);
        let near = plantings.iter().chain(underground).filter(|plant| is_within([plant.foot.xz(); 2], REACH));
        let growths = Vec::from_iter(near.map(|plant| (plant.species, plant.grow(palette))));

        let near_heights = tiles(IVec2::NEG_ONE, IVec2::splat(CHUNK_SIZE + 1), IVec2::ONE)
            .map(|at| floor(samples[index(at)].height));
        let [low, high] = near_heights.fold([i32::MAX, i32::MIN], |[low, high], y| [low.min(y), high.max(y)]);
        let tops = growths.iter().map(|(_, growth)| growth.top()).chain(lines.iter().map(|line| line.water));
        let top =
            tops.chain(buildings.iter().chain(&bridges).map(|(cell, _)| cell.y)).fold(high + 2, i32::max);
        let heights = samples.iter().map(|sample| sample.height).collect();
        Self {
            corner,
            heights,
            lines,
            surface: low - 1..=high + 1,
            top,
            growths,
            buildings,
            bridges,
            caves,
            sites: continent.plant_sites,
        }
    }

    /// The ground's heights along x, from a corner in the column's own coordinates.
    pub(super) fn heights_from(&self, corner: IVec2) -> &[f64] {
        &self.heights[index(corner)..]
    }

    /// Below this there is only stone, but for caves.
    pub(super) fn bedrock(&self) -> i32 {
        self.buildings.iter().map(|(cell, _)| cell.y).fold(self.surface.start() - 5, i32::min)
    }

    pub(super) fn skyline(&self) -> RangeInclusive<i32> {
        let middle = (self.corner + CHUNK_SIZE / 2).as_dvec2();
        let lit = self.caves.iter().filter_map(|caves| {
            caves.floor_near(middle, 0.71 * f64::from(CHUNK_SIZE), self.surface.start() - 1)
        });
        lit.fold(self.bedrock(), i32::min)..=self.top
    }
}

/// The ground at each corner.
fn sample(continent: &Continent, corner: IVec2) -> Vec<Sample> {
    const COARSE: i32 = (SIDE - 1) / STEP + 1;
    let first = corner - MARGIN;
    let points = |side: i32| tiles(IVec2::ZERO, IVec2::splat(side - 1), IVec2::ONE);
    let coarse =
        Vec::from_iter(points(COARSE).map(|at| continent.land.relief.at((first + at * STEP).as_dvec2())));
    let refine = |at: IVec2| {
        let (before, after, part) =
            (at / STEP, (at + STEP - 1) / STEP, (at % STEP).as_dvec2() / f64::from(STEP));
        let row = |z: i32| {
            coarse[(before.x + z * COARSE) as usize].lerp(coarse[(after.x + z * COARSE) as usize], part.x)
        };
        continent.land.refine((first + at).as_dvec2(), row(before.y).lerp(row(after.y), part.y))
    };
    points(SIDE).map(refine).collect()
}

fn level_footings(samples: &mut [Sample], corner: IVec2, plantings: &[Planting]) {
    for ([min, max], level) in plantings.iter().filter_map(Planting::footing) {
        for at in tiles(min.max(corner - MARGIN), max.min(corner + CHUNK_SIZE + MARGIN), IVec2::ONE) {
            let sample = &mut samples[index(at - corner)];
            if sample.clearance.pad > 0.0 && sample.shore.distance > 2.5 {
                sample.height = level(at, sample.height);
            }
        }
    }
}

fn line(continent: &Continent, samples: &[Sample], corner: IVec2, cell: IVec2) -> Line {
    let around = |steps: [IVec2; 4]| steps.map(|step| &samples[index(cell + step)]);
    let corners = around([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]);
    let [a, b, c, d] =
        around([IVec2::NEG_ONE, IVec2::new(2, -1), IVec2::new(-1, 2), IVec2::splat(2)]).map(|at| at.height);
    let slope = DVec2::new(b + d - a - c, c + d - a - b).length() / 6.0;
    let lowest = corners.iter().map(|corner| corner.height).fold(f64::MAX, f64::min);

    let ground = corners[0];
    let habitat = continent.land.habitat(ground, DVec2::ZERO);
    let from_start = continent.start.map(|start| (corner + cell - start).extend(clearing().min().y).xzy());
    let is_lawn = from_start.is_some_and(|cell| clearing().contains(cell));
    let layers = if is_lawn { Layers::LAWN } else { Layers::of(ground, &habitat, slope) };
    let waters = corners.map(|corner| corner.water().unwrap_or(DRY));
    let water = waters.into_iter().fold(DRY, i32::max);
    let fall = corners
        .iter()
        .zip(waters)
        .map(|(corner, water)| floor(corner.height).max(water))
        .fold(water, i32::min);

    let is_fertile = slope < 1.0 && fall == water && !is_lawn;
    let depth = if water == DRY { 0.0 } else { f64::from(water) - lowest };
    let rng = &mut continent.plant_sites.rng(corner.x + cell.x, corner.y + cell.y);
    Line {
        floor: floor(lowest),
        lowest_near: floor(lowest.min(a).min(b).min(c).min(d)),
        layers,
        water,
        fall,
        tuft: is_fertile.then(|| flora::tuft(ground, &habitat, layers.cover, depth, rng)).flatten(),
        roof: i32::MIN,
        patch: ground.patch.y + 0.5 * ground.grain,
    }
}
