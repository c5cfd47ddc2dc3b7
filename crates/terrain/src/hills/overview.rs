//! The hills from far away: the same heights and covers, with sea and treetops laid over them.

use glam::{IVec2, Vec3Swizzles};
use tetravox_world::Surface;

use super::Hills;
use super::cover::{Bedrock, SHORE_LINE, cover, shore};
use super::models::REACH;
use super::palette::Substance;
use super::scenery::{self, FOOTING};
use super::survey::Place;

/// Up to this spacing, each tree stands where it really does.
const SINGLE_TREES: i32 = 4;
/// The height of a forest whose trees are too small to tell apart.
const CANOPY: f64 = 8.0;

impl Hills {
    pub(super) fn surfaces(&self, min: IVec2, spacing: i32, side: i32) -> Vec<Surface> {
        let spacing = spacing.max(1);
        let max = min + spacing * (side - 1);
        let points = (0..side * side).map(|index| min + IVec2::new(index % side, index / side) * spacing);
        if spacing > SINGLE_TREES {
            let places = self.land.sparse_places([min, max], points.clone());
            return points.zip(places).map(|(point, place)| self.with_canopy(point, &place)).collect();
        }
        let survey = self.land.survey(min - (REACH + FOOTING), max + (REACH + FOOTING));
        let mut surfaces = Vec::from_iter(points.map(|point| self.surface(&survey.place(point.as_dvec2()))));
        for prop in scenery::props(&survey, self.land.plant_sites, &self.models, [min, max]) {
            for (step, _) in &prop.model(&self.models).body {
                let (from_min, top) = ((prop.foot + step).xz() - min, f64::from(prop.foot.y + step.y + 1));
                let point = from_min / spacing;
                if point * spacing == from_min && point.min_element() >= 0 && point.max_element() < side {
                    let surface = &mut surfaces[(point.x + point.y * side) as usize];
                    if top > surface.height {
                        (surface.height, surface.cover) = (top, self.palette[prop.body]);
                    }
                }
            }
        }
        surfaces
    }

    fn surface(&self, place: &Place) -> Surface {
        let top = match place.height {
            ..-0.5 => Substance::Water,
            height if height < SHORE_LINE.into() => shore(place),
            _ => cover(place),
        };
        Surface::new(place.height.max(0.0), self.palette[top], self.palette[Bedrock::under(place).at(0)])
    }

    fn with_canopy(&self, point: IVec2, place: &Place) -> Surface {
        let mut surface = self.surface(place);
        if let Some(leaves) = scenery::crown(place, &mut self.land.plant_sites.dice(point.x, point.y)) {
            (surface.height, surface.cover) = (surface.height + CANOPY, self.palette[leaves]);
        }
        surface
    }
}
