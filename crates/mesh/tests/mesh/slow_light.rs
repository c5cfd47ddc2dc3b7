//! The light of a vertex, worked out cell by cell.

use glam::IVec3;
use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{Material, Materials, Neighbourhood, Region};
use tetravox_light::internal::{ChunkLight, Surroundings};
use tetravox_mesh::internal::CornerLight;
use tetravox_shape::internal::SolidExt;
use tetravox_shape::{Face, Solid};

pub(crate) struct SlowLight<'a> {
    chunks: &'a Neighbourhood,
    materials: &'a Materials,
    light: ChunkLight,
}

impl<'a> SlowLight<'a> {
    pub(crate) fn new(surroundings: &'a Surroundings, materials: &'a Materials) -> Self {
        Self { chunks: surroundings.chunks(), materials, light: ChunkLight::compute(surroundings, materials) }
    }

    /// Whether it is the light at a point, given in quarters, as the cell `viewer` sees it.
    pub(crate) fn is_at(&self, found: CornerLight, point: IVec3, viewer: IVec3) -> bool {
        let (mut levels, mut opaque) = ([0.0; 4], 0.0);
        for corner in Region::new(point >> 2, (point + 3) >> 2).cells().map(|corner| corner.to_ivec3()) {
            let weight = f64::from((4 - (4 * corner - point).abs()).element_product()) / 64.0;
            let eight =
                Region::new(corner - 1, corner).cells().map(|cell| self.solid(cell.to_ivec3()).volume());
            opaque += weight * f64::from(eight.sum::<u32>()) / (8.0 * 384.0);
            levels
                .iter_mut()
                .zip(self.mean_at(corner, viewer))
                .for_each(|(level, mean)| *level += weight * mean);
        }
        let [sky, rgb @ ..] = levels.map(|level| (level - 9.0 * (opaque - 0.5).max(0.0)).max(0.0));
        let is_near = |found: f64, exact: f64, step: f64| (found - exact).abs() <= step / 2.0 + 1.0 / 30.0;
        is_near(found.sky().into(), sky, 0.25)
            && (0..3).all(|at| is_near(found.rgb()[at].into(), rgb[at], 1.0))
    }

    fn solid(&self, cell: IVec3) -> Solid {
        self.chunks.block(cell).solid_where(Material::is_opaque)
    }

    /// The mean light of the cells at a corner that are open to one of them.
    fn mean_at(&self, corner: IVec3, viewer: IVec3) -> [f64; 4] {
        let is_whole = |cell| self.solid(cell).split_rest().is_none();
        let section = |cell, face| self.materials.light_section(self.chunks.block(cell), face);
        let (mut reached, mut visited) = (vec![viewer], 0);
        while let Some(&cell) = reached.get(visited).filter(|_| is_whole(viewer)) {
            for (face, next) in Face::ALL.map(|face| (face, cell + face.normal())) {
                if Region::new(corner - 1, corner).contains(next)
                    && !reached.contains(&next)
                    && is_whole(next)
                    && !section(cell, face).seals_with(section(next, face.opposite()))
                {
                    reached.push(next);
                }
            }
            visited += 1;
        }
        let levels = |&cell: &IVec3| {
            let (light, [red, green, blue]) = (self.light.get(cell), self.light.get(cell).rgb());
            [light.sky(), red, green, blue]
        };
        let sum = |channel: usize| reached.iter().map(|cell| f64::from(levels(cell)[channel])).sum::<f64>();
        [0, 1, 2, 3].map(|channel| sum(channel) / reached.len() as f64)
    }
}
