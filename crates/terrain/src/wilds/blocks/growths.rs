//! Stamps the part of a tree or a rock that lies in one chunk.

use std::sync::LazyLock;

use glam::{DVec3, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{Block, CHUNK_SIZE, LocalPos};
use tetravox_fit::facet;
use tetravox_shape::Shape;

use super::{Canvas, joined};
use crate::arithmetic::floor;
use crate::wilds::flora::{Growth, Lump, Species};
use crate::wilds::palette::Plant;

const CORNERS: usize = CHUNK_SIZE as usize + 1;
/// How far the end of a row of foliage strays from its lump's surface.
const RAGGEDNESS: f64 = 0.6;
/// The share of the underside of a rainforest's crowns that vines hang from.
const VINES: f64 = 0.035;

/// The facet for each set of inside corners. Where none spans them, the corners that have most inside neighbours
/// are added first.
static FACETS: LazyLock<[Shape; 256]> = LazyLock::new(|| {
    std::array::from_fn(|inside: usize| {
        let is_inside = |corner: usize| f64::from(inside as u8 >> corner & 1);
        let value = |corner: usize| {
            8.0 * is_inside(corner) + [1, 2, 4].map(|step| is_inside(corner ^ step)).iter().sum::<f64>() - 4.0
        };
        facet(std::array::from_fn(|corner| value(corner) + corner as f64 / 16.0))
    })
});

impl Canvas<'_> {
    pub(super) fn plant(&mut self, species: Species, growth: &Growth) {
        if let Some([min, max]) = growth.crown() {
            let local = |point: DVec3| point.as_ivec3() - self.corner;
            let (min, max) =
                ((local(min) - 2).max(IVec3::ZERO), (local(max) + 2).min(IVec3::splat(CHUNK_SIZE - 1)));
            if min.cmple(max).all() {
                self.fill_lumps(species, growth, [min, max]);
            }
        }
        for &(cell, block) in &growth.pieces {
            self.graft(cell, block);
        }
    }

    #[inline]
    fn graft(&mut self, cell: IVec3, block: Block) {
        let line = &self.column.lines[LocalPos::wrapping(cell.with_y(0)).index()];
        if !(line.floor..=line.roof).contains(&cell.y) {
            self.put(cell, |old| joined(old, block));
        }
    }

    /// Fits facets to the lumps, between two cells of the chunk.
    fn fill_lumps(&mut self, species: Species, growth: &Growth, [min, max]: [IVec3; 2]) {
        // A bit along x for each corner that is inside, by y and z.
        let mut rows = [[0u64; CORNERS]; CORNERS];
        let raggedness = if growth.foliage.is_cutout() { RAGGEDNESS } else { 0.0 };
        growth.lumps.iter().for_each(|lump| self.mark_inside(lump, raggedness, &mut rows));
        let mut vines = Vec::new();
        for (y, z) in (min.y..=max.y).flat_map(|y| (min.z..=max.z).map(move |z| (y as usize, z as usize))) {
            let edges = [rows[y][z], rows[y + 1][z], rows[y][z + 1], rows[y + 1][z + 1]];
            let touched = edges.iter().fold(0, |any, row| any | row);
            for x in set_bits((touched | touched >> 1) as u32) {
                let inside = (0..4).fold(0, |inside, edge| inside | (edges[edge] >> x & 3) << (2 * edge));
                let (cell, shape) =
                    (self.corner + IVec3::new(x, y as i32, z as i32), FACETS[inside as usize]);
                if shape != Shape::AIR {
                    self.graft(cell, Block::new(shape, growth.foliage));
                } else if inside == 0b1100_1100 && matches!(species, Species::Kapok | Species::Fig) {
                    vines.push(cell);
                }
            }
        }
        for cell in vines {
            let rng = &mut self.column.sites.rng(cell.x ^ cell.y << 16, cell.z);
            let length = if rng.chance(VINES) { 2 + rng.below(9) as i32 } else { 0 };
            self.hang(cell, self.turned(Plant::Vine, rng), length);
        }
    }

    fn mark_inside(&self, lump: &Lump, raggedness: f64, rows: &mut [[u64; CORNERS]; CORNERS]) {
        let span = |from: f64, to: f64, origin: i32| {
            (-floor(-from) - origin).max(0)..=(floor(to) - origin).min(CHUNK_SIZE)
        };
        let [min, max] = lump.bounds();
        for y in span(min.y, max.y, self.corner.y) {
            let radius = lump.radius_at(f64::from(self.corner.y + y));
            for z in span(lump.middle.z - radius, lump.middle.z + radius, self.corner.z) {
                let row = self.corner.yz() + glam::IVec2::new(y, z);
                let aside = f64::from(row.y) - lump.middle.z;
                let (half, rng) = (
                    (radius * radius - aside * aside).max(0.0).sqrt(),
                    &mut self.column.sites.rng(row.x, row.y),
                );
                let [from, to] =
                    [-half, half].map(|end| lump.middle.x + end + rng.between(-raggedness, raggedness));
                let inside = span(from, to, self.corner.x);
                if !inside.is_empty() {
                    rows[y as usize][z as usize] |= (2 << inside.end()) - (1 << inside.start());
                }
            }
        }
    }
}
