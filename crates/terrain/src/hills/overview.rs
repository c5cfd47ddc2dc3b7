//! The hills for distant levels of detail: the same heights and covers, with sea and treetops laid over them.

use glam::{IVec2, Vec3Swizzles};
use tetravox_world::Surface;

use super::Hills;
use super::cover::{Bedrock, SHORE_LINE, cover, shore};
use super::models::REACH;
use super::palette::TerrainMaterial;
use super::sampler::TerrainSample;
use super::scenery::{self, FOOTING_RADIUS};

/// Up to this spacing, each tree stands where it really does.
const MAX_SPACING_FOR_TREES: i32 = 4;
/// The height of a forest whose trees are too small to tell apart.
const CANOPY_HEIGHT: f64 = 8.0;

impl Hills {
    pub(super) fn surfaces(&self, min: IVec2, spacing: i32, side: i32) -> Vec<Surface> {
        let spacing = spacing.max(1);
        let max = min + spacing * (side - 1);
        let points = (0..side * side).map(|index| min + IVec2::new(index % side, index / side) * spacing);
        if spacing > MAX_SPACING_FOR_TREES {
            let samples = self.land.sparse_samples([min, max], points.clone());
            return points.zip(samples).map(|(point, sample)| self.with_canopy(point, &sample)).collect();
        }
        let sampler = self.land.sampler(min - (REACH + FOOTING_RADIUS), max + (REACH + FOOTING_RADIUS));
        let mut surfaces =
            Vec::from_iter(points.map(|point| self.surface(&sampler.sample(point.as_dvec2()))));
        for feature in scenery::features(&sampler, self.land.plant_sites, &self.models, [min, max]) {
            for (step, _) in &feature.model(&self.models).body {
                let (from_min, top) =
                    ((feature.foot + step).xz() - min, f64::from(feature.foot.y + step.y + 1));
                let point = from_min / spacing;
                if point * spacing == from_min && point.min_element() >= 0 && point.max_element() < side {
                    let surface = &mut surfaces[(point.x + point.y * side) as usize];
                    if top > surface.height {
                        (surface.height, surface.cover) = (top, self.palette[feature.body]);
                    }
                }
            }
        }
        surfaces
    }

    fn surface(&self, sample: &TerrainSample) -> Surface {
        let top = match sample.height {
            ..-0.5 => TerrainMaterial::Water,
            height if height < SHORE_LINE.into() => shore(sample),
            _ => cover(sample),
        };
        Surface::new(sample.height.max(0.0), self.palette[top], self.palette[Bedrock::under(sample).at(0)])
    }

    fn with_canopy(&self, point: IVec2, sample: &TerrainSample) -> Surface {
        let mut surface = self.surface(sample);
        if let Some(leaves) = scenery::crown(sample, &mut self.land.plant_sites.rng(point.x, point.y)) {
            (surface.height, surface.cover) = (surface.height + CANOPY_HEIGHT, self.palette[leaves]);
        }
        surface
    }
}
