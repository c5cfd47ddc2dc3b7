//! The data that the chunks of one column share: heights, ground materials, caves and features.

use std::ops::{Range, RangeInclusive};

use glam::{IVec2, Vec3Swizzles};
use tetravox_chunk::{CHUNK_SIZE, ColumnPos};
use tetravox_fit::Ground;
use tetravox_fit::internal::GroundExt;

use super::caves::CaveSpans;
use super::cover::{Bedrock, cover, shore};
use super::models::{Models, REACH};
use super::palette::TerrainMaterial;
use super::sampler::{Land, TerrainSample};
use super::scenery::{self, FOOTING_RADIUS, Feature};

/// The corners sampled along a side for the fit: the column's, and one more at each end.
const SAMPLES_PER_SIDE: i32 = CHUNK_SIZE + 3;

/// The materials of the ground along a vertical line of corners.
#[derive(Clone, Copy)]
pub(super) struct GroundLayers {
    pub cover: TerrainMaterial,
    pub shore: TerrainMaterial,
    pub bedrock: Bedrock,
    /// Whether dirt lies under the cover.
    pub has_soil: bool,
}

impl GroundLayers {
    fn new(sample: &TerrainSample) -> Self {
        let cover = cover(sample);
        Self {
            cover,
            shore: shore(sample),
            bedrock: Bedrock::under(sample),
            has_soil: cover >= TerrainMaterial::Grass && sample.peak.is_none(),
        }
    }
}

pub(super) struct Column {
    pub ground: Ground,
    /// The [surface](Ground::surface) of each vertical line of cells, indexed by `x + 32 z`.
    pub surfaces: Vec<Range<i32>>,
    corner_layers: Vec<GroundLayers>,
    cave_spans: Vec<CaveSpans>,
    /// The cells that caves may carve: a line's x and z, and some heights. They may overlap.
    pub carved: Vec<(IVec2, Range<i32>)>,
    pub features: Vec<Feature>,
    /// The lowest cell that is shaped or has none above it, were there no caves.
    pub bottom: i32,
    /// Everything from here up is air.
    pub top: i32,
}

fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new(index % side, index / side))
}

fn index(corner: IVec2) -> usize {
    (corner.x + 1 + (corner.y + 1) * SAMPLES_PER_SIDE) as usize
}

/// The indices of the four corners of a line of cells, ordered by x and then z.
fn around(line: IVec2) -> [usize; 4] {
    [[0, 0], [1, 0], [0, 1], [1, 1]].map(|step| index(line + IVec2::from(step)))
}

impl Column {
    pub(super) fn new(land: &Land, models: &Models, position: ColumnPos) -> Self {
        let min = position.chunk(0).origin().to_ivec3().xz();
        let max = min + (CHUNK_SIZE - 1);
        let sampler = land.sampler(min - (REACH + FOOTING_RADIUS), max + (REACH + FOOTING_RADIUS));
        let features = scenery::features(&sampler, land.plant_sites, models, [min, max]);
        let mut samples: Vec<TerrainSample> =
            square(SAMPLES_PER_SIDE).map(|at| sampler.sample((min + at - 1).as_dvec2())).collect();
        features.iter().for_each(|&feature| level_under(feature, min, &mut samples));

        let ground =
            Ground::faceted(position, |x, z| samples[index(IVec2::new(x as i32, z as i32) - min)].height);
        let surfaces: Vec<_> = square(CHUNK_SIZE).map(|line| ground.surface(line.x, line.y)).collect();
        let cave_spans: Vec<_> = samples.iter().map(CaveSpans::new).collect();
        let crowns = features.iter().map(|feature| feature.foot.y + feature.model(models).height);
        Self {
            corner_layers: samples.iter().map(GroundLayers::new).collect(),
            carved: carved(&cave_spans, &surfaces),
            bottom: surfaces.iter().map(|surface| surface.start - 1).min().unwrap_or(0),
            top: surfaces.iter().map(|surface| surface.end).chain(crowns).fold(0, i32::max),
            ground,
            surfaces,
            cave_spans,
            features,
        }
    }

    /// The heights between which daylight ends. It falls into the caves that break the surface.
    pub(super) fn skyline(&self) -> RangeInclusive<i32> {
        let is_open = |(line, span): &(IVec2, Range<i32>)| span.end >= self.surface(*line).start;
        let open_lines = self.carved.chunk_by(|a, b| a.0 == b.0).filter(|spans| spans.iter().any(is_open));
        let floors = open_lines.flatten().map(|(_, span)| span.start - 1);
        floors.fold(self.bottom.max(-1), i32::min)..=self.top - 1
    }

    pub(super) fn surface(&self, line: IVec2) -> &Range<i32> {
        &self.surfaces[(line.x + CHUNK_SIZE * line.y) as usize]
    }

    pub(super) fn corner_layers(&self, line: IVec2) -> [GroundLayers; 4] {
        around(line).map(|corner| self.corner_layers[corner])
    }

    /// The values at a cell's corners, with the caves taken out of the ground.
    pub(super) fn depths(&self, line: IVec2, y: i32) -> [f64; 8] {
        let (depths, corner_layers) = (self.ground.depths([line.x, y, line.y]), around(line));
        std::array::from_fn(|corner| {
            let cave_spans = &self.cave_spans[corner_layers[corner & 1 | corner >> 1 & 2]];
            depths[corner].min(cave_spans.distance_at(y + (corner >> 1 & 1) as i32))
        })
    }
}

fn level_under(feature: Feature, min: IVec2, samples: &mut [TerrainSample]) {
    for step in square(2 * FOOTING_RADIUS + 1).map(|at| at - FOOTING_RADIUS) {
        let corner = feature.foot.xz() + step - min;
        if corner.min_element() >= -1 && corner.max_element() < SAMPLES_PER_SIDE - 1 {
            let sample = &mut samples[index(corner)];
            sample.height = feature.levelled(step, sample.height);
        }
    }
}

fn carved(cave_spans: &[CaveSpans], surfaces: &[Range<i32>]) -> Vec<(IVec2, Range<i32>)> {
    let mut carved: Vec<(IVec2, Range<i32>)> = Vec::new();
    for (line, surface) in square(CHUNK_SIZE).zip(surfaces) {
        let spans = around(line).into_iter().flat_map(|corner| cave_spans[corner].spans());
        for span in spans.map(|span| span.start..span.end.min(surface.end)).filter(|span| !span.is_empty()) {
            match carved.last_mut() {
                Some((at, last)) if *at == line && last.start <= span.end && span.start <= last.end => {
                    *last = last.start.min(span.start)..last.end.max(span.end);
                }
                _ => carved.push((line, span)),
            }
        }
    }
    carved
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each column near the spawn, with its lowest x and z.
    fn columns(land: &Land, models: &Models) -> impl Iterator<Item = (IVec2, Column)> {
        let positions = square(12).map(|at| at - IVec2::new(6, 8));
        positions.map(|at| (at * CHUNK_SIZE, Column::new(land, models, ColumnPos::new(at.x, at.y))))
    }

    #[test]
    fn neighbours_agree_on_every_corner_of_their_border() {
        let columns: Vec<_> = columns(&Land::new(1), &Models::new()).collect();
        let pairs = |apart: usize| columns.iter().zip(&columns[apart..]);
        // The bit of a corner's index that steps across the border.
        for (step, bit, pairs) in [(IVec2::X, 1, pairs(1)), (IVec2::Y, 4, pairs(12))] {
            for ((min, near), (_, far)) in pairs.filter(|(a, b)| b.0 - a.0 == step * CHUNK_SIZE) {
                for line in (0..CHUNK_SIZE).map(|along| (1 - step) * along) {
                    for y in -60..110 {
                        let last = near.depths(line + step * (CHUNK_SIZE - 1), y);
                        assert_eq!(last[bit], far.depths(line, y)[0], "{min} {line} {y}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_column_knows_every_feature_that_reaches_into_it() {
        let (land, models) = (Land::new(1), Models::new());
        for (min, column) in columns(&land, &models) {
            let reaches = |feature: &&Feature| {
                let mut cells =
                    feature.model(&models).body.iter().map(|(step, _)| (feature.foot + step).xz() - min);
                cells.any(|cell| cell.min_element() >= 0 && cell.max_element() < CHUNK_SIZE)
            };
            let feet = |features: &[Feature]| {
                features.iter().filter(reaches).map(|feature| feature.foot).collect::<Vec<_>>()
            };
            let sampler = land.sampler(min - 40, min + 72);
            let around = scenery::features(&sampler, land.plant_sites, &models, [min - 24, min + 56]);
            assert_eq!(feet(&column.features), feet(&around), "{min}");
        }
    }
}
