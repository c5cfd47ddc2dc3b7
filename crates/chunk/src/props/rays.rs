//! Where a ray meets a prop.

use std::borrow::Borrow;
use std::convert::Infallible;
use std::ops::Range;

use glam::{DVec2, DVec3, IVec3};
use tetravox_shape::internal::SymmetryExt;

use super::sheets::PropFace;
use super::site::SitedProp;
use crate::trace::NUDGE;
use crate::{Block, CellPos, Chunk, ChunkPos, Collision, Crossing, Material, Materials, Ray, Side};

/// Which props a ray meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropHits {
    /// The true shapes of those that collide.
    Colliding,
    /// Those, and the bounding boxes of the others, since a blade of grass is hard to point at.
    Aimable,
    /// All that is drawn, sheets included.
    Visible,
}

impl Ray {
    /// The crossings with the prop in a shaped cell, and with one that has come down into it from above, while the
    /// ray is in that cell. The nearest is last.
    pub(crate) fn prop_crossings<C: Borrow<Chunk>, E>(
        self,
        (materials, hits): (&Materials, PropHits),
        cell: CellPos,
        stretch: Range<f64>,
        chunk: &Chunk,
        chunk_at: &mut impl FnMut(ChunkPos) -> Result<C, E>,
    ) -> Vec<Crossing> {
        let mut block_at = |other: CellPos| match other.chunk() {
            position if position == cell.chunk() => chunk.get(other.local()),
            position => chunk_at(position).map_or(Block::AIR, |chunk| chunk.borrow().get(other.local())),
        };
        let mut found = Vec::new();
        for home in [cell, cell + IVec3::Y] {
            let block = block_at(home);
            let sited = SitedProp::new(materials, block, |step| block_at(home + step));
            if let Some(sited) = sited.filter(|sited| home == cell || sited.drop > 0.0) {
                let (normal, from, into) = (DVec3::ZERO, block.fill(), block.material());
                let template =
                    Crossing { cell: home, block, distance: 0.0, normal, from, into, prop_texel: None };
                sited.add_crossings(self, hits, template, &mut found);
            }
        }
        found.retain(|crossing| stretch.contains(&(crossing.distance + NUDGE)));
        found.iter_mut().for_each(|crossing| crossing.distance = crossing.distance.max(stretch.start));
        found.sort_by(|a, b| b.distance.total_cmp(&a.distance));
        found
    }
}

impl SitedProp<'_> {
    /// Adds the ray's crossings with the prop in the cell of `template`, whose `from` is what surrounds it.
    fn add_crossings(&self, ray: Ray, hits: PropHits, template: Crossing, found: &mut Vec<Crossing>) {
        let (corner, undo) = (template.cell.corner(), self.symmetry.inverse());
        let origin = undo.apply_f64(ray.origin() - corner - DVec3::new(0.5, 0.5 - self.drop, 0.5)) + 0.5;
        let direction = undo.apply_f64(ray.direction());
        let Some((entry, normal, exit)) =
            self.variant.bounds.and_then(|bounds| in_box(origin, direction, bounds))
        else {
            return;
        };
        let mut add = |distance: f64, normal: DVec3, parts: [Material; 2], on_sheet: Option<DVec2>| {
            let [from, into] =
                parts.map(|part| if part.is_air() { template.from } else { self.material_of(part) });
            let (side, project) = self.mapping(normal, corner);
            let texel =
                on_sheet.map_or((side, project(origin + direction * distance)), |uv| (Side::Wall, uv));
            let normal = self.symmetry.apply_f64(normal);
            found.push(Crossing { distance, normal, from, into, prop_texel: Some(texel), ..template });
        };
        match (hits, self.definition.collision) {
            (PropHits::Colliding, Collision::Passable) => return,
            // From among tall plants, one must be able to aim past them.
            (PropHits::Aimable, Collision::Passable) if entry <= 0.0 => return,
            (PropHits::Aimable, Collision::Passable) => {
                return add(entry, normal, [Material::AIR, self.material], None);
            }
            _ => {}
        }

        // Starting outside the box gives the first face its true normal.
        let (start, scale) = ((entry - 1e-3).max(0.0), f64::from(self.variant.resolution));
        static AIR: Chunk = Chunk::AIR;
        let chunk_at =
            |at| Ok::<_, Infallible>(if at == ChunkPos::default() { &self.variant.blocks } else { &AIR });
        if let Some(inner) = Ray::new((origin + direction * start) * scale, direction) {
            let Ok(_) = inner.trace((exit - start + 1e-3) * scale, chunk_at, |at| {
                add(start + at.distance / scale, at.normal, [at.from, at.into], None);
                false
            });
        }
        for sheet in self.variant.sheets.iter().filter(|_| hits == PropHits::Visible) {
            if let Some((distance, uv)) = on_sheet(origin, direction, sheet) {
                let normal = sheet.normal * -sheet.normal.dot(direction).signum();
                add(distance, normal, [Material::AIR, sheet.material], Some(uv));
            }
        }
    }
}

/// The slab test: where a ray enters a box, with that face's normal, and where it leaves.
fn in_box(origin: DVec3, direction: DVec3, bounds: [DVec3; 2]) -> Option<(f64, DVec3, f64)> {
    // A box of sheets may be flat, and a ray may lie in one of its faces.
    let [low, high] = [bounds[0] - 1e-7, bounds[1] + 1e-7].map(|corner| (corner - origin) / direction);
    let (entries, exit) = (low.min(high), low.max(high).min_element());
    let axis = entries.max_position();
    let normal = DVec3::AXES[axis] * -direction[axis].signum();
    (entries[axis] <= exit && exit > 0.0).then_some((entries[axis], normal, exit))
}

/// The distance to a sheet and the place on its texture, by the barycentric coordinates of its two triangles.
fn on_sheet(origin: DVec3, direction: DVec3, sheet: &PropFace) -> Option<(f64, DVec2)> {
    let (corners, uvs) = (sheet.corners, sheet.uvs?);
    let distance = (corners[0] - origin).dot(sheet.normal) / direction.dot(sheet.normal);
    let point = origin + direction * distance;
    let area = |from: usize, to: usize| (corners[from] - point).cross(corners[to] - point).dot(sheet.normal);
    [[0, 1, 2], [0, 2, 3]].into_iter().find_map(|[a, b, c]| {
        let weights = DVec3::new(area(b, c), area(c, a), area(a, b));
        let uv = (uvs[a] * weights.x + uvs[b] * weights.y + uvs[c] * weights.z) / weights.element_sum();
        (distance > 0.0 && weights.min_element() >= 0.0 && uv.is_finite()).then_some((distance, uv))
    })
}
